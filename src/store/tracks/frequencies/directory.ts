import { firstWhere } from '../../../variant/binary-search.ts';
import { DIRECTORY_ENTRY_BYTES } from './documents.ts';

const POSITIONS = 2 ** 26;

/** Where the chunks of one stretch begin and end, in all tracks. Those of a file that is not sorted overlap. */
export class Directory {
  readonly #starts: Uint32Array;
  readonly #ends: Uint32Array;
  /** For each chunk, the furthest end of it and those before it. */
  readonly #furthest: Uint32Array;

  constructor(parts: readonly Buffer[]) {
    const bytes = Buffer.concat(parts);
    // A chunk's start within its stretch and its index make one number, so that a plain sort orders them.
    const order = new Float64Array(bytes.length / DIRECTORY_ENTRY_BYTES)
      .map((_, at) => (bytes.readUInt32LE(at * DIRECTORY_ENTRY_BYTES) % POSITIONS) * POSITIONS + at)
      .sort();
    [this.#starts, this.#ends, this.#furthest] = [
      new Uint32Array(order.length),
      new Uint32Array(order.length),
      new Uint32Array(order.length),
    ];
    for (let at = 0, furthest = 0; at < order.length; at++) {
      const entry = ((order[at] as number) % POSITIONS) * DIRECTORY_ENTRY_BYTES;
      this.#starts[at] = bytes.readUInt32LE(entry);
      this.#ends[at] = bytes.readUInt32LE(entry + 4);
      furthest = Math.max(furthest, this.#ends[at] as number);
      this.#furthest[at] = furthest;
    }
  }

  get byteLength(): number {
    return 3 * this.#starts.byteLength;
  }

  /** Gives each position at which a chunk starts that overlaps these, once. */
  visit(from: number, to: number, onStart: (start: number) => void): void {
    const starts = this.#starts;
    const furthest = this.#furthest;
    let last = 0;
    for (let at = firstWhere(starts.length, (each) => (furthest[each] as number) >= from); at < starts.length; at++) {
      const start = starts[at] as number;
      if (start > to) return;
      if ((this.#ends[at] as number) < from || start === last) continue;
      onStart(start);
      last = start;
    }
  }
}
