import type { Column } from '../../fields/columns/column.ts';
import type { ColumnBatch, Rows } from '../../fields/columns/column-batch.ts';
import type { Value } from '../../fields/fields.ts';
import { keysIn, type SortKey, type SortValue, sortValuesOf } from './sort-values.ts';

type Readers = readonly ReturnType<SortValue['readerIn']>[];

/** JavaScript orders texts as their bytes are ordered, unless they have characters this high. */
const HIGH_CHARACTER = /[\ud800-\uffff]/;

const [PRESENT, MISSING] = [0, 1];
const FIRST_CAPACITY = 4_096;

function compareBytes(a: Buffer, aStart: number, aEnd: number, b: Buffer, bStart: number, bEnd: number): number {
  for (let x = aStart, y = bStart; x < aEnd && y < bEnd; x++, y++) {
    if (a[x] !== b[y]) return (a[x] as number) - (b[y] as number);
  }
  return aEnd - aStart - (bEnd - bStart);
}

function invert(bytes: Buffer, from: number, to: number): void {
  for (let at = from; at < to; at++) bytes[at] = ~(bytes[at] as number);
}

/**
 * Sorts the keys of a list. Missing values come last in both directions, and ties are in list order.
 *
 * A row is kept as bytes that sort as it does: each sort value, the key, a zero and the key's length. They lie outside
 * the heap, where an array for each row would take several times the room.
 */
export class Ranking {
  /** Rows that came after the cursor, kept or not. */
  offered = 0;
  readonly #values: readonly SortValue[];
  readonly #wanted: number;
  #bytes = Buffer.allocUnsafe(FIRST_CAPACITY);
  /** Where each row starts, and the last one ends. */
  #starts = new Uint32Array(FIRST_CAPACITY);
  #rows = 0;
  #cursor: Buffer | undefined;
  /** The sort values of the last row that is wanted so far. */
  #bar: (Value | undefined)[] | undefined;
  readonly #beaten = new WeakSet<ColumnBatch>();

  /** Only the first `wanted` rows after `cursor` are sure to be kept. */
  constructor(sort: readonly SortKey[], wanted = Number.POSITIVE_INFINITY, cursor?: ColumnBatch) {
    this.#values = sortValuesOf(sort);
    this.#wanted = wanted;
    if (!cursor) return;
    const end = this.#encodeKey(keysIn(cursor)(0), this.#encodeValues(this.#readersIn(cursor), 0, 0));
    this.#cursor = Buffer.from(this.#bytes.subarray(0, end));
  }

  /** What `wants` reads. */
  get columns(): Column[] {
    return this.#values.flatMap(({ columns }) => columns);
  }

