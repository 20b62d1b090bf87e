// A chunk of a frequency track is read for one or two of its rows, so each row can be read without the others, and
// nothing has to be inflated. Its bytes are:
//   the list     as JSON, the texts, and any other values that a column's code cannot spell
//   the header   the digits of frequencies, and each column's slot and code
//   the rows     each with its step in position and its change, its length, the alleles unless it is an SNV, and then
//                for each column that does not have its usual value, how many columns lie between, and the value

import { emptyValues, type Value, type Values } from '../../../fields/fields.ts';
import { completePredictions } from '../../../merge/predictions.ts';
import type { Variant } from '../../../variant/variant.ts';
import { type Alleles, codeOf, NOT_AN_SNV } from '../chunk.ts';
import { BitReader, BitWriter, zigzag } from './bits.ts';
import { CODE, type ColumnCode, IMPLIED, readColumnCode, readValue, writeColumnCode } from './column-codes.ts';
import { type ColumnPlan, ColumnPlanner, digitsOf } from './column-plan.ts';

export interface FrequencyRow {
  /** Trimmed. */
  readonly variant: Variant;
  readonly values: Values;
}

const LETTERS = 'ACGTN';
/** A row's change is the code of its SNV, or else 0, which no SNV has. */
const CHANGES = NOT_AN_SNV;
const PADDING = 3;

const changeOf = ({ ref, alt }: Variant): number => codeOf(ref, alt) % CHANGES;

function writeAlleles(out: BitWriter, { ref, alt }: Variant): void {
  const letters = ref + alt;
  const width = letters.includes('N') ? 3 : 2;
  out.small(ref.length - 1);
  out.small(alt.length - 1);
  out.bits(width - 2, 1);
  for (const letter of letters) out.bits(LETTERS.indexOf(letter), width);
}

function readAlleles(bits: BitReader): Alleles {
  const ref = bits.small() + 1;
  const alt = bits.small() + 1;
  const width = bits.bits(1) + 2;
  let letters = '';
  while (letters.length < ref + alt) letters += LETTERS[bits.bits(width)];
  return [letters.slice(0, ref), letters.slice(ref)];
}

/** Makes chunks, each of rows of one chromosome in the order of their positions. */
export class ChunkEncoder {
  readonly #planner = new ColumnPlanner();
  readonly #part = new BitWriter();
  readonly #body = new BitWriter();
  #list = new Map<Value | undefined, number>();

  /** `slots` are those that may have values, in order. */
  encode(rows: readonly FrequencyRow[], slots: readonly number[]): Buffer {
    const all = rows.map(({ values }) => values);
    const digits = digitsOf(all);
    const cells = slots.map(() => all.map((): Value | undefined => undefined));
    for (let row = 0; row < all.length; row++) {
      const values = all[row] as Values;
      for (let at = 0; at < slots.length; at++) (cells[at] as Values)[row] = values[slots[at] as number];
    }
    const columns = slots.flatMap((slot, at) => this.#planner.plan(all, slot, cells[at] as Values, digits) ?? []);
    this.#list = new Map([[undefined, 0]]);
    this.#writeHeader(columns, digits);
    this.#writeRows(
      rows,
      columns.filter(({ code }) => code !== CODE.constant),
    );
    this.#part.run(Buffer.from(JSON.stringify([...this.#list.keys()].slice(1))));
    return Buffer.concat([this.#part.take(), this.#body.take(), Buffer.alloc(PADDING)]);
  }

  #index(value: Value | undefined): number {
    if (!this.#list.has(value)) this.#list.set(value, this.#list.size);
    return this.#list.get(value) as number;
  }

  #writeHeader(columns: readonly ColumnCode[], digits: number): void {
    const out = this.#part;
    out.small(digits);
    out.small(columns.length);
    for (const [at, column] of columns.entries()) {
      out.small(column.slot - (columns[at - 1]?.slot ?? -1) - 1);
      writeColumnCode(out, column, (value) => this.#index(value));
    }
    this.#body.run(out.take());
  }

  #writeRows(rows: readonly FrequencyRow[], columns: readonly ColumnPlan[]): void {
    const out = this.#part;
    const done = new Uint32Array(columns.length);
    let position = 0;
    for (let row = 0; row < rows.length; row++) {
      const { variant, values } = rows[row] as FrequencyRow;
      const change = changeOf(variant);
      if (change === 0) writeAlleles(out, variant);
      let next = 0;
      for (let at = 0; at < columns.length; at++) {
        const column = columns[at] as ColumnPlan;
        const index = done[at] as number;
        if (index === column.rows.length || column.rows[index] !== row) continue;
        out.small(at - next);
        this.#writeValue(column, index, values[column.slot]);
        done[at] = index + 1;
        next = at + 1;
      }
      if (next < columns.length) out.small(columns.length - next);
      this.#body.varint((variant.position - position) * CHANGES + change);
      this.#body.run(out.take());
      position = variant.position;
    }
  }

  #writeValue(column: ColumnPlan, index: number, value: Value | undefined): void {
    const out = this.#part;
    const distance = column.code === CODE.listed ? Number.NaN : (column.distances[index] as number);
    if (column.usesList) out.bits(Number(Number.isNaN(distance)), 1);
    if (Number.isNaN(distance)) out.small(this.#index(value));
    else {
      out.sized(zigzag(distance), column.typicalLength);
      if (column.code === CODE.quotient) out.sized((column.counts[index] as number) - 1, 0);
    }
  }
}

interface Header {
  readonly list: Values;
  readonly digits: number;
  readonly constant: ColumnCode[];
  readonly varying: ColumnCode[];
  readonly implied: number[];
}

/** Marks a value that a row leaves to be worked out from its others. No field holds an empty text. */
const UNSAID = '';

/** A chunk that is ready for lookups. A row is named by the byte at which it starts. */
export class FrequencyChunk {
  readonly #bytes: Buffer;
  readonly #bits: BitReader;
  readonly #firstRow: number;
  #header: Header | undefined;
  /** Where the last search began to find rows, and the position of the row before. Sorted searches go on from there. */
  #cursor: number;
  #passed = 0;

