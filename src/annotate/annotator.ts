import { CONSEQUENCES, Coverage } from '../coverage/coverage.ts';
import { formatCount, UserError } from '../errors.ts';
import { withPublicNames } from '../fields/cohort-name.ts';
import type { ColumnHead } from '../fields/columns/column.ts';
import type { ColumnBatch } from '../fields/columns/column-batch.ts';
import { CSQ } from '../formats/output/csq.ts';
import type { Provenance } from '../formats/output/provenance.ts';
import type { Genome } from '../genome/genome.ts';
import { canShiftLeft, normaliseAll, trim } from '../genome/normalise.ts';
import type { Reference } from '../genome/reference.ts';
import type { BatchOptions, BatchOutcome } from '../store/batches/job.ts';
import { sourcesOf } from '../store/dataset.ts';
import { batchOfAnswers, NO_VALUES } from '../store/finding/answers.ts';
import { BulkFinder } from '../store/finding/bulk-finder.ts';
import { assemblyOf, type Meta } from '../store/meta.ts';
import type { Store } from '../store/store.ts';
import { compareVariants, formatVariant, kindOf, type Variant } from '../variant/variant.ts';
import { chooseRows } from './choose.ts';
import { CSQ_READS } from './csq.ts';
import type { Choice } from './filter.ts';
import { ResultLines } from './lines.ts';
import { provenanceOf } from './provenance.ts';
import type { Query } from './query.ts';
import { ReferenceCheck } from './reference-check.ts';
import { Resolver } from './resolve.ts';
import { isStored, resultColumns } from './result-columns.ts';
import type { Row } from './row.ts';
import { RsidCheck } from './rsid-check.ts';
import type { Samples } from './samples/samples.ts';
import type { SifterSources } from './shortcuts/sifter.ts';
import { unpredictedWarning, warningsAbout } from './store-warnings.ts';
import { emptyTally } from './tally.ts';

export interface AnnotatorOptions extends Omit<BatchOptions, 'format'>, Partial<Pick<Provenance, 'command'>> {
  /** Gives a table a row for each of a variant's genes. */
  readonly perGene?: boolean | undefined;
  /** Whether the input is known to be a VCF. */
  readonly isVcf?: boolean;
  readonly samples?: Samples | undefined;
  /** Columns that the batches must hold, though they are not written. */
  readonly alsoReads?: readonly ColumnHead[];
}

/** What is read of the store before any query. */
interface Loaded {
  readonly meta: Meta;
  readonly reference: Reference;
}

const NO_REFERENCE_HERE = 'no reference is loaded here, so there is no consequence';

const joined = (first: string, second: string): string => (first && second ? `${first}; ${second}` : first || second);
const variantsOf = (rows: readonly Row[]): Variant[] => rows.map(({ variant }) => variant as Variant);

/** Answers the queries of one file, some thousands at a time, and keeps its tally. */
export class Annotator {
  /** The columns that are written. */
  readonly columns: readonly ColumnHead[];
  readonly provenance: Provenance;
  readonly tally = emptyTally();
  readonly resolver: Resolver;
  readonly lines: ResultLines;
  /** Present if the file's calls have to be read. */
  readonly samples: Samples | undefined;
  readonly #store: Store;
  readonly #meta: Meta;
  readonly #options: AnnotatorOptions;
  readonly #reference: Reference;
  readonly #finder: BulkFinder;
  readonly #check: ReferenceCheck;
  readonly #rsidCheck: RsidCheck;

  private constructor(store: Store, { meta, reference }: Loaded, options: AnnotatorOptions, choice?: Choice) {
    const { fields, cohortName = 'cohort', perGene, isVcf } = options;
    const columns = resultColumns(fields, meta, cohortName, choice !== undefined, options.samples);
    this.columns = withPublicNames(columns, cohortName);
    this.samples = options.samples?.columns.isUsed ? options.samples : undefined;
    this.lines = new ResultLines(
      meta,
      { written: columns, choice, samples: this.samples, perGene, isVcf, geneIndex: () => store.geneIndex() },
      this.tally,
    );
    this.provenance = provenanceOf(meta, options.command);
    const read = [
      ...columns,
      ...(options.alsoReads ?? []),
      ...this.lines.columns,
      ...(columns.includes(CSQ) ? CSQ_READS : []),
    ];
    this.#finder = new BulkFinder(store, read.filter(isStored));
    this.resolver = new Resolver(store, {
      ...options,
      storeAssembly: assemblyOf(meta),
      selection: this.#finder.selection,
    });
    this.#store = store;
    this.#meta = meta;
    // A variant that is not stored must be tested too, so a filter needs predictions whatever the output's format.
    this.#options = choice ? { ...options, predicts: true } : options;
    this.#reference = reference;
    this.#check = new ReferenceCheck(reference, options.firstPosition, this.tally.refs);
    this.#rsidCheck = new RsidCheck(store);
  }

  static async create(store: Store, options: AnnotatorOptions, choice?: Choice): Promise<Annotator> {
    const meta = await store.meta();
    const { reference } = await store.genome();
    return new Annotator(store, { meta, reference }, options, choice);
  }

  genome(): Promise<Genome> {
    return this.#store.genome();
  }

