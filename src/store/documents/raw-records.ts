import { BSON } from 'mongodb';
import { emptyValues, type Values } from '../../fields/fields.ts';
import type { Contribution } from '../../merge/contribution.ts';
import type { Variant } from '../../variant/variant.ts';
import { LIST_NUMBERS, OTHER_NUMBERS, type VariantRecord } from './codec.ts';
import { variantOfKey } from './keys.ts';
import { decodeContribution, type StoredContribution } from './provenance.ts';

// Variant documents are read straight from the reply's bytes, so that a value nobody asks for is never decoded.
const [DOUBLE, STRING, DOCUMENT, ARRAY, BINARY, INT32] = [1, 2, 3, 4, 5, 16];
/** By BSON type: double, object id, boolean, date, null, int32, timestamp and int64. */
const FIXED_SIZES: Record<number, number> = { 1: 8, 7: 12, 8: 1, 9: 8, 10: 0, 16: 4, 17: 8, 18: 8 };
const [ID, ALLELES, FLAGS, GENES, LIST_PACK, OTHER_PACK, PROVENANCE, TEXT] = [...'_afglnpt'].map((letter) =>
  letter.charCodeAt(0),
);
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
  const size = FIXED_SIZES[type ?? 0];
  if (size === undefined) throw new Error(`a stored variant holds a value of BSON type ${type}`);
  return size;
}

function arrayAt<Item>(bytes: Buffer, at: number): Item[] {
  return Object.values(BSON.deserialize(bytes.subarray(at, at + int32At(bytes, at)), { promoteBuffers: true }));
}

function textsAt(bytes: Buffer, array: number): string[] {
  const texts: string[] = [];
  for (let at = array + 4; bytes[at] !== 0; ) {
    if (bytes[at] !== STRING) throw new Error(`a stored variant holds a value of BSON type ${bytes[at]}`);
    const value = afterName(bytes, at + 1);
    at = value + 4 + int32At(bytes, value);
    texts.push(bytes.toString('utf8', value + 4, at - 1));
  }
  return texts;
}

function numberAt(bytes: Buffer, type: number | undefined, at: number): number {
  if (type === INT32) return int32At(bytes, at);
  return type === DOUBLE ? bytes.readDoubleLE(at) : Number(bytes.readBigInt64LE(at));
}

/** The slot in a name such as `t16`, or −1 when anything but digits follows its first letter. */
function slotAt(bytes: Buffer, member: number, value: number): number {
  let slot = 0;
  for (let at = member + 2; at < value - 1; at++) {
    const digit = (bytes[at] as number) - 48;
    if (digit < 0 || digit > 9) return -1;
    slot = slot * 10 + digit;
  }
  return slot;
}

/** The letter that stands for a member's whole name, or 0 for a name that is not read here. */
function letterAt(bytes: Buffer, member: number, value: number): number | undefined {
  const letter = bytes[member + 1];
  const length = value - member - 2;
  if (letter === TEXT) return length > 1 && slotAt(bytes, member, value) >= 0 ? TEXT : 0;
  if (letter === ID) return length === 3 && bytes[member + 2] === 105 && bytes[member + 3] === 100 ? ID : 0;
  return length === 1 ? letter : 0;
}

/** Its values are decoded only if they are asked for. */
class RawRecord implements VariantRecord {
  readonly key: string = '';
  readonly variant: Variant;
  readonly #signedFlags: number = 0;
  readonly #bytes: Buffer;
  readonly #start: number;
  readonly #genesAt: number = 0;
  readonly #provenanceAt: number = 0;
  #genes: string[] | undefined;
  #values: Values | undefined;
  #contributions: Contribution[] | undefined;

