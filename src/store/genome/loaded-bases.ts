import { UNKNOWN_BASE } from '../../genome/reference.ts';
import { type Chromosome, chromosomeIndex } from '../../variant/chromosomes.ts';
import { CHROMOSOME_SPAN } from '../../variant/coordinates.ts';
import type { Region } from '../../variant/region.ts';
import { baseAt, type PackedBases, packBases, unpackBases } from './packed-bases.ts';
import type { Stretch, Stretches } from './stretches.ts';
import { tileAt } from './tiles.ts';

/** A variant that is far from any exon reads one chunk, and a genome reads them all. Larger ones slow the first, and smaller the second. */
export const CHUNK_LENGTH = 16_384;
const CHUNKS_PER_CHROMOSOME = CHROMOSOME_SPAN / CHUNK_LENGTH;
export const UNKNOWN_CHUNK = packBases(Buffer.alloc(CHUNK_LENGTH, UNKNOWN_BASE));
const NO_CHUNK = -1;

/** A position beyond either end of its chromosome is in none. */
export const chunkAt = (chromosome: Chromosome, position: number): number =>
  position < 0 || position >= CHROMOSOME_SPAN
    ? NO_CHUNK
    : chromosomeIndex(chromosome) * CHUNKS_PER_CHROMOSOME + Math.floor(position / CHUNK_LENGTH);

export const tileOf = ({ chromosome, start }: Region): number => tileAt({ chromosome, position: start });

/** The bases that one read of the reference gave. Most questions lie in the same chunk or exon as the one before. */
export class LoadedBases {
  /** By tile. */
  readonly exons = new Map<number, Stretches>();
  /** By id. */
  readonly chunks = new Map<number, PackedBases>();
  #chromosome: Chromosome | undefined;
  #recent: Stretch = { start: 0, end: -1, shift: 0, packed: UNKNOWN_CHUNK };

  /** Whether one chunk or exon holds it all. */
  holds(region: Region): boolean {
    const { chromosome, start, end } = region;
    if (chromosome === this.#chromosome && start >= this.#recent.start && end <= this.#recent.end) return true;
    const stretch = this.#chunkAround(region) ?? this.exons.get(tileOf(region))?.around(region);
    if (!stretch) return false;
    this.#chromosome = chromosome;
    this.#recent = stretch;
    return true;
  }

  of(region: Region): string {
    if (!this.holds(region)) return this.#acrossChunks(region);
    const { start, end } = region;
    const { packed, shift } = this.#recent;
    return start === end ? baseAt(packed, start + shift) : unpackBases(packed, start + shift, end + 1 + shift);
  }

  #chunkAround({ chromosome, start, end }: Region): Stretch | undefined {
    const first = start - (start & (CHUNK_LENGTH - 1));
    const packed = end < first + CHUNK_LENGTH && this.chunks.size > 0 && this.chunks.get(chunkAt(chromosome, start));
    return packed ? { start: first, end: first + CHUNK_LENGTH - 1, shift: 0 - first, packed } : undefined;
  }

  #acrossChunks({ chromosome, start, end }: Region): string {
    let bases = '';
    for (let position = start; position <= end; ) {
      const offset = position & (CHUNK_LENGTH - 1);
      const length = Math.min(CHUNK_LENGTH - offset, end + 1 - position);
      bases += unpackBases(this.chunks.get(chunkAt(chromosome, position)) ?? UNKNOWN_CHUNK, offset, offset + length);
      position += length;
    }
    return bases;
  }
}
