import { randomBytes } from 'node:crypto';
import type { Column } from '../../fields/columns/column.ts';
import { BatchBuilder } from '../../fields/columns/column-batch.ts';
import type { VariantRecord } from '../documents/codec.ts';
import { encodeVector } from '../vector-codec.ts';
import { type ChunkHeader, type ColumnDocument, columnId, LAYOUT, ROWS_PER_CHUNK } from './layout.ts';

/** A chunk goes on to the end of its last position. */
const CAPACITY = ROWS_PER_CHUNK + 1_024;
const CHARACTERS_PER_CHUNK = 4 * 2 ** 20;
const ROWS_BETWEEN_WEIGHINGS = 32;
const LARGEST_DOCUMENT = 15 * 2 ** 20;

export interface BuiltChunk {
  readonly header: ChunkHeader;
  readonly columns: ColumnDocument[];
}

/** Turns stored variants, in list order, into one chunk. */
export class ChunkBuilder {
  rows = 0;
  readonly from: number;
  readonly #batch: BatchBuilder;
  #lastCoordinate: number;
  #isFull = false;

  constructor(from: number, columns: readonly Column[]) {
    this.from = from;
    this.#lastCoordinate = from;
    this.#batch = new BatchBuilder(columns, CAPACITY);
  }

  /** A chunk never ends between two variants of one position. */
  endsBefore(coordinate: number): boolean {
    return this.#isFull && coordinate > this.#lastCoordinate;
  }

  add(coordinate: number, record: VariantRecord): void {
    if (this.rows < CAPACITY) this.#batch.set(this.rows, record);
    this.#lastCoordinate = coordinate;
    if (++this.rows % ROWS_BETWEEN_WEIGHINGS !== 0) return;
    let characters = 0;
    for (const vector of this.#batch.vectors.values()) characters += vector.characters;
    this.#isFull = this.rows >= ROWS_PER_CHUNK || characters >= CHARACTERS_PER_CHUNK;
  }

  /** None if one position has more than a chunk can hold. Its variants are then always read from their documents. */
  build(to: number): BuiltChunk | undefined {
    const { rows } = this;
    if (rows > CAPACITY) return undefined;
    const filled = [...this.#batch.vectors].filter(([, vector]) => !vector.isEmpty);
    const stamp = randomBytes(6).toString('base64url');
    const keys = filled.map(([key]) => key);
    const header = { _id: to, from: this.from, rows, layout: LAYOUT, stamp, columns: `|${keys.join('|')}|` };
    const columns = filled.map(([key, vector]) => ({
      _id: columnId(key, header),
      chunk: to,
      bytes: encodeVector(vector.build(rows)),
    }));
    return columns.every(({ bytes }) => bytes.length <= LARGEST_DOCUMENT) ? { header, columns } : undefined;
  }
}