  /** At least one row for each query, in their order. Each stage works on all the rows, with a few commands. */
  async answer(queries: readonly Query[]): Promise<Row[]> {
    const candidates = await this.resolver.resolve(queries);
    const sought = candidates.filter(({ asked }) => asked);
    const [check] = await Promise.all([
      this.#check.load(sought),
      this.#find(sought.concat(sought.filter(({ swapped }) => swapped).map(({ swapped }) => swapped as Row))),
      this.#rsidCheck.compare(
        queries.filter((query) => query.rsid !== undefined && !this.resolver.needsLifting(query)),
      ),
    ]);
    const rows = chooseRows(candidates, check, Boolean(this.#options.predicts));
    await this.#predict(rows.filter(({ isPredictable, answer }) => isPredictable && !answer));
    for (const row of rows) {
      const isAsAsked = row.isConfirmed && row.answer && row.variant === row.asked && !row.isLifted;
      if (row.asked && !isAsAsked) row.note = this.#noteOn(row, row.asked);
      this.tally.rows[row.status]++;
    }
    return rows;
  }

  /** Present where a line needs nothing but its values, since there is no filter and no call to read. */
  get sifterSources(): SifterSources | undefined {
    if (!this.lines.keepsAll || this.samples) return undefined;
    const coverage = Coverage.of(this.#meta);
    const hasPatterns =
      this.#options.predicts && coverage.predicts && !coverage.sources.some(({ kind }) => kind === 'track');
    return {
      finder: this.#finder,
      predictor: hasPatterns ? this.#store.predictor : undefined,
      reference: this.#reference,
      coverage,
      notLoaded: this.lines.notLoaded,
      tally: this.tally,
    };
  }

  /** The values of answered rows. */
  batchOf(rows: readonly Row[]): ColumnBatch {
    return batchOfAnswers(this.#finder.columns, rows);
  }

  /** A store without transcripts never had consequences to give, and its variants without one are told of apart. */
  #notLoadedWarning(): string | undefined {
    const { predicts } = Coverage.of(this.#meta);
    const counts = [...this.tally.notLoaded].filter(([name]) => predicts || name !== CONSEQUENCES);
    const parts = counts.map(([name, count]) => `${name} at ${formatCount(count)}`);
    return parts.length > 0
      ? `Some sources are not loaded at variants of this result, so their blanks there mean nothing: ${parts.join(', ')}. The field not_loaded names them.`
      : undefined;
  }

  async outcome(): Promise<BatchOutcome> {
    const { withoutConsequence, ...all } = this.tally.rows;
    const warnings = [
      ...warningsAbout(this.#meta, await this.#store.meta()),
      this.#notLoadedWarning(),
      unpredictedWarning(this.#meta, this.#options.predicts ? 0 : all.not_found),
      this.#check.warning(),
      ...(this.samples?.check.warnings() ?? []),
      await this.#rsidCheck.warning(assemblyOf(this.#meta)),
      withoutConsequence > 0 &&
        !Coverage.of(this.#meta).predicts &&
        `${formatCount(withoutConsequence)} variants that are not stored have no consequence: the reference or transcripts are not loaded there.`,
    ].filter((warning) => typeof warning === 'string');
    const sources = sourcesOf(this.#meta.imports).map(({ name, releases }) =>
      releases.length > 0 ? `${name} (release${releases.length > 1 ? 's' : ''} ${releases.join(' and ')})` : name,
    );
    const { predicted, ...counts } = all;
    return { counts: this.#options.predicts ? all : counts, warnings, sources };
  }

  /** A variant that was imported before the reference may be stored unaligned, so its trimmed form is tried first. */
  async #find(rows: readonly Row[]): Promise<void> {
    for (const row of rows) row.variant = trim(row.asked as Variant);
    await this.#findAsSpelled(rows);
    const shiftable = rows.filter(({ answer, variant }) => !answer && canShiftLeft(variant as Variant));
    const aligned = await normaliseAll(variantsOf(shiftable), this.#reference);
    for (const [index, row] of shiftable.entries()) row.variant = aligned[index];
    await this.#findAsSpelled(shiftable);
  }

  async #findAsSpelled(rows: readonly Row[]): Promise<void> {
    const found = await this.#finder.find(variantsOf(rows));
    rows.forEach((row, index) => {
      row.answer = found[index];
      if (row.answer) row.status = 'found';
    });
  }

  async #predict(predictable: readonly Row[]): Promise<void> {
    const rows: Row[] = [];
    // Most lines of a cohort's VCF are not carried by the chosen samples, and a third of a trio's not by the child.
    for (const row of predictable)
      if (this.lines.needsNoValues(row)) Object.assign(row, { status: 'predicted', answer: NO_VALUES });
      else rows.push(row);
    const records =
      rows.length > 0 ? await this.#store.predictor.recordsToBatch(variantsOf(rows), this.#finder.columns) : [];
    records.forEach((record, index) => {
      const row = rows[index] as Row;
      if (record instanceof UserError) row.refuse(record);
      else {
        row.status = 'predicted';
        row.answer = record;
        if ('hasConsequence' in record && !record.hasConsequence) this.tally.rows.withoutConsequence++;
      }
    });
  }

  /** Adds how the variant was respelled, and what the reference could not tell. */
  #noteOn({ note, status, answer, variant, isLifted }: Row, asked: Variant): string {
    const shown = answer ? (variant as Variant) : asked;
    const isRespelled = shown !== asked && compareVariants(shown, asked) !== 0;
    let text = note || (isRespelled ? `normalised to ${formatVariant(shown)}` : '');
    if (!answer) text ||= this.#unalignedNote(trim(asked));
    if (status === 'predicted' && !this.#reference.covers(asked)) text = joined(text, NO_REFERENCE_HERE);
    return isLifted ? joined(`lifted to ${formatVariant(shown)}`, text) : text;
  }

  #unalignedNote(trimmed: Variant): string {
    const mayBeUnaligned =
      canShiftLeft(trimmed) || (this.#options.isLeftNormalised === false && kindOf(trimmed) === 'INDEL');
    return mayBeUnaligned && !this.#reference.covers(trimmed)
      ? 'could not be left-aligned: no reference is loaded here'
      : '';
  }
}
