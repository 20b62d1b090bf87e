import { inGroups } from '../../in-groups.ts';
import { emptyValues, FIELD, type Value, type Values } from '../fields.ts';
import { decodeViews, GENE_SLOTS, type GeneView, type ViewChoice, valuesInView, viewOf } from '../gene-views.ts';
import { flagsWithConsequence } from '../summary.ts';
import type { Annotated, Column, ColumnHead } from './column.ts';
import { ColumnBatch, everyRow, type Rows } from './column-batch.ts';
import { COUNTED, countedIn, countedText, GENE_VIEWS } from './row-columns.ts';
import { MOST_ROWS, TextVector, type Vector, VectorBuilder, valueAt } from './vector.ts';

/** Whether a column's value depends on the gene in which a variant is seen. */
export function dependsOnGene(column: ColumnHead): column is Column {
  const { reads = [] } = column as Partial<Column>;
  return column.key === COUNTED.key || (reads.length > 0 && reads.every((part) => GENE_SLOTS.includes(part as number)));
}

function valueInView(column: Column, values: Values, own: Value | undefined): Value | undefined {
  if (column.key !== COUNTED.key) return column.read({ values } as Annotated);
  const { kind, flags } = countedIn(String(own));
  return countedText(kind, flagsWithConsequence(flags, viewOf('', values).pairs));
}

function patched(column: Column, vector: Vector, patches: ReadonlyMap<number, Values>, rows: number): Vector {
  const builder = new VectorBuilder(vector instanceof TextVector, rows);
  for (let row = 0; row < rows; row++) {
    const own = valueAt(vector, row);
    const values = patches.get(row);
    const value = values ? valueInView(column, values, own) : own;
    if (value !== undefined) builder.set(row, value);
  }
  return builder.build();
}

/** The same rows, each as it is in the gene that is chosen for it. The batch needs GENE_VIEWS. */
export function seenInGenes(batch: ColumnBatch, choiceAt: (row: number) => ViewChoice | undefined): ColumnBatch {
  let patches: Map<number, Values> | undefined;
  const findPatches = (): Map<number, Values> => {
    const found = new Map<number, Values>();
    const stored = batch.vector(GENE_VIEWS);
    for (let row = 0; row < batch.length; row++) {
      const pairs = choiceAt(row)?.(valueAt(stored, row) as string | undefined)?.pairs;
      if (pairs) found.set(row, valuesInView(emptyValues(), pairs));
    }
    return found;
  };
  return new ColumnBatch(batch.length, (column) => {
    if (!dependsOnGene(column)) return batch.vector(column);
    patches ??= findPatches();
    return patches.size > 0 ? patched(column, batch.vector(column), patches, batch.length) : batch.vector(column);
  });
}

/** A batch of these rows of another, which may repeat. */
export function gathered(batch: ColumnBatch, rows: readonly number[]): ColumnBatch {
  return new ColumnBatch(rows.length, (column) => {
    const vector = batch.vector(column);
    if (!(vector instanceof TextVector)) return Float64Array.from(rows, (row) => vector[row] as number);
    return new TextVector(
      Uint16Array.from(rows, (row) => vector.codes[row] as number),
      vector.size,
      vector.textOf,
    );
  });
}

/** The views to give a row each: those of the wanted genes, or all if the variant is in none of them. */
function distinctViews(stored: Value | undefined, keys: ReadonlySet<string> | undefined): (GeneView | undefined)[] {
  if (stored === undefined) return [undefined];
  const all = decodeViews(stored);
  const wanted = all.filter(({ gene }) => keys?.has(gene.toUpperCase()));
  const views = (wanted.length > 0 ? wanted : all).map((view) =>
    // A gene whose own consequence is unknown still has its name.
    view.pairs?.length === 0 ? { ...view, pairs: [FIELD.gene.slot, view.gene] } : view,
  );
  const distinct = [...new Map(views.map((view) => [String(view.pairs), view])).values()];
  return distinct.length > 0 ? distinct : [undefined];
}

/** Gives each row once for each of its genes. `origins` are the rows that the new ones came from. */
export function* rowsPerGene(
  { batch, rows }: Rows,
  keys: ReadonlySet<string> | undefined,
): Generator<Rows & { readonly origins: readonly number[] }> {
  const stored = batch.vector(GENE_VIEWS);
  const all = [...rows].flatMap((row) => distinctViews(valueAt(stored, row), keys).map((view) => ({ row, view })));
  for (const some of inGroups(all, MOST_ROWS)) {
    const origins = some.map(({ row }) => row);
    yield { ...everyRow(seenInGenes(gathered(batch, origins), (row) => () => some[row]?.view)), origins };
  }
}
