import { NO_TEXT, type PackedTexts, TextVector, type Vector } from '../fields/columns/vector.ts';
import { POWERS_OF_TEN } from '../fields/decimal.ts';

// How the column copy and the tracks store a vector. Its first byte tells its kind:
//   0 to 22   numbers with so many decimals: an origin in 8 bytes, then each row's step from it, which is 0 if missing
//   255       numbers that no such steps spell: 8 unused bytes, then the doubles
//   254       texts: the width of a code, each row's code, the number and lengths of the distinct texts, and those texts
// Where there are so few texts that a code takes one byte, it is stored as it is.
// Steps, doubles and codes are stored a byte at a time: all the lowest bytes, then all the next. Bytes of one rank are
// alike, so they compress well.

const [AS_TEXTS, AS_DOUBLES] = [254, 255];
const NUMBERS_AT = 9;
const CODES_AT = 2;
/** Among codes of two bytes, it stands for a text's code in its first row, so that the codes of a column of unique texts compress to nothing. */
const NEW_TEXT = 1;
/** In place of a length of one byte, it announces one of four. */
const LONG_TEXT = 255;

/** The fewest decimals that give every value back exactly. */
function decimalsOf(values: Float64Array): number | undefined {
  for (const [decimals, scale] of POWERS_OF_TEN.entries()) {
    let row = 0;
    for (; row < values.length; row++) {
      const value = values[row] as number;
      if (Math.round(value * scale) / scale !== value && !Number.isNaN(value)) break;
    }
    if (row === values.length) return decimals;
  }
  return undefined;
}

function asSteps(values: Float64Array): Buffer | undefined {
  const decimals = decimalsOf(values);
  if (decimals === undefined) return undefined;
  const scale = POWERS_OF_TEN[decimals] as number;
  const rows = values.length;
  let least = Infinity;
  let most = -Infinity;
  for (let row = 0; row < rows; row++) {
    const value = values[row] as number;
    if (value < least) least = value;
    if (value > most) most = value;
  }
  if (least > most) [least, most] = [0, 0];
  const origin = Math.round(least * scale) - 1;
  const top = Math.round(most * scale);
  if (!Number.isSafeInteger(origin) || !Number.isSafeInteger(top) || top - origin >= 2 ** 32) return undefined;
  const width = Math.ceil((32 - Math.clz32(top - origin)) / 8);
  const bytes = Buffer.alloc(NUMBERS_AT + width * rows);
  bytes[0] = decimals;
  bytes.writeDoubleLE(origin, 1);
  for (let row = 0; row < rows; row++) {
    const value = values[row] as number;
    const step = Number.isNaN(value) ? 0 : Math.round(value * scale) - origin;
    for (let rank = 0; rank < width; rank++) bytes[NUMBERS_AT + rank * rows + row] = step >>> (8 * rank);
  }
  return bytes;
}

const bytesOf = ({ buffer, byteOffset, byteLength }: Float64Array): Uint8Array =>
  new Uint8Array(buffer, byteOffset, byteLength);

function asDoubles(values: Float64Array): Buffer {
  const doubles = bytesOf(values);
  const rows = values.length;
  const bytes = Buffer.alloc(NUMBERS_AT + 8 * rows);
  bytes[0] = AS_DOUBLES;
  for (let rank = 0; rank < 8; rank++)
    for (let row = 0; row < rows; row++) bytes[NUMBERS_AT + rank * rows + row] = doubles[row * 8 + rank] as number;
  return bytes;
}

