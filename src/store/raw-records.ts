import { BSON } from 'mongodb';
import { emptyValues, type Values } from '../variant/fields.ts';
import { LIST_NUMBERS, OTHER_NUMBERS, type VariantRecord } from './codec.ts';
import { variantOfKey } from './keys.ts';

// Variant documents are read straight from the reply's bytes, without the driver's objects in between: 5 µs for a
// full record, against 12.
const [DOUBLE, STRING, DOCUMENT, ARRAY, BINARY, INT32, INT64] = [1, 2, 3, 4, 5, 16, 18];
const [ID, ALLELES, FLAGS, GENES, LIST_PACK, OTHER_PACK, TEXT] = [...'_afglnt'].map((letter) => letter.charCodeAt(0));
const NO_VALUES: Values = emptyValues();
const NO_GENES: readonly string[] = [];

function int32At(bytes: Buffer, at: number): number {
  return (
    (bytes[at] as number) |
    ((bytes[at + 1] as number) << 8) |
    ((bytes[at + 2] as number) << 16) |
    ((bytes[at + 3] as number) << 24)
  );
}

function afterName(bytes: Buffer, name: number): number {
  let at = name;
  while (bytes[at] !== 0) at++;
  return at + 1;
}

function sizeOfValue(bytes: Buffer, type: number | undefined, at: number): number {
  if (type === STRING) return 4 + int32At(bytes, at);
  if (type === BINARY) return 5 + int32At(bytes, at);
  if (type === DOCUMENT || type === ARRAY) return int32At(bytes, at);
  if (type === DOUBLE || type === INT64) return 8;
  if (type === INT32) return 4;
  throw new Error(`a stored variant holds a value of BSON type ${type}`);
}

function stringsAt(bytes: Buffer, at: number): string[] {
  return Object.values(BSON.deserialize(bytes.subarray(at, at + int32At(bytes, at))));
}

function recordAt(bytes: Buffer, start: number): VariantRecord {
  let key = '';
  let flags = 0;
  let genes = NO_GENES;
  let values = NO_VALUES;
  let alleles: [string, string] | undefined;
  for (let at = start + 4; bytes[at] !== 0; ) {
    const type = bytes[at];
    const letter = bytes[at + 1];
    const value = afterName(bytes, at + 1);
    const end = value + sizeOfValue(bytes, type, value);
    if (letter === ID) key = bytes.toString('latin1', value + 4, end - 1);
    else if (letter === FLAGS)
      flags =
        type === INT32
          ? int32At(bytes, value)
          : type === DOUBLE
            ? bytes.readDoubleLE(value)
            : Number(bytes.readBigInt64LE(value));
    else if (letter === GENES) genes = stringsAt(bytes, value);
    else if (letter === ALLELES) alleles = stringsAt(bytes, value) as [string, string];
    else if (letter === TEXT || letter === LIST_PACK || letter === OTHER_PACK) {
      if (values === NO_VALUES) values = emptyValues();
      if (letter === TEXT) {
        let slot = 0;
        for (let digit = at + 2; digit < value - 1; digit++) slot = slot * 10 + (bytes[digit] as number) - 48;
        values[slot] = bytes.toString('utf8', value + 4, end - 1);
      } else (letter === LIST_PACK ? LIST_NUMBERS : OTHER_NUMBERS).unpack(bytes, value + 5, values);
    }
    at = end;
  }
  return { key, variant: variantOfKey(key, alleles), values, flags, genes };
}

/**
 * The `cursor` member of a find command's reply. Records are decoded as they are iterated, so that those which a scan
 * discards die young: filtering 30,000 variants takes 80 ms of CPU, against 260 when a whole batch is held.
 */
export class Reply implements Iterable<VariantRecord> {
  /** Not 0 when the reply filled up before the query was done. */
  readonly cursorId: bigint;
  readonly #bytes: Buffer;
  readonly #starts: number[] = [];

  constructor(cursor: Buffer) {
    this.#bytes = cursor;
    let cursorId: bigint | undefined;
    for (const [type, nameAt, nameLength, value] of BSON.onDemand.parseToElements(cursor)) {
      const name = cursor.toString('latin1', nameAt, nameAt + nameLength);
      if (name === 'id' && type === INT64) cursorId = cursor.readBigInt64LE(value);
      if (name !== 'firstBatch') continue;
      for (let item = value + 4; cursor[item] !== 0; ) {
        const document = afterName(cursor, item + 1);
        this.#starts.push(document);
        item = document + int32At(cursor, document);
      }
    }
    if (cursorId === undefined) throw new Error("MongoDB's reply has no cursor id");
    this.cursorId = cursorId;
  }

  get length(): number {
    return this.#starts.length;
  }

  get lastKey(): string | undefined {
    const start = this.#starts.at(-1);
    return start === undefined ? undefined : recordAt(this.#bytes, start).key;
  }

  *[Symbol.iterator](): Generator<VariantRecord> {
    for (const start of this.#starts) yield recordAt(this.#bytes, start);
  }
}
