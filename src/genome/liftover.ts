import { UserError } from '../errors.ts';
import { type Assembly, CHROMOSOMES, type Chromosome, chromosomeIndex } from '../variant/chromosomes.ts';
import { type Edit, insertedOf } from '../variant/edit.ts';
import { reverseComplement } from '../variant/hgvs.ts';
import { formatVariant, type Variant } from '../variant/variant.ts';
import { trim } from './normalise.ts';

/** A stretch that two assemblies share without a gap. Positions count from 1. */
export interface ChainBlock {
  readonly chromosome: Chromosome;
  readonly start: number;
  readonly length: number;
  readonly target: Chromosome;
  /** Where the block's first base goes. On the reverse strand, later bases go to lower positions. */
  readonly targetStart: number;
  readonly strand: 1 | -1;
}

/** A block as numbers, for storing. */
export const BLOCK_WIDTH = 6;

export function packBlocks(blocks: readonly ChainBlock[]): Int32Array {
  return Int32Array.from(
    blocks.flatMap(({ chromosome, start, length, target, targetStart, strand }) => [
      chromosomeIndex(chromosome),
      start,
      length,
      chromosomeIndex(target),
      targetStart,
      strand,
    ]),
  );
}

export function unpackBlocks(numbers: Int32Array): ChainBlock[] {
  return Array.from({ length: numbers.length / BLOCK_WIDTH }, (_, index) => {
    const at = (offset: number): number => numbers[index * BLOCK_WIDTH + offset] as number;
    const [chromosome, target] = [CHROMOSOMES[at(0)], CHROMOSOMES[at(3)]] as [Chromosome, Chromosome];
    return { chromosome, start: at(1), length: at(2), target, targetStart: at(4), strand: at(5) as 1 | -1 };
  });
}

const BIN_LENGTH = 2 ** 18;
const binOf = (position: number): number => Math.floor(position / BIN_LENGTH);
export const placeIn = (block: ChainBlock, base: number): number =>
  block.targetStart + (base - block.start) * block.strand;

/** Moves variants from the other assembly to the store's. */
export class Chain {
  readonly from: Assembly;
  readonly #bins = new Map<string, ChainBlock[]>();

  constructor(from: Assembly, blocks: readonly ChainBlock[]) {
    this.from = from;
    for (const block of blocks) {
      for (let bin = binOf(block.start); bin <= binOf(block.start + block.length - 1); bin++) {
        const key = `${block.chromosome}:${bin}`;
        this.#bins
          .set(key, this.#bins.get(key) ?? [])
          .get(key)
          ?.push(block);
      }
    }
  }

  /** The alleles are carried over as they are, so the caller has to compare the REF with the new reference. */
  lift(given: Variant): Variant {
    // Both assemblies have the same mitochondrion. Only UCSC's hg19, which chain files describe, has another.
    if (given.chromosome === 'MT') return given;
    const variant = trim(given);
    const { chromosome, position, ref, alt } = variant;
    // Inserted bases lie between two that must still be neighbours.
    const isInsertion = alt.length > ref.length && ref.length === 1;
    const first = position - Number(isInsertion && !alt.startsWith(ref) && alt.endsWith(ref));
    const last = position + ref.length - 1 + Number(isInsertion && alt.startsWith(ref));
    const block = this.#blockAround(chromosome, first, last, formatVariant(given));
    if (block.strand === 1) return { chromosome: block.target, position: placeIn(block, position), ref, alt };
    return {
      chromosome: block.target,
      position: placeIn(block, position + ref.length - 1),
      ref: reverseComplement(ref),
      alt: reverseComplement(alt),
    };
  }

  /** The same edit at its new place, which needs no bases of either assembly. */
  liftEdit(edit: Edit): Edit {
    const { chromosome, start, length, deleted } = edit;
    if (chromosome === 'MT') return edit;
    const end = start + length - 1;
    // An insertion replaces no base, so its end is the base before it.
    const [first, last] = length === 0 ? [end, start] : [start, end];
    const place = `${chromosome}:${first}${last > first ? `-${last}` : ''}`;
    const block = this.#blockAround(chromosome, first, last, place);
    if (block.strand === 1) return { ...edit, chromosome: block.target, start: placeIn(block, start) };
    const turned = (bases: string): string => reverseComplement(insertedOf(edit, reverseComplement(bases)));
    return {
      chromosome: block.target,
      start: placeIn(block, end),
      length,
      deleted: deleted && reverseComplement(deleted),
      inserted: typeof edit.inserted === 'string' ? reverseComplement(edit.inserted) : turned,
    };
  }

  /** The opposite of an indel whose flanks lie as far apart in the new assembly as its ALT would put them. */
  swappedByGap(given: Variant): Variant | undefined {
    const { chromosome, position, ref, alt } = trim(given);
    if (chromosome === 'MT' || ref.length === alt.length || ref[0] !== alt[0]) return undefined;
    const after = position + ref.length;
    const [left] = this.overlapping(chromosome, position, position);
    const [right] = this.overlapping(chromosome, after, after);
    if (!left || left.target !== right?.target || left.strand !== right.strand) return undefined;
    const from = placeIn(left, position);
    const to = placeIn(right, after);
    if ((to - from) * left.strand !== alt.length) return undefined;
    return left.strand === 1
      ? { chromosome: left.target, position: from, ref: alt, alt: ref }
      : { chromosome: left.target, position: to + 1, ref: reverseComplement(alt), alt: reverseComplement(ref) };
  }

  /**
   * The ends of a base's block beyond which the new assembly has `growth` more bases than the old. Each is a new
   * position, with 1 if the gap follows it and −1 if the gap precedes it.
   */
  gapsAround(chromosome: Chromosome, base: number, growth: number): { edge: number; side: number }[] {
    const [block] = this.overlapping(chromosome, base, base);
    if (!block || chromosome === 'MT') return [];
    return [1, -1].flatMap((direction) => {
      const end = direction === 1 ? block.start + block.length - 1 : block.start;
      const beyond = end + direction * (1 + Math.max(0, -growth));
      const [next] = this.overlapping(chromosome, beyond, beyond);
      if (next?.target !== block.target || next.strand !== block.strand) return [];
      const edge = placeIn(block, end);
      const side = direction * block.strand;
      return (placeIn(next, beyond) - edge) * side === 1 + Math.max(0, growth) ? { edge, side } : [];
    });
  }

  /** The blocks that hold any of these bases. */
  overlapping(chromosome: Chromosome, first: number, last: number): ChainBlock[] {
    const bins = Array.from({ length: binOf(last) - binOf(first) + 1 }, (_, index) => binOf(first) + index);
    return [...new Set(bins.flatMap((bin) => this.#bins.get(`${chromosome}:${bin}`) ?? []))].filter(
      ({ start, length }) => start <= last && start + length > first,
    );
  }

  /** The one block that holds all these bases. `subject` is what the error calls them. */
  #blockAround(chromosome: Chromosome, first: number, last: number, subject: string): ChainBlock {
    const [block, rival] = this.overlapping(chromosome, first, last);
    if (block && !rival && block.start <= first && block.start + block.length > last) return block;
    const reason = block ? 'it does not lie within one aligned block' : 'it falls in a gap';
    throw new UserError('unsupported_variant', `${subject} of ${this.from} cannot be lifted: ${reason}`);
  }
}
