import { scanSemaphore } from '../../concurrency/semaphores.ts';
import { ownTurn } from '../../concurrency/turns.ts';
import { formatCount, UserError } from '../../errors.ts';
import type { Column } from '../../fields/columns/column.ts';
import { batchOfRecords, everyRow, type Rows } from '../../fields/columns/column-batch.ts';
import { rowsPerGene } from '../../fields/columns/in-genes.ts';
import { COORDINATE, COUNTED, GENE_VIEWS, VARIANT_COLUMNS } from '../../fields/columns/row-columns.ts';
import { inGravestOf } from '../../fields/gene-views.ts';
import { MAX_VARIANTS } from '../../fields/limits.ts';
import type { Summary } from '../../fields/summary.ts';
import type { Filter } from '../../filter/filter.ts';
import { inSpans, ofKind } from '../../filter/membership.ts';
import { allOf, OUTCOME, type RowTest, rowsReaching } from '../../filter/row-test.ts';
import { firstWhere } from '../../variant/binary-search.ts';
import { coordinateOf, intersectSpans, regionOfSpan, type Span, spanOfRegion } from '../../variant/coordinates.ts';
import { hullsOf } from '../../variant/region.ts';
import type { Kind, Variant } from '../../variant/variant.ts';
import { addRows, summaryOfTally, type Tally, totalOf } from '../counts/tally.ts';
import { tallyOf } from '../counts/tree.ts';
import type { VariantRecord } from '../documents/codec.ts';
import { keyOf } from '../documents/keys.ts';
import { recordInGene } from '../documents/record-in-gene.ts';
import { Selection } from '../documents/selection.ts';
import { type Bar, Histogram } from './histogram.ts';
import { Ranking } from './ranking.ts';
import { type Demand, type Readers, type ScannedSet, scan } from './scan.ts';
import { listQuery } from './scope.ts';
import { type CountedPart, type SetPart, withCounts } from './set-parts.ts';
import { keysIn, type SortKey, sortedColumns } from './sort-values.ts';

/** Which of a set's variants are meant, and in which order. */
export interface Criteria {
  readonly kind?: Kind | undefined;
  readonly filter?: Filter | undefined;
  readonly sort?: readonly SortKey[] | undefined;
  /** Stops the reading. */
  readonly signal?: AbortSignal | undefined;
}

export interface PageRequest extends Criteria {
  readonly offset: number;
  /** Continue after this variant. */
  readonly after?: Variant | undefined;
  readonly limit: number;
  readonly selection: Selection;
  /** Have a scan go on to the end, and count. */
  readonly counts?: boolean;
}

export interface Page {
  readonly records: VariantRecord[];
  readonly hasMore: boolean;
  /** Known only if it came for free. */
  readonly count?: number | undefined;
}

const RECORDS_PER_READ = 500;

function requireSortable(rows: number): void {
  if (rows > MAX_VARIANTS.sorted)
    throw new UserError(
      'too_costly',
      `a sort reaches ${formatCount(MAX_VARIANTS.sorted)} variants deep; ask for fewer, or go on with a cursor`,
    );
}

const tallyOfParts = (parts: readonly CountedPart[]): Tally => tallyOf(parts.flatMap(({ pieces }) => pieces));

/** The variants of a gene, a region, a panel or the store. It remembers the counts it has read, so it serves one request. */
export class VariantSet {
  readonly #readers: Readers;
  readonly #set: ScannedSet;
  readonly #tallies = new Map<string, Promise<Tally>>();
  #countedParts: Promise<CountedPart[]> | undefined;

  constructor(readers: Readers, set: ScannedSet) {
    this.#readers = readers;
    this.#set = set;
  }

