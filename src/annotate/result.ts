import { prefetch } from '../concurrency/prefetch.ts';
import type { ColumnHead } from '../fields/columns/column.ts';
import { type ColumnBatch, type Rows, vectorOf } from '../fields/columns/column-batch.ts';
import { MOST_ROWS } from '../fields/columns/vector.ts';
import type { Value } from '../fields/fields.ts';
import { peek } from '../formats/input/peek.ts';
import { outputFormat } from '../formats/output/output-formats.ts';
import type { Output } from '../formats/output/table-writers.ts';
import { inGroups } from '../in-groups.ts';
import type { Annotator } from './annotator.ts';
import { effectAlleleOf } from './effect-allele.ts';
import type { Answered } from './lines.ts';
import type { Query } from './query.ts';
import type { KeptColumns } from './readers/table-queries.ts';
import type { Row } from './row.ts';
import { inSteps, QUERIES_PER_STEP, STEPS_AHEAD } from './steps.ts';

/** A column that tells of the query, and not of its variant. */
interface RowColumn extends ColumnHead {
  readonly read: (row: Row) => Value;
}

function rowColumn(name: string, read: RowColumn['read'], type: ColumnHead['type'] = 'text'): RowColumn {
  return { key: `result ${name}`, name, type, description: '', read };
}

const OUR_COLUMNS = [
  rowColumn('line', ({ query }) => query.line, 'integer'),
  rowColumn('input', ({ query }) => query.input),
  rowColumn('status', ({ status }) => status),
  rowColumn('note', ({ note }) => note),
];

/** The columns of the user's table. The last takes the cells that a row has too many, so that none is lost. */
function theirColumns(names: readonly string[]): RowColumn[] {
  return names.map((name, index) => {
    const end = index + 1 < names.length ? index + 1 : undefined;
    return {
      ...rowColumn(name, ({ query }) => query.kept?.cells.slice(index, end).join(' ') ?? ''),
      key: `cell ${index}`,
    };
  });
}

interface TableOptions {
  readonly queriesPerStep?: number;
  /** The table's own columns, which are known once its first row has been read. */
  readonly keptColumns?: () => KeptColumns | undefined;
  /** Is shown every row, with its values at the same index. */
  readonly onRows?: (rows: readonly Row[], batch: ColumnBatch) => void;
}

/** A result as a table, piece by piece. `onProgress` is told how many queries are done. */
export async function* resultText(
  annotator: Annotator,
  format: string,
  groups: AsyncIterable<Query[]> | Query[][],
  onProgress: (done: number) => void,
  { keptColumns, onRows, queriesPerStep = QUERIES_PER_STEP.server }: TableOptions = {},
): Output {
  const answer = async (step: Query[]): Promise<[number, Row[]]> => [step.length, await annotator.answer(step)];
  const steps = inSteps(groups, queriesPerStep, annotator.resolver.finder);
  // It waits for the first row, so that a file which is refused outright leaves no output.
  const answers = await peek(prefetch(steps, answer, STEPS_AHEAD), 1, () => 1);
  const { names = [], hasEffectAllele } = keptColumns?.() ?? {};
  const unique = <Each extends ColumnHead>(column: Each): Each =>
    names.includes(column.name) ? unique({ ...column, name: `vargate_${column.name}` }) : column;
  const ours = [...OUR_COLUMNS, ...(hasEffectAllele ? [rowColumn('effect_allele_is', effectAlleleOf)] : [])];
  const leading = [...theirColumns(names), ...ours.map(unique)];

  async function* answered(): AsyncGenerator<Answered> {
    let done = 0;
    for await (const [queries, all] of answers.all) {
      // An rsID has a row for each of its variants, so a step may fill several batches.
      for (const rows of inGroups(all, MOST_ROWS)) yield { rows, batch: annotator.batchOf(rows) };
      done += queries;
      onProgress(done);
    }
  }
  async function* batches(): AsyncGenerator<Rows> {
    for await (const [{ rows }, kept] of annotator.lines.kept(answered())) {
      onRows?.(rows, kept.batch);
      const vectors = leading.map((column) => [column.key, vectorOf(column, rows.map(column.read))] as const);
      yield { ...kept, batch: kept.batch.with(new Map(vectors)) };
    }
  }
  yield* outputFormat(format).write([...leading, ...annotator.columns.map(unique)], batches(), {
    provenance: annotator.provenance,
  });
}
