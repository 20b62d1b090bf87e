import type { Column } from '../../fields/columns/column.ts';
import { BatchBuilder, ColumnBatch } from '../../fields/columns/column-batch.ts';
import { COORDINATE } from '../../fields/columns/row-columns.ts';
import { emptyVector, type VectorBuilder } from '../../fields/columns/vector.ts';
import { coordinateOf } from '../../variant/coordinates.ts';
import type { Variant } from '../../variant/variant.ts';
import type { VariantRecord } from '../documents/codec.ts';
import { type Pattern, Renamed } from './patterns.ts';

/** A variant whose values are a row of a batch. */
export interface CopiedRow {
  readonly batch: ColumnBatch;
  readonly row: number;
}

/** Answers for a variant whose values nobody will read. */
export const NO_VALUES: CopiedRow = {
  batch: new ColumnBatch(1, ({ type }) => emptyVector(type === 'text', 1)),
  row: 0,
};

/** Where a variant's values are. */
export type Found = VariantRecord | CopiedRow | Renamed;

/** A batch with a row for each item. One without an answer has only its coordinate, which tells what is loaded there. `columns` are stored ones. */
export function batchOfAnswers(
  columns: readonly Column[],
  items: readonly { readonly answer: Found | undefined; readonly variant: Variant | undefined }[],
): ColumnBatch {
  const builder = new BatchBuilder(columns, items.length);
  const copied = new Map<ColumnBatch, { from: number[]; to: number[] }>();
  const byPattern = new Map<Pattern, number[]>();
  let last: { pattern: Pattern; rows: number[] } | undefined;
  for (let at = 0; at < items.length; at++) {
    const { answer, variant } = items[at] as (typeof items)[number];
    if (answer instanceof Renamed) {
      if (last?.pattern !== answer.pattern) {
        last = { pattern: answer.pattern, rows: byPattern.get(answer.pattern) ?? [] };
        byPattern.set(last.pattern, last.rows);
      }
      last.rows.push(at);
    } else if (answer && 'batch' in answer) {
      if (!copied.has(answer.batch)) copied.set(answer.batch, { from: [], to: [] });
      const rows = copied.get(answer.batch);
      rows?.from.push(answer.row);
      rows?.to.push(at);
    } else if (answer) builder.set(at, answer);
    else if (variant) builder.vectors.get(COORDINATE.key)?.set(at, coordinateOf(variant));
  }
  const renamedAt = (at: number): Renamed => items[at]?.answer as Renamed;
  for (const column of columns) {
    const vector = builder.vectors.get(column.key) as VectorBuilder;
    for (const [pattern, rows] of byPattern) pattern.fill(column, vector, rows, renamedAt);
    for (const [batch, { from, to }] of copied) vector.copy(batch.vector(column), from, to);
  }
  return builder.build(items.length);
}
