import type { Column } from '../../fields/columns/column.ts';
import { batchOfRecords } from '../../fields/columns/column-batch.ts';
import { COORDINATE } from '../../fields/columns/row-columns.ts';
import { valueAt } from '../../fields/columns/vector.ts';
import { coordinateOf, WHOLE_GENOME } from '../../variant/coordinates.ts';
import { formatVariant } from '../../variant/variant.ts';
import type { VariantRecord } from '../documents/codec.ts';
import { Selection } from '../documents/selection.ts';
import type { Meta } from '../meta.ts';
import type { Readers } from '../queries/scan.ts';
import { listQuery } from '../queries/scope.ts';
import { type ChunkHeader, copiedColumns, ROWS_PER_CHUNK } from './layout.ts';
import { Chunk } from './reader.ts';

const DAMAGED = 'is damaged';

async function faultOf(readers: Readers, header: ChunkHeader, columns: readonly Column[]): Promise<string | undefined> {
  const isCurrent = (coordinate: number): boolean => !header.stale?.includes(coordinate);
  const records: VariantRecord[] = [];
  const query = listQuery({ from: header.from, to: header._id });
  for await (const group of readers.records.scan(query, Selection.of(columns), ROWS_PER_CHUNK))
    records.push(...[...group].filter(({ variant }) => isCurrent(coordinateOf(variant))));
  const chunk = new Chunk(header);
  await readers.copy.fetch([chunk], columns);
  if (chunk.isGone) return DAMAGED;
  try {
    const rows = [...chunk.batch.numbers(COORDINATE).entries()].flatMap(([row, at]) => (isCurrent(at) ? row : []));
    const stored = batchOfRecords(records, columns);
    for (const column of columns) {
      const expected = stored.vector(column);
      const copied = chunk.batch.vector(column);
      const wrong = records.find((_, at) => valueAt(expected, at) !== valueAt(copied, rows[at] ?? 0));
      if (wrong) return `is wrong about ${formatVariant(wrong.variant)}`;
    }
    return rows.length === records.length ? undefined : `has ${rows.length} rows for ${records.length} variants`;
  } catch (error) {
    if (error instanceof TypeError || error instanceof RangeError) return DAMAGED;
    throw error;
  }
}

/** Compares each chunk with the documents that it stands for. */
export async function* checkCopy(
  readers: Readers,
  meta: Meta,
  onProgress?: (variants: number) => void,
): AsyncGenerator<string> {
  const columns = copiedColumns(meta);
  let done = 0;
  for (const header of await readers.copy.headersIn(WHOLE_GENOME)) {
    const fault = await faultOf(readers, header, columns);
    if (fault)
      yield `the copy of the variants that filters and exports read ${fault}; vargate migrate --rebuild makes it again`;
    done += header.rows;
    onProgress?.(done);
  }
}
