import { UserError } from '../../../errors.ts';
import { emptyValues } from '../../../fields/fields.ts';
import type { TextFile } from '../../../formats/input/lines.ts';
import { buildOfTable, type TableBuild } from '../../../formats/tables/builds.ts';
import type { Cells } from '../../../formats/tables/cells.ts';
import { type DecimalMark, decimalMarkOf } from '../../../formats/tables/numbers.ts';
import { readRows, sampleRows, type TableHeader, type TableRow } from '../../../formats/tables/table.ts';
import {
  buildOfColumn,
  hasCoordinates,
  mappedColumnsOf,
  type VariantColumns,
} from '../../../formats/tables/variant-columns.ts';
import { findVariantHeader } from '../../../formats/tables/variant-header.ts';
import { Skip } from '../../../formats/variant-cells.ts';
import { requireKnownAssembly, type ShownAssembly } from '../../../variant/chromosomes.ts';
import type { VariantId } from '../../../variant/variant-id.ts';
import { type ColumnOptions, chosenColumn, chosenTargets, VARIANT_PARTS } from '../column-options.ts';
import { type ReadRow, readRow, type VariantFile } from '../variant-file.ts';
import { BoundColumns, cellsOf } from './bound-columns.ts';
import { type Dialect, emptyNotes } from './dialect.ts';
import { dialectOf } from './dialects.ts';
import { extentOfRow, variantOfRow, variantOfWritten } from './row-variant.ts';
import { VEP_INPUT, vepInputHeader } from './vep-input.ts';

const OF_ANOTHER_ALLELE = ["the row's annotations were left out, since they are its other allele's"];

interface Layout {
  readonly header: TableHeader;
  readonly dialect: Dialect;
  readonly columns: VariantColumns;
  readonly build: TableBuild;
  /** The build that the position column is named for. Such a column is empty where a variant did not lift over. */
  readonly liftedTo: ShownAssembly | undefined;
  readonly annotations: BoundColumns;
}

/** The columns that name a table's variants, with those that --map names in place of the usual ones. */
export function variantColumns(names: readonly string[], { map, assembly }: ColumnOptions): VariantColumns {
  const mapped = [...map]
    .filter(([, part]) => VARIANT_PARTS.includes(part))
    .map(([column, part]) => [
      part === 'variant_vcf' ? 'id' : part,
      names.findIndex((name) => name.toLowerCase() === column.toLowerCase()),
    ]);
  return mappedColumnsOf(names, Object.fromEntries(mapped), assembly);
}

function layoutOf(file: TextFile, header: TableHeader, options: ColumnOptions, given?: Dialect): Layout {
  const { names } = header;
  for (const column of options.map.keys()) chosenColumn(column, names);
  const columns = variantColumns(names, options);
  const dialect = given ?? dialectOf(names, columns);
  const annotations = new BoundColumns(names, dialect, chosenTargets(options, names));
  const build = buildOfTable(file, header, columns);
  const liftedTo = buildOfColumn(names[columns.position]);
  return { header, dialect, columns, build, liftedTo, annotations };
}

function variantsOf(cells: Cells, { dialect, columns, liftedTo }: Layout): VariantId[] {
  if (liftedTo && columns.id < 0 && /^(?:[.-]?|NA)$/.test(cells(columns.position)))
    throw new Skip(`without a position in ${liftedTo}`);
  if (dialect.variantsOf) return dialect.variantsOf(cells).map(variantOfWritten);
  const own = dialect.variantOf?.(cells);
  return [own ? { change: own } : variantOfRow(cells, columns)];
}

function fillRow(row: ReadRow, { cells: written, problem }: TableRow, layout: Layout, mark: DecimalMark): void {
  const { header, dialect, columns, build, annotations } = layout;
  const raw = dialect.decode?.(written) ?? written;
  const cells = cellsOf(raw);
  const isOpen = dialect.isOpenEnded && written.length >= (dialect.fewestCells ?? header.names.length);
  const misfit = problem && !isOpen ? new UserError('unreadable_file', problem) : undefined;
  let variants: VariantId[];
  try {
    variants = variantsOf(cells, layout);
  } catch (error) {
    row.extent = extentOfRow(cells, columns);
    throw misfit ?? error;
  }
  row.named = variants.map(({ change }) => change);
  if (misfit) throw misfit;
  for (const { change, stated = build.ofRow(cells) } of variants) {
    const isOther = row.alleles.length > 0 && dialect.annotatesFirstOnly;
    const notes = emptyNotes();
    const values = isOther ? emptyValues() : annotations.read(raw, change, mark, notes);
    const dropped = isOther ? OF_ANOTHER_ALLELE : notes.dropped;
    row.alleles.push({ variant: change, stated, values, transcriptRank: notes.transcriptRank, dropped });
  }
}

async function* rowsOf(file: TextFile, layout: Layout): AsyncGenerator<ReadRow[]> {
  const { header, annotations } = layout;
  const { numeric } = annotations;
  const mark = decimalMarkOf(
    sampleRows(file, header).flatMap(({ cells }) => numeric.map((index) => cells[index] ?? '')),
  );
  for await (const rows of readRows(file, header))
    yield rows.map((written) => readRow(written.line, written.text, (row) => fillRow(row, written, layout, mark)));
}

/** Any table that names its variants: that of a known producer, or one with our own field names. */
export function openTable(file: TextFile, options: ColumnOptions): VariantFile | undefined {
  const namesVariants = (names: string[]): boolean => {
    const columns = variantColumns(names, options);
    return columns.id >= 0 || hasCoordinates(columns) || dialectOf(names, columns).variantsOf !== undefined;
  };
  const written = findVariantHeader(file.head, namesVariants, true);
  const header = written ?? vepInputHeader(file.head);
  if (!header) return undefined;
  const layout = layoutOf(file, header, options, written ? undefined : VEP_INPUT);
  const { format, kind, source } = layout.dialect;
  const assembly = requireKnownAssembly(layout.build.ofFile?.assembly, 'the table') ?? layout.dialect.assembly;
  const used = new Set([
    ...Object.values(layout.columns),
    ...(layout.dialect.variantColumns ?? []),
    ...layout.annotations.used,
  ]);
  const unusedColumns = header.names.filter((name, index) => name !== '' && !used.has(index));
  return { format, kind, source, assembly, slots: layout.annotations.slots, unusedColumns, rows: rowsOf(file, layout) };
}
