import { type Chromosome, chromosomeIndex } from '../src/variant/chromosomes.ts';
import type { Region } from '../src/variant/region.ts';
import { hash } from './random.ts';

/** 40% G and C, as in the human genome. */
const BASE_MIX = 'AAATTTCCGG';
const BLOCK_LENGTH = 64;
const BLOCKS_PER_REPEAT = 5;
const UNIT_LENGTHS = [1, 1, 1, 1, 2, 2, 3, 4];

export interface Repeat {
  readonly start: number;
  readonly end: number;
  readonly unitLength: number;
}

/** The homopolymer or tandem repeat in the same block as a position. None crosses a block's edge. */
export function repeatNear(chromosome: Chromosome, position: number): Repeat | undefined {
  const block = Math.floor(position / BLOCK_LENGTH);
  const bits = hash(100 + chromosomeIndex(chromosome), block);
  if (bits % BLOCKS_PER_REPEAT !== 0) return undefined;
  const start = block * BLOCK_LENGTH + 1 + ((bits >>> 8) % 32);
  return { start, end: start + 7 + ((bits >>> 16) % 16), unitLength: UNIT_LENGTHS[bits >>> 29] ?? 1 };
}

export function baseAt(chromosome: Chromosome, position: number): string {
  const repeat = repeatNear(chromosome, position);
  const isRepeated = repeat && repeat.start <= position && position <= repeat.end;
  const source = isRepeated ? repeat.start + ((position - repeat.start) % repeat.unitLength) : position;
  return BASE_MIX.charAt(hash(200 + chromosomeIndex(chromosome), source) % BASE_MIX.length);
}

/** An invented reference. Each base follows from its chromosome and position, so overlapping calls agree. */
export function syntheticSequence({ chromosome, start, end }: Region): string {
  let sequence = '';
  for (let position = start; position <= end; position++) sequence += baseAt(chromosome, position);
  return sequence;
}
