import { compareText } from '../variant/variant.ts';
import type { VariantRecord } from './codec.ts';
import { type SortKey, sortValueReader } from './ordering.ts';

const FIRST_CAPACITY = 1_024;

/**
 * Sorts the keys of a whole list, in the order of `Ordering`. Keys and values are kept in flat buffers outside the
 * heap: as an array for each row, 1,000,000 of them took the server to 550 MB.
 */
export class SortedKeys {
  readonly #columns: { read: ReturnType<typeof sortValueReader>; sign: number; texts: Map<string, number> }[];
  /** For each row, the end of its key in `#keys` and then its values. NaN is missing, and a text is its number in `texts`. */
  #cells: Float64Array;
  #keys = Buffer.allocUnsafe(FIRST_CAPACITY);
  #keysLength = 0;
  #rows = 0;
  readonly #width: number;

  constructor(sort: readonly SortKey[]) {
    this.#columns = sort.map(({ column, isDescending }) => ({
      // Rows arrive in list order, so their number sorts as their id does.
      read: column.name === 'variant_vcf' ? () => this.#rows : sortValueReader(column),
      sign: isDescending ? -1 : 1,
      texts: new Map(),
    }));
    this.#width = sort.length + 1;
    this.#cells = new Float64Array(FIRST_CAPACITY * this.#width);
  }

  /** Records must come in list order, which is what breaks ties. */
  add(record: VariantRecord): void {
    if (this.#keysLength + record.key.length > this.#keys.length)
      this.#keys = Buffer.concat([this.#keys], this.#keys.length * 2);
    let at = this.#rows * this.#width;
    if (at === this.#cells.length) {
      const larger = new Float64Array(at * 2);
      larger.set(this.#cells);
      this.#cells = larger;
    }
    this.#keysLength += this.#keys.write(record.key, this.#keysLength, 'latin1');
    this.#cells[at++] = this.#keysLength;
    for (const { read, texts } of this.#columns) {
      const value = read(record) ?? Number.NaN;
      if (typeof value === 'string' && !texts.has(value)) texts.set(value, texts.size);
      this.#cells[at++] = typeof value === 'string' ? (texts.get(value) as number) : value;
    }
    this.#rows++;
  }

  /** Call once, after the last `add`. */
  *inBatches(size: number): Generator<string[]> {
    this.#makeAscending();
    const [cells, width] = [this.#cells, this.#width];
    const order = Uint32Array.from({ length: this.#rows }, (_, row) => row * width).sort((a, b) => {
      for (let column = 1; column < width; column++) {
        const x = cells[a + column] as number;
        const y = cells[b + column] as number;
        if (x !== y) return x < y ? -1 : 1;
      }
      return a - b;
    });
    for (let first = 0; first < order.length; first += size) {
      yield Array.from(order.subarray(first, first + size), (at) =>
        this.#keys.toString('latin1', cells[at - width] ?? 0, cells[at]),
      );
    }
  }

  /** Rewrites every value so that lower comes first: texts by their place, directions by sign, and missing last. */
  #makeAscending(): void {
    for (const [index, { sign, texts }] of this.#columns.entries()) {
      const places = new Uint32Array(texts.size);
      for (const [place, text] of [...texts.keys()].sort(compareText).entries())
        places[texts.get(text) as number] = place;
      texts.clear();
      for (let at = index + 1; at < this.#rows * this.#width; at += this.#width) {
        const value = this.#cells[at] as number;
        this.#cells[at] = Number.isNaN(value)
          ? Number.POSITIVE_INFINITY
          : sign * (places.length > 0 ? (places[value] as number) : value);
      }
    }
  }
}
