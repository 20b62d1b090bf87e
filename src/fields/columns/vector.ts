import type { Value } from '../fields.ts';

/** A batch has no more rows than this, so that a text's code fits 16 bits. */
export const MOST_ROWS = 65_000;

/** The code of a missing text. */
export const NO_TEXT = 0;

/** A dictionary of ASCII texts as it is stored, so that a writer can copy them without making strings. */
export interface PackedTexts {
  readonly bytes: Uint8Array;
  /** By code, where a text ends. It starts where that of the code before ends. */
  readonly ends: Uint32Array;
}

/** One column's texts in a batch: a code for each row, and a dictionary. Where few texts repeat, one may have several codes. */
export class TextVector {
  readonly codes: Uint16Array;
  /** Every code is below this. */
  readonly size: number;
  /** Gives the text of any code but NO_TEXT. */
  readonly textOf: (code: number) => string;
  readonly packed: (() => PackedTexts | undefined) | undefined;

  constructor(codes: Uint16Array, size: number, textOf: (code: number) => string, packed?: TextVector['packed']) {
    this.packed = packed;
    this.codes = codes;
    this.size = size;
    this.textOf = textOf;
  }

  /** What a function gives for each row. It is called once for each distinct text. */
  mapTo<Results extends Uint8Array | Float64Array>(
    Results: new (length: number) => Results,
    resultOf: (text: string) => number,
    ofMissing: number,
  ): Results {
    const { codes, size } = this;
    const byCode = new Results(size);
    byCode[NO_TEXT] = ofMissing;
    for (let code = 1; code < size; code++) byCode[code] = resultOf(this.textOf(code));
    const results = new Results(codes.length);
    // Most chunks hold no text that a strict filter passes.
    if (byCode.every((result) => result === 0)) return results;
    for (let row = 0; row < codes.length; row++) results[row] = byCode[codes[row] as number] as number;
    return results;
  }
}

/** One column's values in a batch. A missing number is NaN. */
export type Vector = Float64Array | TextVector;

export function valueAt(vector: Vector, row: number): Value | undefined {
  if (vector instanceof TextVector) {
    const code = vector.codes[row] as number;
    return code === NO_TEXT ? undefined : vector.textOf(code);
  }
  const value = vector[row] as number;
  return Number.isNaN(value) ? undefined : value;
}

// Most columns of a sparse record are empty, and they all share these.
const NO_NUMBERS = new Float64Array(MOST_ROWS).fill(Number.NaN);
const NO_CODES = new Uint16Array(MOST_ROWS);

export function emptyVector(isText: boolean, rows: number): Vector {
  return isText ? new TextVector(NO_CODES.subarray(0, rows), 1, String) : NO_NUMBERS.subarray(0, rows);
}

/** True only of a column that is known to be empty without a look at its rows. */
export function isEmptyVector(vector: Vector): boolean {
  return vector instanceof TextVector ? vector.size === 1 : vector.buffer === NO_NUMBERS.buffer;
}

/** Past so many texts, a column of names or ids has shown that it repeats few. Looking the rest up would be wasted. */
const SAMPLED_TEXTS = 256;
const MOST_TEXTS_PER_REPEAT = 4;

/** Fills a vector, in any order of rows. A row that is not set is missing. */
export class VectorBuilder {
  readonly #isText: boolean;
  readonly #capacity: number;
  #numbers: Float64Array | undefined;
  #codes: Uint16Array | undefined;
  readonly #texts = [''];
  readonly #codeOfText = new Map<string, number>();
  #lastCode = NO_TEXT;
  #repeats = 0;
  /** The length of its distinct texts together. */
  characters = 0;

  constructor(isText: boolean, capacity: number) {
    this.#isText = isText;
    this.#capacity = capacity;
  }

  get isEmpty(): boolean {
    return !this.#numbers && !this.#codes;
  }

  set(row: number, value: Value): void {
    if (!this.#isText) {
      this.#numbers ??= NO_NUMBERS.slice(0, this.#capacity);
      this.#numbers[row] = value as number;
      return;
    }
    const text = typeof value === 'string' ? value : String(value);
    // Neighbours mostly agree, and comparing two texts is quicker than hashing one.
    if (this.#lastCode === NO_TEXT || text !== this.#texts[this.#lastCode]) this.#lastCode = this.#codeOf(text);
    this.#codes ??= new Uint16Array(this.#capacity);
    this.#codes[row] = this.#lastCode;
  }

  /** As `set`, for a text that few other rows will have, so that it is not looked for. */
  setDistinct(row: number, text: string): void {
    this.#codes ??= new Uint16Array(this.#capacity);
    this.#codes[row] = this.#append(text);
  }

  /** Sets the rows `to` as another vector has its rows `from`. No text is looked for, so one may get several codes. */
  copy(source: Vector, from: readonly number[], to: readonly number[]): void {
    if (isEmptyVector(source)) return;
    if (!(source instanceof TextVector)) {
      this.#numbers ??= NO_NUMBERS.slice(0, this.#capacity);
      for (let at = 0; at < from.length; at++) this.#numbers[to[at] as number] = source[from[at] as number] as number;
      return;
    }
    this.#codes ??= new Uint16Array(this.#capacity);
    const ownCodes = new Array<number>(source.size).fill(NO_TEXT);
    for (let at = 0; at < from.length; at++) {
      const code = source.codes[from[at] as number] as number;
      if (code === NO_TEXT) continue;
      ownCodes[code] ||= this.#append(source.textOf(code));
      this.#codes[to[at] as number] = ownCodes[code] as number;
    }
  }

  fill(rows: readonly number[], value: Value): void {
    const first = rows[0] as number;
    this.set(first, value);
    const codes = this.#codes;
    const numbers = this.#numbers as Float64Array;
    if (codes) for (const row of rows) codes[row] = codes[first] as number;
    else for (const row of rows) numbers[row] = numbers[first] as number;
  }

  #codeOf(text: string): number {
    if (this.#texts.length < Math.max(SAMPLED_TEXTS, this.#repeats * MOST_TEXTS_PER_REPEAT)) {
      const known = this.#codeOfText.get(text);
      if (known !== undefined) {
        this.#repeats++;
        return known;
      }
      this.#codeOfText.set(text, this.#texts.length);
    }
    return this.#append(text);
  }

  #append(text: string): number {
    this.characters += text.length;
    return this.#texts.push(text) - 1;
  }

  build(rows = this.#capacity): Vector {
    const texts = this.#texts;
    if (this.#codes)
      return new TextVector(this.#codes.subarray(0, rows), texts.length, (code) => texts[code] as string);
    return this.#numbers?.subarray(0, rows) ?? emptyVector(this.#isText, rows);
  }
}
