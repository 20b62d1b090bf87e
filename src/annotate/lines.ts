import { Coverage } from '../coverage/coverage.ts';
import type { Column, ColumnContext, ColumnHead } from '../fields/columns/column.ts';
import { type ColumnBatch, everyRow, type Rows } from '../fields/columns/column-batch.ts';
import { notLoadedColumn } from '../fields/columns/coverage-columns.ts';
import { dependsOnGene, gathered, rowsPerGene, seenInGenes } from '../fields/columns/in-genes.ts';
import { GENE_VIEWS } from '../fields/columns/row-columns.ts';
import { NO_TEXT } from '../fields/columns/vector.ts';
import { inGravestOf, type ViewChoice } from '../fields/gene-views.ts';
import type { GeneIndex } from '../genome/gene-index.ts';
import { geneKey } from '../genome/genes.ts';
import { type Choice, ResultFilter } from './filter.ts';
import type { Row } from './row.ts';
import { withCalls } from './samples/call-columns.ts';
import { FamilyFilter, type Findings } from './samples/family-filter.ts';
import {
  everyGeneIn,
  GENE_COLUMNS,
  type GeneRows,
  genesThatPass,
  hasConsequences,
  passingGenes,
} from './samples/passing-genes.ts';
import type { Samples } from './samples/samples.ts';
import { countNotLoaded, MOST_REASONS, type Tally } from './tally.ts';
import { VERDICT_NAMES, type VerdictName, type Verdicts } from './verdicts.ts';

/** A file of up to this size waits whole for partners, so that it need not be sorted. */
const HELD_IN_ANY_ORDER = { rows: 10_000, steps: 32 };

/** Some answered rows, and their values. */
export interface Answered {
  readonly rows: readonly Row[];
  readonly batch: ColumnBatch;
  /** Where the rows of each line end. Those of a VCF's line stay together if any is kept. Without this, each row is a line. */
  readonly ends?: readonly number[];
}

interface Judged<Step> {
  readonly step: Step;
  readonly verdicts: Verdicts | undefined;
  readonly findings: Findings | undefined;
}

interface Settings {
  /** The result's columns. */
  readonly written: readonly ColumnHead[];
  readonly choice: Choice | undefined;
  readonly samples: Samples | undefined;
  readonly perGene: boolean | undefined;
  /** A VCF names no transcript, so its variants' other genes need not be read for that. */
  readonly isVcf: boolean | undefined;
  /** Needed only for a family's alleles that have no consequence to show their genes. */
  readonly geneIndex: () => Promise<GeneIndex>;
}

/** The last stage: it shows each row in the right gene, and decides which lines are written. */
export class ResultLines {
  /** What it reads of the store. */
  readonly columns: readonly Column[];
  readonly notLoaded: Column;
  readonly #settings: Settings;
  readonly #tally: Tally;
  readonly #coverage: Coverage;
  /** The keys of the genes that the result is restricted to. */
  readonly #genes: ReadonlySet<string>;
  readonly #filter: ResultFilter | undefined;
  readonly #families: FamilyFilter | undefined;
  /** Whether it looks for compound heterozygotes. */
  readonly #pairs: boolean;
  #index: GeneIndex | undefined;

