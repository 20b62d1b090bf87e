import type { Region } from '../src/variant/region.ts';
import { hashText, Random } from './random.ts';

export interface GeneOutline {
  readonly name: string;
  readonly region: Region;
  readonly strand: '+' | '-';
  readonly exonCount: number;
  readonly noncoding?: true;
}

/** Offsets count from 0 at the gene's 5' end, so both strands read alike. Both ends are included. */
export interface Exon {
  readonly number: number;
  readonly first: number;
  readonly last: number;
  /** The c. coordinate of the first base: under 1 in the 5' UTR. */
  readonly codingStart: number;
}

export interface Gene extends GeneOutline {
  /** The invented number in the gene's transcript and database ids. */
  readonly id: number;
  readonly exons: readonly Exon[];
  readonly codingLength: number;
  readonly transcripts: readonly string[];
}

/** Invents exons and transcripts. They follow from the name, so a gene on both X and Y is the same on each. */
export function inventGene(outline: GeneOutline): Gene {
  const { name, region, exonCount } = outline;
  const random = new Random(hashText(name));
  const length = region.end - region.start + 1;
  const room = Math.floor(length / exonCount);
  const exons: Exon[] = [];
  let codingStart = 1;
  for (let number = 1; number <= exonCount; number++) {
    const isLast = number === exonCount;
    const wanted = isLast ? random.integer(500, 1400) : random.integer(80, random.chance(0.08) ? 1500 : 220);
    const size = exonCount === 1 ? length : Math.min(wanted, Math.floor(room * 0.6));
    const slack = number === 1 ? 0 : random.integer(10, room - size - 10);
    const first = isLast ? length - size : (number - 1) * room + slack;
    if (number === 1) codingStart -= Math.min(90, size >> 1);
    exons.push({ number, first, last: first + size - 1, codingStart });
    // The latter part of the last exon is left over as the 3' UTR.
    codingStart += isLast ? Math.floor(size * (exonCount === 1 ? 0.95 : 0.4)) : size;
  }
  const id = random.integer(990_000_000, 999_999_999);
  const transcripts = Array.from({ length: random.integer(1, 4) }, (_, index) => `SYNTX${id}.${index + 1}`);
  return { ...outline, id, exons, transcripts, codingLength: codingStart - (codingStart % 3) };
}

export function offsetIn({ region, strand }: Gene, position: number): number {
  return strand === '+' ? position - region.start : region.end - position;
}

export function positionIn({ region, strand }: Gene, offset: number): number {
  return strand === '+' ? region.start + offset : region.end - offset;
}

/** 0 inside the gene. */
export function distanceTo({ region }: Gene, position: number): number {
  return Math.max(0, region.start - position, position - region.end);
}
