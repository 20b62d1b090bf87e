import { LRUCache } from 'lru-cache';
import type { ColumnHead } from '../../fields/columns/column.ts';
import { ColumnBatch, storedColumns } from '../../fields/columns/column-batch.ts';
import { emptyVector, TextVector, type Vector } from '../../fields/columns/vector.ts';
import { CHROMOSOME_SPAN, type Span } from '../../variant/coordinates.ts';
import type { Collections } from '../collections.ts';
import { findAll } from '../find-all.ts';
import { decodeVector } from '../vector-codec.ts';
import { type ChunkHeader, columnId, holdsColumn, LAYOUT } from './layout.ts';

const HEADERS_PER_READ = { first: 8, firstOfSeveralChromosomes: 64, most: 512 };
/** Room for a few of the narrow columns that filters test, all through a genome of ClinVar's size. A column of doubles counts as narrow. */
const KEPT_BYTES = { all: 24 * 2 ** 20, each: 2 ** 15 + 2 ** 10 };

export interface FetchOptions {
  readonly signal?: AbortSignal | undefined;
  /** For columns that the next request is likely to read again, as a list's next page and its summary do. */
  readonly keeps?: boolean;
}

/** One chunk, with those of its columns that have been fetched. */
export class Chunk {
  readonly header: ChunkHeader;
  readonly batch: ColumnBatch;
  /** By key. A column in which no row has a value has no bytes. */
  readonly fetched = new Map<string, Buffer | undefined>();
  /** A writer took it away before its columns were read. */
  isGone = false;

  constructor(header: ChunkHeader) {
    this.header = header;
    this.batch = this.pick();
  }

  /** A batch of just these rows, which are in order. */
  pick(rows?: Uint16Array): ColumnBatch {
    return new ColumnBatch(
      rows?.length ?? this.header.rows,
      (column) => (this.fetched.has(column.key) ? this.#decode(column, rows) : undefined),
      rows ? undefined : (some) => this.pick(some),
    );
  }

  #decode({ key, type }: ColumnHead, rows: Uint16Array | undefined): Vector {
    const bytes = this.fetched.get(key);
    if (!bytes) return emptyVector(type === 'text', rows?.length ?? this.header.rows);
    const vector = decodeVector(bytes, this.header.rows, rows);
    return type !== 'text' && vector instanceof TextVector ? vector.mapTo(Float64Array, Number, Number.NaN) : vector;
  }
}

/**
 * Reads the column copy, which holds the stored variants again, a column at a time, in chunks of some thousand rows.
 * It is never the truth. Whatever it lacks, or marks as stale, is read from the documents.
 */
export class CopyReader {
  readonly #collections: Collections;
  /** By id. A column never changes, since each build of a chunk has ids of its own. */
  readonly #kept = new LRUCache<string, Buffer>({
    maxSize: KEPT_BYTES.all,
    sizeCalculation: ({ length }) => 300 + length,
  });

  constructor(collections: Collections) {
    this.#collections = collections;
  }

  /** The usable headers that overlap any of these sorted spans, in order, a page at a time. */
  async *headersOver(spans: readonly Span[]): AsyncGenerator<ChunkHeader[]> {
    let at = 0;
    let end = -1;
    const isWide = (spans.at(-1)?.to ?? 0) - (spans[0]?.from ?? 0) > CHROMOSOME_SPAN;
    const first = HEADERS_PER_READ[isWide ? 'firstOfSeveralChromosomes' : 'first'];
    for (let limit = first; at < spans.length; limit = Math.min(limit * 8, HEADERS_PER_READ.most)) {
      const from = Math.max(end + 1, (spans[at] as Span).from);
      const page = await findAll(this.#collections.copyHeaders, { _id: { $gte: from } }, { sort: { _id: 1 }, limit });
      yield page.filter((header) => {
        // A rebuild between two reads can bring a chunk that overlaps the one before.
        const isUsable = header.layout === LAYOUT && header.from > end && (spans[at]?.from ?? Infinity) <= header._id;
        end = header._id;
        while ((spans[at]?.to ?? Infinity) < header.from) at++;
        const overlaps = (spans[at]?.from ?? Infinity) <= end;
        while ((spans[at]?.to ?? Infinity) <= end) at++;
        return isUsable && overlaps;
      });
      if (page.length < limit) return;
    }
  }

  async headersIn(span: Span): Promise<ChunkHeader[]> {
    const headers: ChunkHeader[] = [];
    for await (const page of this.headersOver([span])) headers.push(...page);
    return headers;
  }

  /** Adds these columns to the chunks, with one command. */
  async fetch(
    chunks: readonly Chunk[],
    columns: readonly ColumnHead[],
    { signal, keeps }: FetchOptions = {},
  ): Promise<void> {
    const wanted = new Map<string, [Chunk, string]>();
    const distinct = storedColumns(columns);
    for (const chunk of chunks)
      for (const column of distinct) {
        if (chunk.fetched.has(column.key)) continue;
        const id = holdsColumn(chunk.header, column) ? columnId(column.key, chunk.header) : undefined;
        const kept = id && keeps ? this.#kept.get(id) : undefined;
        if (id && !kept) wanted.set(id, [chunk, column.key]);
        else chunk.fetched.set(column.key, kept);
      }
    if (wanted.size === 0) return;
    for (const { _id, bytes } of await findAll(
      this.#collections.copyColumns,
      { _id: { $in: [...wanted.keys()] } },
      { signal },
    )) {
      const [chunk, key] = wanted.get(_id) as [Chunk, string];
      chunk.fetched.set(key, bytes);
      wanted.delete(_id);
      // A copy, since the bytes would keep their whole reply.
      if (keeps && bytes.length <= KEPT_BYTES.each) this.#kept.set(_id, Buffer.from(bytes));
    }
    for (const [chunk] of wanted.values()) chunk.isGone = true;
  }
}