function asTexts({ codes, size, textOf }: TextVector): Buffer {
  const rows = codes.length;
  const width = size <= 256 ? 1 : 2;
  const head = Buffer.allocUnsafe(CODES_AT + width * rows + 2 + size * 5);
  head.set([AS_TEXTS, width]);
  const texts: string[] = [];
  const storedCodes = new Uint16Array(size);
  for (let row = 0; row < rows; row++) {
    const code = codes[row] as number;
    const isNew = storedCodes[code] === NO_TEXT && code !== NO_TEXT;
    if (isNew) storedCodes[code] = texts.push(textOf(code)) + (width === 2 ? NEW_TEXT : 0);
    const stored = isNew && width === 2 ? NEW_TEXT : (storedCodes[code] as number);
    head[CODES_AT + row] = stored;
    if (width === 2) head[CODES_AT + rows + row] = stored >> 8;
  }
  let at = head.writeUInt16LE(texts.length, CODES_AT + width * rows);
  for (const { length } of texts) {
    head[at++] = Math.min(length, LONG_TEXT);
    if (length >= LONG_TEXT) at = head.writeUInt32LE(length, at);
  }
  return Buffer.concat([head.subarray(0, at), Buffer.from(texts.join(''))]);
}

export function encodeVector(vector: Vector): Buffer {
  return vector instanceof TextVector ? asTexts(vector) : (asSteps(vector) ?? asDoubles(vector));
}

const damaged = (rows: number): RangeError => new RangeError(`a column does not have ${rows} rows`);

/** With `wanted`, it gives only those rows. */
export function decodeNumbers(bytes: Buffer, rows: number, wanted?: Uint16Array): Float64Array {
  const width = (bytes.length - NUMBERS_AT) / rows;
  if (!Number.isInteger(width)) throw damaged(rows);
  const values = new Float64Array(wanted?.length ?? rows);
  if (bytes[0] === AS_DOUBLES) readDoubles(bytes, rows, wanted, bytesOf(values));
  else readSteps(bytes, rows, wanted, values);
  return values;
}

function readDoubles(bytes: Buffer, rows: number, wanted: Uint16Array | undefined, doubles: Uint8Array): void {
  for (let rank = 0; rank < 8; rank++)
    for (let index = 0; index * 8 < doubles.length; index++)
      doubles[index * 8 + rank] = bytes[
        NUMBERS_AT + rank * rows + (wanted ? (wanted[index] as number) : index)
      ] as number;
}

function readSteps(bytes: Buffer, rows: number, wanted: Uint16Array | undefined, values: Float64Array): void {
  const origin = bytes.readDoubleLE(1);
  const scale = POWERS_OF_TEN[bytes[0] as number] as number;
  const end = bytes.length;
  for (let index = 0; index < values.length; index++) {
    let step = 0;
    for (
      let at = NUMBERS_AT + (wanted ? (wanted[index] as number) : index), shift = 0;
      at < end;
      at += rows, shift += 8
    )
      step |= (bytes[at] as number) << shift;
    const value = origin + (step >>> 0);
    values[index] = step === 0 ? Number.NaN : scale === 1 ? value : value / scale;
  }
}

type StoredTexts = PackedTexts & { readonly bytes: Buffer };

/** The texts are decoded together, and only once one is asked for. */
function dictionaryAt(bytes: Buffer, start: number, count: number): Pick<TextVector, 'textOf' | 'packed'> {
  let stored: StoredTexts | undefined;
  let all: string | undefined;
  const read = (): StoredTexts => {
    const ends = new Uint32Array(count + 1);
    return { bytes: bytes.subarray(findTextEnds(bytes, start, count, ends)), ends };
  };
  const packed = (): PackedTexts | undefined => {
    stored ??= read();
    // Lengths count characters, so only in ASCII do they tell where a text's bytes are.
    return stored.ends[count] === stored.bytes.length ? stored : undefined;
  };
  const textOf = (code: number): string => {
    stored ??= read();
    if (all === undefined) {
      all = stored.bytes.toString(packed() ? 'latin1' : 'utf8');
      if (all.length !== stored.ends[count]) throw new RangeError("a column's texts do not have their lengths");
    }
    return all.slice(stored.ends[code - 1], stored.ends[code]);
  };
  return { textOf, packed };
}

/** Fills in codes of two bytes, and gives how many texts there are. It has no branch that depends on a row. */
function decodeWideCodes(bytes: Buffer, codes: Uint16Array): number {
  const rows = codes.length;
  let count = 0;
  for (let row = 0, at = CODES_AT; row < rows; row++, at++) {
    const stored = (bytes[at] as number) | ((bytes[at + rows] as number) << 8);
    const isNew = ((stored ^ NEW_TEXT) - 1) >>> 31;
    count += isNew;
    codes[row] = stored - (-stored >>> 31) + (count & -isNew);
  }
  return count;
}