  constructor(bytes: Buffer, start: number) {
    let alleles: [string, string] | undefined;
    for (let at = start + 4; bytes[at] !== 0; ) {
      const value = afterName(bytes, at + 1);
      const letter = letterAt(bytes, at, value);
      const end = value + sizeOfValue(bytes, bytes[at], value);
      if (letter === ID) this.key = bytes.toString('latin1', value + 4, end - 1);
      else if (letter === FLAGS) this.#signedFlags = numberAt(bytes, bytes[at], value);
      else if (letter === PROVENANCE) this.#provenanceAt = value;
      else if (letter === GENES) this.#genesAt = value;
      else if (letter === ALLELES) alleles = textsAt(bytes, value) as [string, string];
      else if (
        letter === TEXT ? bytes[at] !== STRING : (letter === LIST_PACK || letter === OTHER_PACK) && bytes[at] !== BINARY
      )
        throw new Error(`a stored variant holds a value of BSON type ${bytes[at]}`);
      at = end;
    }
    this.variant = variantOfKey(this.key, alleles);
    this.#bytes = bytes;
    this.#start = start;
  }

  get flags(): number {
    return Math.abs(this.#signedFlags);
  }

  get variesByGene(): boolean {
    return this.#signedFlags < 0;
  }

  get genes(): readonly string[] {
    if (this.#genesAt === 0) return NO_GENES;
    this.#genes ??= textsAt(this.#bytes, this.#genesAt);
    return this.#genes;
  }

  get values(): Values {
    if (!this.#values) {
      this.#values = emptyValues();
      this.#decodeInto(this.#values);
    }
    return this.#values;
  }

  get contributions(): Contribution[] | undefined {
    if (this.#provenanceAt === 0) return undefined;
    this.#contributions ??= arrayAt<StoredContribution>(this.#bytes, this.#provenanceAt).map((stored) =>
      decodeContribution(stored, this.values),
    );
    return this.#contributions;
  }

  /** A contribution's first member is its generation. */
  get generations(): number[] {
    const bytes = this.#bytes;
    const generations: number[] = [];
    for (let at = this.#provenanceAt + 4; this.#provenanceAt > 0 && bytes[at] !== 0; ) {
      const contribution = afterName(bytes, at + 1);
      generations.push(numberAt(bytes, bytes[contribution + 4], afterName(bytes, contribution + 5)));
      at = contribution + int32At(bytes, contribution);
    }
    return generations;
  }

  #decodeInto(values: Values): void {
    const bytes = this.#bytes;
    for (let at = this.#start + 4; bytes[at] !== 0; ) {
      const value = afterName(bytes, at + 1);
      const letter = letterAt(bytes, at, value);
      const end = value + sizeOfValue(bytes, bytes[at], value);
      if (letter === TEXT) values[slotAt(bytes, at, value)] = bytes.toString('utf8', value + 4, end - 1);
      else if (letter === LIST_PACK) LIST_NUMBERS.unpack(bytes, value + 5, values);
      else if (letter === OTHER_PACK) OTHER_NUMBERS.unpack(bytes, value + 5, values);
      at = end;
    }
  }
}

/**
 * The `cursor` member of a find command's reply. Records are decoded as they are iterated, so that those which a scan
 * discards die young, which costs the garbage collector nothing.
 */
export class Reply implements Iterable<VariantRecord> {
  /** Not 0 when the reply filled up before the query was done. */
  readonly cursorId: bigint;
  readonly #bytes: Buffer;
  readonly #starts: number[] = [];

  constructor(cursor: Buffer) {
    this.#bytes = cursor;
    let cursorId: bigint | undefined;
    for (let at = 4; cursor[at] !== 0; ) {
      const value = afterName(cursor, at + 1);
      const name = cursor.toString('latin1', at + 1, value - 1);
      at = value + sizeOfValue(cursor, cursor[at], value);
      if (name === 'id') cursorId = cursor.readBigInt64LE(value);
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
    return start === undefined ? undefined : new RawRecord(this.#bytes, start).key;
  }

  *[Symbol.iterator](): Generator<VariantRecord> {
    for (const start of this.#starts) yield new RawRecord(this.#bytes, start);
  }
}