  constructor(bytes: Buffer) {
    const bits = new BitReader(bytes);
    this.#bytes = bytes;
    this.#bits = bits;
    for (let part = 0; part < 2; part++) bits.offset = bits.varint() + bits.offset;
    this.#firstRow = bits.offset;
    this.#cursor = bits.offset;
  }

  /** The rows from a variant's position up to `end` that have its kind of change. Of an SNV, only its own. */
  visit(variant: Variant, end: number, onRow: (row: number, position: number, alleles?: Alleles) => void): void {
    const bytes = this.#bytes;
    const sought = changeOf(variant);
    const isBehind = this.#passed >= variant.position;
    let row = isBehind ? this.#firstRow : this.#cursor;
    let position = isBehind ? 0 : this.#passed;
    for (const last = bytes.length - PADDING; row < last; ) {
      let site = bytes[row] as number;
      let start = row + 2;
      let length = bytes[row + 1] as number;
      // Most rows have a step and a length of one byte each.
      if (site >= 128 || length >= 128) {
        this.#bits.offset = row;
        site = this.#bits.varint();
        length = this.#bits.varint();
        start = this.#bits.offset;
      }
      const change = site & (CHANGES - 1);
      const step = ((site - change) / CHANGES) | 0;
      if (position < variant.position) {
        this.#cursor = row;
        this.#passed = position;
      }
      position += step;
      if (position > end) return;
      if (position >= variant.position && change === sought) {
        this.#bits.offset = start;
        onRow(row, position, change === 0 ? readAlleles(this.#bits) : undefined);
      }
      row = start + length;
    }
  }

  valuesAt(row: number): Values {
    this.#header ??= this.#readHeader();
    const { list, digits, constant, varying, implied } = this.#header;
    const bits = this.#bits;
    const values = emptyValues();
    for (const { slot, usual } of constant) values[slot] = usual;
    for (const { slot, usual } of varying) values[slot] = usual;
    for (const slot of implied) values[slot] = UNSAID;
    bits.offset = row;
    const change = bits.varint() & (CHANGES - 1);
    bits.varint();
    if (change === 0) readAlleles(bits);
    for (let at = 0; at < varying.length; at++) {
      at += bits.small();
      const column = at < varying.length ? (varying[at] as ColumnCode) : undefined;
      if (column) values[column.slot] = readValue(bits, column, values, list, digits);
    }
    for (const slot of implied) if (values[slot] === UNSAID) values[slot] = IMPLIED.get(slot)?.(values, digits);
    completePredictions(values);
    return values;
  }

  #readHeader(): Header {
    const bits = this.#bits;
    bits.offset = 0;
    const listEnd = bits.varint() + bits.offset;
    const list = [undefined, ...(JSON.parse(this.#bytes.toString('utf8', bits.offset, listEnd)) as Value[])];
    bits.offset = listEnd;
    bits.varint();
    const header: Header = { list, digits: bits.small(), constant: [], varying: [], implied: [] };
    for (let left = bits.small(), slot = -1; left > 0; left--) {
      slot += bits.small() + 1;
      const column = readColumnCode(bits, slot, list);
      (column.code === CODE.constant ? header.constant : header.varying).push(column);
      if (IMPLIED.has(slot)) header.implied.push(slot);
    }
    return header;
  }
}