function decodeTexts(bytes: Buffer, rows: number): TextVector {
  const isWide = bytes[1] === 2;
  const codes = new Uint16Array(rows);
  const countAt = CODES_AT + (isWide ? 2 : 1) * rows;
  const count = bytes.readUInt16LE(countAt);
  if (!isWide) codes.set(bytes.subarray(CODES_AT, countAt));
  else if (decodeWideCodes(bytes, codes) !== count) throw damaged(rows);
  const { textOf, packed } = dictionaryAt(bytes, countAt + 2, count);
  return new TextVector(codes, count + 1, textOf, packed);
}

/** Where each text of the dictionary that `pickTexts` is reading ends. */
const TEXT_ENDS = new Uint32Array(2 ** 16);

/** How many of these rows have a text's first appearance. It has no branch, since they follow no pattern. */
function countNewTexts(bytes: Buffer, from: number, to: number, rows: number): number {
  let count = 0;
  for (let at = from; at < to; at++)
    count += ((((bytes[at] as number) ^ NEW_TEXT) | (bytes[at + rows] as number)) - 1) >>> 31;
  return count;
}

/** Fills `ends` from the lengths, and gives where the texts start. */
function findTextEnds(bytes: Buffer, start: number, count: number, ends: Uint32Array): number {
  let at = start;
  for (let index = 1, end = 0; index <= count; index++) {
    const length = bytes[at++] as number;
    if (length !== LONG_TEXT) end += length;
    else {
      end += bytes.readUInt32LE(at);
      at += 4;
    }
    ends[index] = end;
  }
  return at;
}

/** Reads only the wanted rows' texts, and keeps nothing of the bytes. */
function pickTexts(bytes: Buffer, rows: number, wanted: Uint16Array): TextVector {
  const highBytesAfter = bytes[1] === 2 ? rows : 0;
  const countAt = CODES_AT + rows + highBytesAfter;
  const count = bytes.readUInt16LE(countAt);
  const textsAt = findTextEnds(bytes, countAt + 2, count, TEXT_ENDS);
  // Lengths count characters, so only in ASCII do they tell where a text's bytes are.
  const dictionary = TEXT_ENDS[count] === bytes.length - textsAt ? undefined : dictionaryAt(bytes, countAt + 2, count);
  const codes = new Uint16Array(wanted.length);
  const texts = [''];
  const ownCodes = new Map<number, number>();
  for (let index = 0, counted = CODES_AT, seen = 0; index < wanted.length; index++) {
    const at = CODES_AT + (wanted[index] as number);
    const stored = (bytes[at] as number) | (highBytesAfter && (bytes[at + highBytesAfter] as number) << 8);
    if (stored === NO_TEXT) continue;
    let code = highBytesAfter > 0 ? stored - NEW_TEXT : stored;
    if (code === 0) {
      seen += countNewTexts(bytes, counted, at + 1, rows);
      counted = at + 1;
      code = seen;
    }
    if (code > count) throw damaged(rows);
    let own = ownCodes.get(code);
    if (own === undefined) {
      const start = textsAt + (TEXT_ENDS[code - 1] as number);
      const end = textsAt + (TEXT_ENDS[code] as number);
      own = texts.push(dictionary ? dictionary.textOf(code) : bytes.toString('latin1', start, end)) - 1;
      ownCodes.set(code, own);
    }
    codes[index] = own;
  }
  return new TextVector(codes, texts.length, (code) => texts[code] as string);
}

/** With `wanted`, which are in order, it gives only those rows. For an exome's 25 rows of a chunk, that takes a fifth of the time. */
export function decodeVector(bytes: Buffer, rows: number, wanted?: Uint16Array): Vector {
  if (bytes[0] !== AS_TEXTS) return decodeNumbers(bytes, rows, wanted);
  return wanted ? pickTexts(bytes, rows, wanted) : decodeTexts(bytes, rows);
}
