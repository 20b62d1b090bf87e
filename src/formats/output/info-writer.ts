import type { ColumnHead } from '../../fields/columns/column.ts';
import { NO_TEXT, type PackedTexts, type TextVector, type Vector, valueAt } from '../../fields/columns/vector.ts';
import { Cells, CellWriter } from './cell-writer.ts';
import { CSQ } from './csq.ts';
import { copyWords, wordsOf } from './line-builder.ts';

const [PERCENT, COMMA, FULL_STOP, SEMICOLON] = [37, 44, 46, 59];
const NEEDS_ESCAPING = /[,%;= \p{Cc}]/u;
/** For a semicolon, and the end of the last word that is copied. */
const ROOM = 4;
const HEX_DIGITS = Buffer.from('0123456789ABCDEF');

/** VCF 4.3 allows a blank in a value, but htsjdk, which GATK, Picard and IGV read with, refuses it. */
export function escapedInInfo(text: string): string {
  // Commas are by far the commonest, and replacing them needs no call.
  return NEEDS_ESCAPING.test(text) ? text.replace(/[%;= \p{Cc}]/gu, encodeURIComponent).replaceAll(',', '%2C') : text;
}

/** Writes VCF lines, and the INFO keys in them. */
export class InfoWriter extends CellWriter {
  /** Each as `;name=`. */
  readonly #prefixes: readonly DataView[];
  readonly #lengths: readonly number[];
  readonly #csqIndex: number;

  constructor(keys: readonly ColumnHead[]) {
    super(escapedInInfo);
    this.#prefixes = keys.map(({ name }) => wordsOf(`;${name}=`));
    this.#lengths = keys.map(({ name }) => name.length + 2);
    this.#csqIndex = keys.findIndex(({ key }) => key === CSQ.key);
  }

  override cellsOf(vector: Vector): Cells {
    const cells = new Cells(vector);
    cells.packed = cells.texts?.packed?.();
    return cells;
  }

  /** Adds the keys that have a value in any of a line's rows, which are one for each ALT. False if none has. */
  info(keys: readonly Cells[], firstRow: number, endRow: number, startsInfo: boolean): boolean {
    const before = this.end;
    const start = startsInfo ? before : -1;
    if (endRow === firstRow + 1) this.#infoOfRow(keys, firstRow, start);
    else for (const [index, cells] of keys.entries()) this.#entry(index, cells, firstRow, endRow, start);
    return this.end > before;
  }

  /** Most texts have been written before, and are copied from there with their key. The copy is inline, since V8 would call it. */
  #infoOfRow(keys: readonly Cells[], row: number, start: number): void {
    for (let index = 0; index < keys.length; index++) {
      const cells = keys[index] as Cells;
      const { texts } = cells;
      if (!texts) {
        if (!Number.isNaN(cells.numbers[row])) this.#entry(index, cells, row, row + 1, start);
        continue;
      }
      const code = texts.codes[row] as number;
      if (code === NO_TEXT) continue;
      const { written } = cells;
      const from = written[2 * code] as number;
      const to = written[2 * code + 1] as number;
      if (to === 0) {
        written[2 * code] = this.end === start ? start : this.end + 1;
        this.#entry(index, cells, row, row + 1, start);
        written[2 * code + 1] = this.end;
        continue;
      }
      if (this.end + to - from + ROOM > this.buffer.length) this.reserve(to - from + ROOM);
      if (this.end !== start) this.buffer[this.end++] = SEMICOLON;
      copyWords(this.words, this.end - from, this.words, from, to);
      this.end += to - from;
    }
  }

  /** `start` is where INFO starts, if it may still be empty. */
  #entry(index: number, cells: Cells, firstRow: number, endRow: number, start: number): void {
    let row = firstRow;
    while (row < endRow && !cells.has(row)) row++;
    if (row === endRow) return;
    this.copy(this.#prefixes[index] as DataView, Number(this.end === start), this.#lengths[index] as number);
    if (index === this.#csqIndex) this.#csq(cells, row, endRow);
    else this.#values(cells, firstRow, endRow);
  }

  #values(cells: Cells, firstRow: number, endRow: number): void {
    for (let row = firstRow; row < endRow; row++) {
      if (row > firstRow) this.character(COMMA);
      if (cells.has(row)) this.#value(cells, row);
      else this.character(FULL_STOP);
    }
  }

  /** CSQ's entries name their alleles, so an ALT without any takes no place. */
  #csq(cells: Cells, firstRow: number, endRow: number): void {
    for (let row = firstRow; row < endRow; row++)
      if (cells.has(row)) this.text(`${row > firstRow ? ',' : ''}${valueAt(cells.texts as TextVector, row)}`);
  }

  #value({ texts, numbers, packed }: Cells, row: number): void {
    if (!texts) this.number(numbers[row] as number);
    else if (packed) this.#storedText(packed, texts.codes[row] as number);
    else this.value(texts.textOf(texts.codes[row] as number));
  }

  /** Escapes it as `escapedInInfo` does, without making a string. */
  #storedText({ bytes, ends }: PackedTexts, code: number): void {
    const from = ends[code - 1] as number;
    const to = ends[code] as number;
    const target = this.reserve(3 * (to - from));
    const isSpecial = this.isSpecial;
    let end = this.end;
    for (let at = from; at < to; at++) {
      const byte = bytes[at] as number;
      if (isSpecial[byte] === 0) target[end++] = byte;
      else {
        target[end++] = PERCENT;
        target[end++] = HEX_DIGITS[byte >> 4] as number;
        target[end++] = HEX_DIGITS[byte & 15] as number;
      }
    }
    this.end = end;
  }
}
