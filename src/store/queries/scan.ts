// Scans continue by key instead of holding a cursor, so a slow download costs MongoDB nothing and survives a failover.
// Each step of a scan waits for a turn of the event loop of its own, and a sort goes only as far as it is read, so
// neither holds lookups up for long.
//
// A scan reads the filter's columns first, and the result's only for chunks in which a row passes.

import { prefetch } from '../../concurrency/prefetch.ts';
import { ownTurn } from '../../concurrency/turns.ts';
import type { Column } from '../../fields/columns/column.ts';
import {
  batchOfFew,
  batchOfRecords,
  type ColumnBatch,
  everyRow,
  type Rows,
} from '../../fields/columns/column-batch.ts';
import { dependsOnGene, seenInGenes } from '../../fields/columns/in-genes.ts';
import { COORDINATE, GENE_VIEWS } from '../../fields/columns/row-columns.ts';
import { inGravestOf, type ViewChoice } from '../../fields/gene-views.ts';
import { allOf, OUTCOME, type RowTest, rowsReaching } from '../../filter/row-test.ts';
import { inGroups } from '../../in-groups.ts';
import { firstWhere } from '../../variant/binary-search.ts';
import { intersectSpans, type Span, WHOLE_GENOME } from '../../variant/coordinates.ts';
import type { ChunkHeader } from '../copy/layout.ts';
import { Chunk, type CopyReader } from '../copy/reader.ts';
import { keyRange } from '../documents/keys.ts';
import { Selection } from '../documents/selection.ts';
import type { RecordReader } from './record-reader.ts';
import { listQuery, type ScopeQuery } from './scope.ts';
import type { SetPart } from './set-parts.ts';

export interface Readers {
  readonly records: RecordReader;
  readonly copy: CopyReader;
}

/** Where a set lies, and which of the variants there belong to it. */
export interface ScannedSet {
  /** In list order, and without overlaps. */
  readonly parts: readonly SetPart[];
  readonly holds: RowTest;
  /** The keys of its genes. A variant is seen as it is in the gravest of those that it belongs to. */
  readonly genes?: ReadonlySet<string> | undefined;
}

/** A page shows few of the rows that it counts. Rows that it does not want may be given without the request's columns. */
export interface Demand {
  /** What `wants` reads. They must be among the request's columns. */
  readonly columns: readonly Column[];
  wants(rows: Rows): boolean;
}

export interface ScanRequest {
  readonly columns: readonly Column[];
  /** Only the rows that pass it are given. */
  readonly test?: RowTest | undefined;
  readonly demand?: Demand | undefined;
  readonly signal?: AbortSignal | undefined;
}

/** These bound the memory of a read, and how long its work holds other requests up. */
const PER_READ = { chunks: 32, columns: 256, cells: 100_000, documents: 4_000 };
const READS_AHEAD = 2;

/** The rows of one chunk that pass, or nothing if its variants have to be read from their documents. */
interface ChunkResult {
  readonly header: ChunkHeader;
  readonly pieces: Rows[] | undefined;
}

/** How many of the rows lie before a coordinate. */
function countBefore({ batch, rows }: Rows, coordinate: number): number {
  if (rows.length === 0) return 0;
  const coordinates = batch.numbers(COORDINATE);
  return firstWhere(rows.length, (at) => (coordinates[rows[at] as number] as number) >= coordinate);
}

function between(all: Rows, from: number, to: number): Rows {
  return { batch: all.batch, rows: all.rows.subarray(countBefore(all, from), countBefore(all, to + 1)) };
}

/** A chunk's rows in list order, with those at its stale coordinates taken from the documents instead. */
function patched({ from, _id: to, stale = [] }: ChunkHeader, copied: Rows, fresh: readonly Rows[]): Rows[] {
  if (stale.length === 0) return [copied];
  return [...stale, to + 1].flatMap((coordinate, at) => [
    between(copied, (stale[at - 1] ?? from - 1) + 1, coordinate - 1),
    ...(coordinate <= to ? fresh.map((rows) => between(rows, coordinate, coordinate)) : []),
  ]);
}

class Scan {
  readonly #readers: Readers;
  readonly #parts: readonly SetPart[];
  readonly #request: ScanRequest;
  /** The request's test, for variants that may lie outside the set. */
  readonly #memberTest: RowTest;
  readonly #choice: ViewChoice | undefined;

  constructor(readers: Readers, { parts, holds, genes }: ScannedSet, request: ScanRequest) {
    this.#readers = readers;
    this.#parts = parts;
    this.#request = request;
    this.#choice = genes?.size ? inGravestOf(genes) : undefined;
    this.#memberTest = allOf(request.test ? [holds, request.test] : [holds]);
  }

