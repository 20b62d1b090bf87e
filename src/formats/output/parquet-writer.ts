import { ByteWriter, ParquetWriter, type SchemaElement } from 'hyparquet-writer';
import { ownTurn } from '../../concurrency/turns.ts';
import { UserError } from '../../errors.ts';
import type { ColumnHead } from '../../fields/columns/column.ts';
import type { Vector } from '../../fields/columns/vector.ts';
import { valueAt } from '../../fields/columns/vector.ts';
import type { Value } from '../../fields/fields.ts';
import type { OutputOptions, Provenance } from './provenance.ts';
import type { Batches, Output } from './table-writers.ts';

/** A row group is held and encoded whole, so these bound the memory, and how long it holds other requests up. */
const ROW_GROUP = { cells: 1_000_000, characters: 16_000_000 };

const PARQUET_TYPES: Record<ColumnHead['type'], Omit<SchemaElement, 'name'>> = {
  text: { type: 'BYTE_ARRAY', converted_type: 'UTF8' },
  integer: { type: 'INT32' },
  float: { type: 'DOUBLE' },
};

/** Parquet finds a column by its name, and those of a user's own table may be empty or repeat. */
function distinctNames(columns: readonly ColumnHead[]): string[] {
  const taken = new Set<string>();
  return columns.map(({ name }, index) => {
    let free = name || `column_${index + 1}`;
    while (taken.has(free)) free = `${free}_${index + 1}`;
    taken.add(free);
    return free;
  });
}

function metadataOf({
  version,
  command,
  assembly,
  isSynthetic,
  sources,
}: Provenance): { key: string; value: string }[] {
  const listed = sources.map(({ name, releases, imported, isFinished }) => ({
    name,
    releases,
    imported,
    finished: isFinished,
  }));
  const facts = {
    version,
    command,
    assembly,
    sources: JSON.stringify(listed),
    data: isSynthetic ? 'synthetic' : undefined,
  };
  return Object.entries(facts).flatMap(([key, value]) => (value ? [{ key: `vargate_${key}`, value }] : []));
}

function checked({ name, type }: ColumnHead, value: Value | undefined): Value | null {
  if (value === undefined || value === '') return null;
  if (type === 'integer' && value !== ((value as number) | 0))
    throw new UserError(
      'refused',
      `${name} is ${value} in a row, which its column of integers cannot hold; choose csv`,
    );
  return value;
}

/** A Parquet file with a typed column for each, in which a missing value is null. */
export async function* parquetBytes(
  columns: readonly ColumnHead[],
  batches: Batches,
  { provenance }: OutputOptions,
): Output {
  const names = distinctNames(columns);
  const bytes = new ByteWriter();
  const writer = new ParquetWriter({
    writer: bytes,
    schema: [
      { name: 'variants', num_children: columns.length },
      ...columns.map(
        ({ type }, index): SchemaElement => ({
          name: names[index] as string,
          repetition_type: 'OPTIONAL',
          ...PARQUET_TYPES[type],
        }),
      ),
    ],
    kvMetadata: metadataOf(provenance),
  });
  const take = (): Buffer => {
    const piece = Buffer.from(bytes.getBytes());
    bytes.index = 0;
    return piece;
  };
  const columnData = names.map((name) => ({ name, data: [] as (Value | null)[], offsetIndex: false }));
  let held = 0;
  let characters = 0;
  const rowGroup = async (): Promise<Buffer> => {
    await ownTurn();
    await writer.write({ columnData, rowGroupSize: held });
    for (const column of columnData) column.data = [];
    [held, characters] = [0, 0];
    return take();
  };
  for await (const { batch, rows } of batches) {
    const vectors = columns.map((column) => batch.vector(column));
    for (const row of rows) {
      for (let index = 0; index < columns.length; index++) {
        const value = checked(columns[index] as ColumnHead, valueAt(vectors[index] as Vector, row));
        if (typeof value === 'string') characters += value.length;
        columnData[index]?.data.push(value);
      }
      if (++held * columns.length >= ROW_GROUP.cells || characters >= ROW_GROUP.characters) yield await rowGroup();
    }
  }
  if (held > 0) yield await rowGroup();
  await writer.finish();
  yield take();
}
