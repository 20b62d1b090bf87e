import type { ColumnHead } from '../../fields/columns/column.ts';
import { NO_TEXT, type PackedTexts, type TextVector, type Vector, valueAt } from '../../fields/columns/vector.ts';
import { Cells, CellWriter } from './cell-writer.ts';
import { CSQ } from './csq.ts';
import { wordsOf } from './line-builder.ts';

const [PERCENT, COMMA, FULL_STOP, SEMICOLON] = [37, 44, 46, 59];
const NEEDS_ESCAPING = /[,%;= \p{Cc}]/u;
const HEX_DIGITS = Buffer.from('0123456789ABCDEF');

/** VCF 4.3 allows a blank in a value, but htsjdk, which GATK, Picard and IGV read with, refuses it. */
export function escapedInInfo(text: string): string {
  // Commas are by far the commonest, and replacing them needs no call.
  return NEEDS_ESCAPING.test(text) ? text.replace(/[%;= \p{Cc}]/gu, encodeURIComponent).replaceAll(',', '%2C') : text;
}

/** Writes VCF lines, and the INFO keys in them. */
export class InfoWriter extends CellWriter {
  /** Each as `name=`. */
  readonly #prefixes: readonly DataView[];
  readonly #lengths: readonly number[];
  readonly #csqIndex: number;

  constructor(keys: readonly ColumnHead[]) {
    super(escapedInInfo);
    this.#prefixes = keys.map(({ name }) => wordsOf(`${name}=`));
    this.#lengths = keys.map(({ name }) => name.length + 1);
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
    for (let index = 0; index < keys.length; index++) {
      const cells = keys[index] as Cells;
      let row = firstRow;
      while (row < endRow && !cells.has(row)) row++;
      if (row === endRow) continue;
      if (!startsInfo || this.end > before) this.character(SEMICOLON);
      if (index === this.#csqIndex) this.#csq(cells, row, endRow);
      else if (endRow === firstRow + 1) this.#entry(index, cells, row);
      else this.#entryOfAlts(index, cells, firstRow, endRow);
    }
    return this.end > before;
  }

  /** A text that was written before is copied from there, together with its key. */
  #entry(index: number, cells: Cells, row: number): void {
    const code = cells.texts ? (cells.texts.codes[row] as number) : NO_TEXT;
    const written = cells.written;
    const end = written[2 * code + 1] as number;
    if (end > 0) {
      this.repeat(written[2 * code] as number, end);
      return;
    }
    written[2 * code] = this.end;
    this.#key(index);
    this.#value(cells, row);
    if (code !== NO_TEXT) written[2 * code + 1] = this.end;
  }

  #entryOfAlts(index: number, cells: Cells, firstRow: number, endRow: number): void {
    this.#key(index);
    for (let row = firstRow; row < endRow; row++) {
      if (row > firstRow) this.character(COMMA);
      if (cells.has(row)) this.#value(cells, row);
      else this.character(FULL_STOP);
    }
  }

  /** CSQ's entries name their alleles, so an ALT without any takes no place. */
  #csq(cells: Cells, firstRow: number, endRow: number): void {
    this.#key(this.#csqIndex);
    for (let row = firstRow; row < endRow; row++)
      if (cells.has(row)) this.text(`${row > firstRow ? ',' : ''}${valueAt(cells.texts as TextVector, row)}`);
  }

  #key(index: number): void {
    this.copy(this.#prefixes[index] as DataView, 0, this.#lengths[index] as number);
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