  constructor(context: ColumnContext, settings: Settings, tally: Tally) {
    const { choice, samples, isVcf, perGene } = settings;
    this.#pairs = Boolean(samples?.families.length);
    this.#settings = settings;
    this.#tally = tally;
    this.#coverage = Coverage.of(context);
    this.notLoaded = notLoadedColumn(context);
    this.#genes = choice?.panel?.geneKeys ?? new Set();
    this.#filter = choice && new ResultFilter(choice, this.#coverage);
    this.#families = samples?.areChosen ? new FamilyFilter(samples, settings.written) : undefined;
    const pairsByView = this.#pairs && choice?.filter?.columns.some(dependsOnGene);
    const needsViews = !isVcf || perGene || pairsByView || this.#genes.size > 0;
    this.columns = [
      this.notLoaded,
      ...(needsViews ? [GENE_VIEWS] : []),
      ...(this.#filter?.columns ?? []),
      ...(this.#pairs ? GENE_COLUMNS : []),
    ];
  }

  get keepsAll(): boolean {
    return !this.#filter;
  }

  /** Whether it leaves a row out whatever its values are, and counts it alike. */
  needsNoValues(row: Row): boolean {
    return row.isConfirmed && !this.#settings.perGene && (this.#families?.rulesOutLineOf(row) ?? false);
  }

  /** Gives each step with the indexes of its lines that are kept. A step waits while a later one may hold a partner for it. */
  async *kept<Step extends Answered>(steps: AsyncIterable<Step>): AsyncGenerator<[Step, Rows]> {
    const held: Judged<Step>[] = [];
    const read = { rows: 0, steps: 0 };
    const mustWait = ({ findings }: Judged<Step>): boolean => {
      const isLarge = read.rows > HELD_IN_ANY_ORDER.rows || read.steps > HELD_IN_ANY_ORDER.steps;
      return findings !== undefined && (this.#families as FamilyFilter).mayChange(findings, isLarge);
    };
    for await (const step of steps) {
      read.rows += step.rows.length;
      read.steps++;
      if (this.#pairs) await this.#readyToHold(step);
      held.push(...this.#judged(step));
      while (held[0] && !mustWait(held[0])) yield this.#finished(held.shift() as Judged<Step>);
    }
    for (const judged of held) yield this.#finished(judged);
  }

  /** A row that waits keeps only its batch, and not the record that its values came from. */
  async #readyToHold({ rows, batch }: Answered): Promise<void> {
    for (const [at, row] of rows.entries()) row.answer &&= { batch, row: at };
    if (!rows.every((row) => hasConsequences(row, this.#coverage))) this.#index ??= await this.#settings.geneIndex();
  }

  *#judged<Step extends Answered>(step: Step): Generator<Judged<Step>> {
    const own = this.#settings.samples ? withCalls(step.batch, step.rows) : step.batch;
    if (!this.#settings.perGene) {
      const inEachGene = (rows: readonly number[]): Iterable<GeneRows> =>
        rowsPerGene({ batch: own, rows: Uint16Array.from(rows) }, this.#genes);
      return yield this.#judge({ ...step, batch: this.#inChosenGenes(own, step.rows) }, inEachGene);
    }
    for (const { batch, origins } of rowsPerGene(everyRow(own), this.#genes)) {
      const rows = origins.map((at) => step.rows[at] as Row);
      yield this.#judge({ ...step, rows, batch }, (some) => [{ batch: gathered(batch, some), origins: some }]);
    }
  }

  #inChosenGenes(batch: ColumnBatch, rows: readonly Row[]): ColumnBatch {
    if (!this.columns.includes(GENE_VIEWS)) return batch;
    const inGenes = inGravestOf(this.#genes);
    return seenInGenes(batch, (at): ViewChoice | undefined => {
      const { answer, choice } = rows[at] as Row;
      if (!answer || !choice) return this.#genes.size > 0 ? inGenes : undefined;
      // The transcript that a name gives is used, unless its gene is not among those asked for.
      return (stored) => {
        const named = choice(stored);
        return named && this.#genes.has(geneKey(named.gene)) ? named : (inGenes(stored) ?? named);
      };
    });
  }

  #judge<Step extends Answered>(step: Step, inEachGene: (rows: readonly number[]) => Iterable<GeneRows>): Judged<Step> {
    const { choice } = this.#settings;
    const verdicts = this.#filter?.judge(step.rows, step.batch);
    const genesOf = (wanted: readonly number[]): ((row: number) => string[]) =>
      this.columns.includes(GENE_VIEWS) ? genesThatPass(inEachGene(wanted), choice ?? {}) : everyGeneIn(step.batch);
    const surroundings = { panel: choice?.panel, coverage: this.#coverage, index: this.#index };
    const findings =
      verdicts &&
      this.#families?.judge(step.rows, verdicts, (wanted) =>
        passingGenes(step.rows, wanted, genesOf(wanted), surroundings),
      );
    return { step, verdicts, findings };
  }

  #finished<Step extends Answered>({ step, verdicts, findings }: Judged<Step>): [Step, Rows] {
    if (!verdicts) return [step, { batch: step.batch, rows: this.#keptLines(step) }];
    const ofFamilies = (findings && this.#families?.finish(findings, verdicts)) ?? [];
    const tally = this.#tally;
    for (let at = 0; at < verdicts.length; at++) tally.verdicts[VERDICT_NAMES[verdicts.of(at)] as VerdictName]++;
    for (const [, fields] of verdicts.untested())
      for (const field of fields) tally.untested.set(field, (tally.untested.get(field) ?? 0) + 1);
    const batch = step.batch.with(new Map([...ofFamilies, ...verdicts.vectors()]));
    return [step, { batch, rows: this.#keptLines(step, verdicts) }];
  }

  #keptLines({ rows, batch, ends }: Answered, verdicts?: Verdicts): Uint16Array {
    const { lines, reasons } = this.#tally;
    const { codes, size, textOf } = batch.texts(this.notLoaded);
    const kept = new Uint16Array((ends ?? rows).length);
    const rowsByCode = new Uint32Array(size);
    let count = 0;
    for (let line = 0, at = 0; line < kept.length; line++) {
      let isLineKept = !verdicts;
      for (const end = ends?.[line] ?? line + 1; at < end; at++) {
        const { query, note, answer, isOutOfScope } = rows[at] as Row;
        if (!answer && note && !isOutOfScope && lines.withReason++ < MOST_REASONS)
          reasons.push({ line: query.line, note });
        if (verdicts && !verdicts.keeps(at)) continue;
        isLineKept = true;
        (rowsByCode[codes[at] as number] as number)++;
      }
      if (isLineKept) kept[count++] = line;
    }
    for (let code = NO_TEXT + 1; code < size; code++)
      countNotLoaded(this.#tally, textOf(code), rowsByCode[code] as number);
    lines.read += kept.length;
    lines.kept += count;
    return kept.subarray(0, count);
  }
}
