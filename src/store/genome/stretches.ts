import { UNKNOWN_BASE } from '../../genome/reference.ts';
import { firstWhere } from '../../variant/binary-search.ts';
import type { Region } from '../../variant/region.ts';
import { type PackedBases, packBases } from './packed-bases.ts';
import type { PackedStretches } from './tiles.ts';

/** `regions` are sorted, apart, and on one chromosome. */
export function packStretches(regions: readonly Region[], basesOf: (region: Region) => string): PackedStretches {
  const letters = regions.map(basesOf).join('');
  const bounds = Int32Array.from(regions.flatMap(({ start, end }) => [start, end]));
  const padded = letters.padEnd(4 * Math.ceil(letters.length / 4), UNKNOWN_BASE);
  return { bounds: Buffer.from(bounds.buffer), ...packBases(Buffer.from(padded, 'latin1')) };
}

/** Positions whose bases lie side by side. `shift` turns one into its index among them. */
export interface Stretch {
  readonly start: number;
  readonly end: number;
  readonly shift: number;
  readonly packed: PackedBases;
}

/** Some stretches of one chromosome's bases. */
export class Stretches {
  readonly #bounds: Int32Array;
  /** For each stretch, what turns a position in it into an index of the joined bases. */
  readonly #shifts: Int32Array;
  readonly #packed: PackedBases;

  /** It copies the bytes, which would else keep the whole reply that they came in. */
  constructor({ bounds, bases, gaps }: PackedStretches) {
    this.#bounds = new Int32Array(new Uint8Array(bounds).buffer);
    this.#shifts = new Int32Array(this.#bounds.length / 2);
    this.#packed = { bases: Buffer.from(bases), gaps };
    for (let at = 0, before = 0; at < this.#shifts.length; at++) {
      const start = this.#bounds[2 * at] as number;
      this.#shifts[at] = before - start;
      before += (this.#bounds[2 * at + 1] as number) + 1 - start;
    }
  }

  get bytes(): number {
    return 600 + this.#bounds.byteLength + this.#shifts.byteLength + this.#packed.bases.length;
  }

  /** The one that holds all of a region. */
  around({ start, end }: Region): Stretch | undefined {
    const bounds = this.#bounds;
    const at = firstWhere(this.#shifts.length, (each) => (bounds[2 * each + 1] as number) >= start);
    if (at === this.#shifts.length) return undefined;
    const first = bounds[2 * at] as number;
    const last = bounds[2 * at + 1] as number;
    if (start < first || end > last) return undefined;
    return { start: first, end: last, shift: this.#shifts[at] as number, packed: this.#packed };
  }
}

export const NO_STRETCHES = new Stretches(packStretches([], String));