  async count(criteria: Criteria = {}): Promise<number> {
    return totalOf(await this.#tally(criteria), criteria.kind);
  }

  /** Whether any variant passes. It has no limit, and stops at the first. */
  async has(test: RowTest): Promise<boolean> {
    for await (const _rows of scan(this.#readers, this.#set, { columns: [], test })) return true;
    return false;
  }

  async summary(criteria: Criteria = {}): Promise<Summary> {
    return summaryOfTally(await this.#tally(criteria), criteria.kind);
  }

  /** `barsOver` is told from where to where the set has variants on each chromosome. */
  async histogram(criteria: Criteria, barsOver: (extents: readonly Span[]) => readonly Span[]): Promise<Bar[]> {
    const all = await this.#counted();
    const extents = all.flatMap(({ part, tree }) => tree.extents.map((it) => intersectSpans(it, part.scope)));
    const hulls = hullsOf(extents.filter(({ from, to }) => from <= to).map(regionOfSpan)).map(spanOfRegion);
    const histogram = new Histogram(barsOver(hulls));
    const { stored, scanned } = await this.#waysToCount(criteria.filter);
    const pieces = await Promise.all(stored.map(({ part, tree }) => tree.cover(part.scope, histogram.cuts)));
    for (const piece of pieces.flat()) histogram.addPiece(piece);
    for await (const rows of this.#boundedScan(scanned, criteria, [COORDINATE, COUNTED])) histogram.addRows(rows);
    return histogram.bars;
  }

  page(request: PageRequest): Promise<Page> {
    if (request.sort?.length) return this.#sortedPage(request, request.sort);
    const needsScan = request.filter || this.#set.parts.some(({ isMixed }) => isMixed);
    return needsScan ? this.#scannedPage(request) : this.#plainPage(request);
  }

  /** All of the chosen variants in order, however many. A sort holds only their keys and sort values in memory. */
  async *rows(criteria: Criteria, columns: readonly Column[]): AsyncGenerator<Rows> {
    const { sort, signal } = criteria;
    if (!sort?.length) return yield* this.#scan(this.#set, criteria, columns);
    const ranking = new Ranking(sort);
    for await (const rows of this.#scan(this.#set, criteria, sortedColumns(sort))) {
      ranking.offer(rows);
      requireSortable(ranking.offered);
    }
    for (const keys of ranking.inGroups(RECORDS_PER_READ)) {
      const records = await this.#fetch(keys, Selection.of(columns), signal);
      if (records.length < keys.length) throw new UserError('refused', 'variants were removed during the download');
      await ownTurn();
      yield everyRow(batchOfRecords(records, columns));
    }
  }

  /** A row for each of a variant's genes, or for each of those that the set has. The filter tests each row by itself. */
  async *rowsPerGene({ kind, filter, signal }: Criteria, columns: readonly Column[]): AsyncGenerator<Rows> {
    const read = [...columns, ...(filter?.columns ?? []), GENE_VIEWS];
    for await (const variants of this.#scan({ ...this.#set, genes: undefined }, { kind, signal }, read))
      for (const { batch, rows } of rowsPerGene(variants, this.#set.genes))
        yield { batch, rows: filter ? rowsReaching(filter.outcomes(batch), OUTCOME.pass) : rows };
  }

  /** The records of a small set, a page at a time. */
  async *records({ kind, signal }: Criteria, selection: Selection): AsyncGenerator<VariantRecord[]> {
    for (let page: Page | undefined; page?.hasMore ?? true; ) {
      const after = page?.records.at(-1)?.variant;
      page = await this.page({ kind, signal, selection, after, offset: 0, limit: RECORDS_PER_READ });
      yield page.records;
    }
  }

  async #plainPage({ kind, offset, after, limit, selection, signal }: PageRequest): Promise<Page> {
    const { parts } = this.#set;
    const records: VariantRecord[] = [];
    // The first page of a single part needs no counts.
    const all = offset > 0 || parts.length > 1 ? await this.#counted() : undefined;
    let toSkip = offset;
    for (const [index, { scope }] of parts.entries()) {
      if (records.length > limit) break;
      const counted = all?.[index];
      const size = counted ? totalOf(tallyOf(counted.pieces), kind) : Number.POSITIVE_INFINITY;
      const skip = toSkip;
      toSkip = Math.max(0, skip - size);
      if (skip >= size || (after && coordinateOf(after) > scope.to)) continue;
      const start = skip > 0 ? await counted?.tree.seek(counted.pieces, kind, skip) : { from: scope.from, skip };
      if (!start || start.from > scope.to) continue;
      const query = listQuery({ ...scope, from: start.from, kind }, after && keyOf(after));
      const options = { skip: start.skip, limit: limit + 1 - records.length, signal };
      records.push(...this.#inGenes(await this.#readers.records.read(query, this.#withViews(selection), options)));
    }
    return { records: records.slice(0, limit), hasMore: records.length > limit };
  }

  async #scannedPage(request: PageRequest): Promise<Page> {
    const { offset, after, limit, selection, counts, signal } = request;
    const cursor = after && keyOf(after);
    const keys: string[] = [];
    let count = 0;
    let toSkip = offset;
    const demand = { columns: [], wants: () => keys.length <= limit };
    for await (const { batch, rows } of this.#boundedScan(await this.#counted(), request, VARIANT_COLUMNS, demand)) {
      count += rows.length;
      if (keys.length > limit) continue;
      const keyAt = keysIn(batch);
      const passed = cursor ? firstWhere(rows.length, (at) => keyAt(rows[at] as number) > cursor) : 0;
      const first = passed + toSkip;
      toSkip = Math.max(0, first - rows.length);
      for (const row of rows.subarray(first, first + limit + 1 - keys.length)) keys.push(keyAt(row));
      if (!counts && keys.length > limit) break;
    }
    const records = await this.#fetch(keys.slice(0, limit), selection, signal);
    return { records, hasMore: keys.length > limit, count: counts ? count : undefined };
  }

  async #sortedPage(request: PageRequest, sort: readonly SortKey[]): Promise<Page> {
    const { offset, after, limit, selection, counts, signal } = request;
    const columns = sortedColumns(sort);
    const cursor = after && (await this.#fetch([keyOf(after)], Selection.of(columns), signal));
    if (cursor?.length === 0)
      throw new UserError('invalid_parameter', 'cursor: under a sort it must be a variant that the store holds');
    const ranking = new Ranking(sort, offset + limit, cursor && batchOfRecords(cursor, columns));
    let count = 0;
    for await (const rows of this.#boundedScan(await this.#counted(), request, columns, ranking)) {
      count += rows.rows.length;
      ranking.offer(rows);
      requireSortable(Math.min(offset, ranking.offered));
    }
    const [keys = []] = ranking.inGroups(limit, offset);
    const records = await this.#fetch(keys, selection, signal);
    return { records, hasMore: ranking.offered > offset + limit, count: counts ? count : undefined };
  }

  async #fetch(keys: readonly string[], selection: Selection, signal?: AbortSignal): Promise<VariantRecord[]> {
    const byKey = await this.#readers.records.byKeys(keys, this.#withViews(selection), signal);
    return this.#inGenes(keys.flatMap((key) => byKey.get(key) ?? []));
  }

  #withViews(selection: Selection): Selection {
    return this.#set.genes?.size ? selection.with(Selection.GENE_VIEWS) : selection;
  }

  #inGenes(records: Iterable<VariantRecord>): VariantRecord[] {
    const choice = this.#set.genes?.size ? inGravestOf(this.#set.genes) : undefined;
    return Array.from(records, (record) => (choice ? recordInGene(record, choice) : record));
  }

  #counted(): Promise<CountedPart[]> {
    this.#countedParts ??= Promise.all(this.#set.parts.map(withCounts));
    return this.#countedParts;
  }

  /** The parts that stored counts answer for, and those whose variants have to be read. */
  async #waysToCount(filter: Filter | undefined): Promise<Record<'stored' | 'scanned', CountedPart[]>> {
    const all = await this.#counted();
    if (filter) return { stored: [], scanned: all };
    return { stored: all.filter(({ part }) => !part.isMixed), scanned: all.filter(({ part }) => part.isMixed) };
  }

  #scan(
    set: ScannedSet,
    { kind, filter, signal }: Criteria,
    columns: readonly Column[],
    demand?: Demand,
  ): AsyncGenerator<Rows> {
    const tests = [filter, kind && ofKind(kind)].filter((test) => test !== undefined);
    return scan(this.#readers, set, { columns, demand, signal, test: tests.length > 0 ? allOf(tests) : undefined });
  }

  /** The set, as far as it lies in some of its parts. */
  #within(parts: readonly SetPart[]): ScannedSet {
    if (parts.length === this.#set.parts.length) return this.#set;
    return { ...this.#set, parts, holds: allOf([this.#set.holds, inSpans(parts.map(({ scope }) => scope))]) };
  }

  /** A scan for an answer that a client waits for as a whole. It has a limit, and takes turns with others. */
  async *#boundedScan(
    counted: readonly CountedPart[],
    criteria: Criteria,
    columns: readonly Column[],
    demand?: Demand,
  ): AsyncGenerator<Rows> {
    const size = totalOf(tallyOfParts(counted), criteria.kind);
    if (size === 0) return;
    if (size > MAX_VARIANTS.scanned)
      throw new UserError(
        'too_costly',
        `this would scan ${formatCount(size)} variants, and the limit is ${formatCount(MAX_VARIANTS.scanned)}; ask for a smaller region, or download it`,
      );
    const semaphore = scanSemaphore(size);
    await semaphore.acquire(criteria.signal);
    try {
      yield* this.#scan(this.#within(counted.map(({ part }) => part)), criteria, columns, demand);
    } finally {
      semaphore.release();
    }
  }

  /** It holds both kinds, so that one scan answers for each. */
  #tally({ filter, signal }: Criteria): Promise<Tally> {
    const count = async (): Promise<Tally> => {
      const { stored, scanned } = await this.#waysToCount(filter);
      const tally = tallyOfParts(stored);
      for await (const rows of this.#boundedScan(scanned, { filter, signal }, [COUNTED])) addRows(tally, rows);
      return tally;
    };
    const tally = this.#tallies.get(filter?.id ?? '') ?? count();
    this.#tallies.set(filter?.id ?? '', tally);
    return tally;
  }
}
