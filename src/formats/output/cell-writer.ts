import { NO_TEXT, type PackedTexts, TextVector, type Vector } from '../../fields/columns/vector.ts';
import type { Value } from '../../fields/fields.ts';
import { LineBuilder } from './line-builder.ts';

function bytesThatChange(isChanged: (character: string) => boolean): Uint8Array {
  return Uint8Array.from({ length: 256 }, (_, byte) => Number(byte < 128 && isChanged(String.fromCharCode(byte))));
}

const NO_NUMBERS = new Float64Array(0);

/** One vector on its way into a CellWriter. It is good until that writer's lines are taken. */
export class Cells {
  readonly numbers: Float64Array;
  readonly texts: TextVector | undefined;
  /** The texts as they are stored, if the writer can take them from there. */
  packed: PackedTexts | undefined;
  /** The same bytes, if none needs escaping. */
  plain: DataView | undefined;
  #written: Int32Array | undefined;

  constructor(vector: Vector) {
    this.texts = vector instanceof TextVector ? vector : undefined;
    this.numbers = vector instanceof TextVector ? NO_NUMBERS : vector;
  }

  /** By code, where a text was first written and where it ends, so that it is escaped only once. */
  get written(): Int32Array {
    this.#written ??= new Int32Array(2 * (this.texts?.size ?? 1));
    return this.#written;
  }

  has(row: number): boolean {
    return this.texts ? this.texts.codes[row] !== NO_TEXT : !Number.isNaN(this.numbers[row]);
  }
}

/** Writes values as a format spells them. Text that its `escaped` would leave alone is copied as it is. */
export class CellWriter extends LineBuilder {
  readonly #escaped: (text: string) => string;
  protected readonly isSpecial: Uint8Array;
  readonly #isSpecialFirst: Uint8Array;
  readonly #specials: readonly number[];

  constructor(escaped: (text: string) => string) {
    super();
    this.#escaped = escaped;
    this.isSpecial = bytesThatChange((character) => escaped(`a${character}`) !== `a${character}`);
    this.#specials = [...this.isSpecial.keys()].filter((byte) => this.isSpecial[byte]);
    // An apostrophe matters only before a formula.
    this.#isSpecialFirst = bytesThatChange(
      (character) => escaped(`${character}=`) !== character + escaped('a=').slice(1),
    );
  }

  /** Copying stored bytes, where that is safe, writes a table of the column copy in half the time. */
  cellsOf(vector: Vector): Cells {
    const cells = new Cells(vector);
    const packed = cells.texts?.packed?.();
    if (!packed || this.#specials.some((byte) => packed.bytes.includes(byte))) return cells;
    const { buffer, byteOffset, length } = packed.bytes;
    // A copy reads whole words, and so up to three bytes more.
    if (buffer.byteLength - byteOffset - length > 3)
      [cells.packed, cells.plain] = [packed, new DataView(buffer, byteOffset)];
    return cells;
  }

  /** The row must have a value. */
  cell(cells: Cells, row: number): void {
    const { texts, plain } = cells;
    if (!texts) {
      this.number(cells.numbers[row] as number);
      return;
    }
    const code = texts.codes[row] as number;
    if (plain) {
      const { ends } = cells.packed as PackedTexts;
      const from = ends[code - 1] as number;
      if (!this.#isSpecialFirst[plain.getUint8(from)]) {
        this.copy(plain, from, ends[code] as number);
        return;
      }
    }
    this.#escapedCell(cells, texts, code);
  }

  #escapedCell(cells: Cells, texts: TextVector, code: number): void {
    const { written } = cells;
    const end = written[2 * code + 1] as number;
    if (end > 0) {
      this.repeat(written[2 * code] as number, end);
      return;
    }
    written[2 * code] = this.length;
    this.value(texts.textOf(code));
    written[2 * code + 1] = this.length;
  }

  value(value: Value): void {
    if (typeof value === 'number') this.number(value);
    else if (this.#isSpecialFirst[value.charCodeAt(0)] || !this.textUnless(this.isSpecial, value))
      this.text(this.#escaped(value));
  }
}

/** It writes no quotes round a text. */
export const jsonWriter = (): CellWriter => new CellWriter((value) => JSON.stringify(value).slice(1, -1));