  async *rows(): AsyncGenerator<Rows> {
    let next = 0;
    for await (const results of prefetch(this.#groups(), (group) => this.#read(group), READS_AHEAD)) {
      for (const { header, pieces } of results) {
        if (!pieces) continue;
        if (next < header.from) yield* this.#fromDocuments({ from: next, to: header.from - 1 });
        for (const piece of pieces) if (piece.rows.length > 0) yield piece;
        next = header._id + 1;
      }
    }
    yield* this.#fromDocuments({ from: next, to: WHOLE_GENOME.to });
  }

  #passing(stored: ColumnBatch, test: RowTest | undefined): Rows {
    const batch = this.#choice ? seenInGenes(stored, () => this.#choice) : stored;
    if (!test) return everyRow(batch);
    const passing = { batch, rows: rowsReaching(test.outcomes(batch), OUTCOME.pass) };
    const few = batchOfFew(passing);
    return few ? everyRow(few) : passing;
  }

  #withViews(columns: readonly Column[]): readonly Column[] {
    return this.#choice && columns.some(dependsOnGene) ? [...columns, GENE_VIEWS] : columns;
  }

  async *#groups(): AsyncGenerator<ChunkHeader[]> {
    const { columns, test } = this.#request;
    const width = columns.length + (test?.columns.length ?? 0);
    const size = Math.min(PER_READ.chunks, Math.ceil(PER_READ.columns / Math.max(1, width)));
    for await (const page of this.#readers.copy.headersOver(this.#parts.map(({ scope }) => scope)))
      yield* inGroups(page, size);
  }

  /** The columns of the result are fetched only for the chunks in which some row passes. */
  async #read(headers: readonly ChunkHeader[]): Promise<ChunkResult[]> {
    const { copy } = this.#readers;
    const { columns, demand, signal } = this.#request;
    const chunks = headers.map((header) => new Chunk(header));
    const tests = headers.map((header) => this.#testWithin({ from: header.from, to: header._id }));
    const stale = headers.flatMap((header) => header.stale ?? []);
    const tested = this.#withViews([...new Set(tests), demand].flatMap((test) => test?.columns ?? []));
    const [fresh] = await Promise.all([
      this.#atCoordinates(stale),
      copy.fetch(chunks, stale.length > 0 ? [...tested, COORDINATE] : tested, { signal, keeps: true }),
    ]);
    await ownTurn();
    const passed = chunks.map(({ batch, isGone }, at) => (isGone ? undefined : this.#passing(batch, tests[at])));
    const isWanted = (rows: Rows | undefined): boolean => Boolean(rows?.rows.length && (demand?.wants(rows) ?? true));
    await copy.fetch(
      chunks.filter((_, at) => isWanted(passed[at])),
      this.#withViews(columns),
      { signal, keeps: demand !== undefined },
    );
    await ownTurn();
    return chunks.map(({ header, isGone }, at) => ({
      header,
      pieces: isGone ? undefined : patched(header, passed[at] as Rows, fresh),
    }));
  }

  #firstPartReaching(coordinate: number): number {
    return firstWhere(this.#parts.length, (at) => (this.#parts[at] as SetPart).scope.to >= coordinate);
  }

  /** Where the set has every variant, membership needs no test. */
  #testWithin({ from, to }: Span): RowTest | undefined {
    const { scope, isMixed } = this.#parts[this.#firstPartReaching(from)] as SetPart;
    const hasAll = !isMixed && scope.gene === undefined && scope.from <= from && scope.to >= to;
    return hasAll ? this.#request.test : this.#memberTest;
  }

  async #atCoordinates(coordinates: readonly number[]): Promise<Rows[]> {
    const all: Rows[] = [];
    if (coordinates.length === 0) return all;
    const filter = { $or: coordinates.map((at) => ({ _id: keyRange({ from: at, to: at }) })) };
    for await (const rows of this.#documents({ ...listQuery(WHOLE_GENOME), filter }, this.#memberTest)) all.push(rows);
    return all;
  }

  async *#fromDocuments(span: Span): AsyncGenerator<Rows> {
    for (let at = this.#firstPartReaching(span.from); (this.#parts[at]?.scope.from ?? Infinity) <= span.to; at++) {
      const { scope, isMixed } = this.#parts[at] as SetPart;
      const query = listQuery({ ...scope, ...intersectSpans(scope, span) });
      yield* this.#documents(query, isMixed ? this.#memberTest : this.#request.test);
    }
  }

  async *#documents(query: ScopeQuery, test: RowTest | undefined): AsyncGenerator<Rows> {
    const columns = this.#withViews([COORDINATE, ...this.#request.columns, ...(test?.columns ?? [])]);
    const limit = Math.min(PER_READ.documents, Math.ceil(PER_READ.cells / columns.length));
    for await (const records of this.#readers.records.scan(query, Selection.of(columns), limit, this.#request.signal)) {
      await ownTurn();
      const passed = this.#passing(batchOfRecords(records, columns), test);
      if (passed.rows.length > 0) yield passed;
    }
  }
}

/**
 * The one scan under every count, page, summary, histogram and download that stored counts cannot answer. It gives a
 * set's variants in list order: from the column copy where that has them, and else from the documents.
 */
export function scan(readers: Readers, set: ScannedSet, request: ScanRequest): AsyncGenerator<Rows> {
  return new Scan(readers, set, request).rows();
}