  /** Whether any of a batch's rows may yet be kept. If not, `offer` only counts them, and needs none of their columns. */
  wants({ batch, rows }: Rows): boolean {
    const bar = this.#bar;
    if (!bar) return true;
    const readers = this.#readersIn(batch);
    for (let at = 0; at < rows.length; at++) if (this.#comesBefore(bar, readers, rows[at] as number)) return true;
    this.#beaten.add(batch);
    return false;
  }

  /** Rows must come in list order. */
  offer({ batch, rows }: Rows): void {
    if (this.#beaten.has(batch)) {
      this.offered += rows.length;
      return;
    }
    const readers = this.#readersIn(batch);
    let keyAt: ((row: number) => string) | undefined;
    for (let at = 0; at < rows.length; at++) {
      const row = rows[at] as number;
      if (this.#bar && !this.#comesBefore(this.#bar, readers, row)) this.offered++;
      else {
        keyAt ??= keysIn(batch);
        this.#keep(readers, row, keyAt(row));
      }
    }
  }

  #readersIn(batch: ColumnBatch): Readers {
    return this.#values.map(({ readerIn }) => readerIn(batch));
  }

  /** Most rows lose on their values alone. A tie loses too, since the row comes later in the list. */
  #comesBefore(bar: readonly (Value | undefined)[], readers: Readers, row: number): boolean {
    for (let index = 0; index < bar.length; index++) {
      const value = (readers[index] as Readers[number])(row);
      const other = bar[index];
      if (value === other) continue;
      if (value === undefined || other === undefined) return other === undefined;
      return value < other !== (this.#values[index] as SortValue).isDescending;
    }
    return false;
  }

  #keep(readers: Readers, row: number, key: string): void {
    const start = this.#startOf(this.#rows);
    const cursor = this.#cursor;
    const end = this.#encodeKey(key, this.#encodeValues(readers, row, start));
    if (cursor && compareBytes(this.#bytes, start, end, cursor, 0, cursor.length) <= 0) return;
    this.offered++;
    if (++this.#rows === this.#starts.length) {
      const larger = new Uint32Array(this.#rows * 2);
      larger.set(this.#starts);
      this.#starts = larger;
    }
    this.#starts[this.#rows] = end;
    if (this.#rows === this.#wanted * 2) this.#dropUnwanted();
  }

  /** The keys in order, from the one at `first` on. Call it after the last `offer`. */
  *inGroups(size: number, first = 0): Generator<string[], undefined> {
    let keys: string[] = [];
    for (const row of this.#inOrder(first)) {
      const end = this.#startOf(row + 1) - 3;
      if (keys.push(this.#bytes.toString('latin1', end - this.#bytes.readUInt16BE(end + 1), end)) < size) continue;
      yield keys;
      keys = [];
    }
    if (keys.length > 0) yield keys;
  }

  #startOf(row: number): number {
    return this.#starts[row] as number;
  }

  #reserve(length: number): Buffer {
    if (length > this.#bytes.length) this.#bytes = Buffer.concat([this.#bytes], Math.ceil(length * 1.5));
    return this.#bytes;
  }

  /** Gives the end of what it wrote, as `#encodeKey` does. */
  #encodeValues(readers: Readers, row: number, start: number): number {
    let at = start;
    for (const [index, { isDescending }] of this.#values.entries()) {
      const value = (readers[index] as Readers[number])(row);
      const bytes = this.#reserve(at + 9 + (typeof value === 'string' ? value.length * 3 : 0));
      bytes[at++] = value === undefined ? MISSING : PRESENT;
      const from = at;
      if (typeof value === 'string') at = bytes.writeUInt8(0, at + bytes.write(value, at));
      else if (value !== undefined) {
        // A double's bytes sort as it does once the sign is flipped, and with it the rest of a negative one.
        at = bytes.writeDoubleBE(Math.abs(value), at);
        bytes[from] = (bytes[from] as number) | 0x80;
        if (value < 0) invert(bytes, from, at);
      }
      if (isDescending) invert(bytes, from, at);
    }
    return at;
  }

  #decodeValues(row: number): (Value | undefined)[] {
    const bytes = Buffer.from(this.#bytes.subarray(this.#startOf(row), this.#startOf(row + 1)));
    let at = 0;
    return this.#values.map(({ isDescending, isText }) => {
      if (bytes[at++] === MISSING) return undefined;
      const from = at;
      at = isText ? bytes.indexOf(isDescending ? 0xff : 0, at) + 1 : at + 8;
      if (isDescending) invert(bytes, from, at);
      if (isText) return bytes.toString('utf8', from, at - 1);
      const isNegative = (bytes[from] as number) < 0x80;
      if (isNegative) invert(bytes, from, at);
      return Math.abs(bytes.readDoubleBE(from)) * (isNegative ? -1 : 1);
    });
  }

  #encodeKey(key: string, start: number): number {
    let at = start;
    const bytes = this.#reserve(at + key.length + 3);
    for (let index = 0; index < key.length; index++) bytes[at++] = key.charCodeAt(index);
    return bytes.writeUInt16BE(key.length, bytes.writeUInt8(0, at));
  }

  /** Moves the wanted rows to the front. In the order in which they lie, none overwrites another. */
  #dropUnwanted(): void {
    const order = this.#unordered();
    const [last = 0] = this.#inOrder(this.#wanted - 1, order);
    const bar = this.#decodeValues(last);
    this.#bar = bar.some((value) => HIGH_CHARACTER.test(String(value))) ? undefined : bar;
    let end = 0;
    for (const [place, row] of order.subarray(0, this.#wanted).sort().entries()) {
      end += this.#bytes.copy(this.#bytes, end, this.#startOf(row), this.#startOf(row + 1));
      this.#starts[place + 1] = end;
    }
    this.#rows = this.#wanted;
  }

  #unordered(): Uint32Array {
    const order = new Uint32Array(this.#rows);
    for (let row = 0; row < order.length; row++) order[row] = row;
    return order;
  }

  /** A quicksort that goes only as far as it is read, so that neither a page nor a download holds up other requests. */
  *#inOrder(first: number, order = this.#unordered()): Generator<number> {
    const ends = [order.length];
    for (let low = 0; low < order.length; ) {
      const high = ends.at(-1) as number;
      if (high > first && high - low > 1) {
        const pivot = this.#partition(order, low, high);
        ends.push(pivot + 1, pivot);
        continue;
      }
      if (high > low && low >= first) yield order[low] as number;
      low = high;
      ends.pop();
    }
  }

  #partition(order: Uint32Array, low: number, high: number): number {
    const bytes = this.#bytes;
    const chosen = low + Math.floor(Math.random() * (high - low));
    const pivot = order[chosen] as number;
    const from = this.#startOf(pivot);
    const to = this.#startOf(pivot + 1);
    order[chosen] = order[high - 1] as number;
    let middle = low;
    for (let at = low; at < high - 1; at++) {
      const row = order[at] as number;
      if (compareBytes(bytes, this.#startOf(row), this.#startOf(row + 1), bytes, from, to) >= 0) continue;
      order[at] = order[middle] as number;
      order[middle++] = row;
    }
    order[high - 1] = order[middle] as number;
    order[middle] = pivot;
    return middle;
  }
}
