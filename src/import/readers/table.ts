import { isMissing, unguardFormula } from '../../formats/cells.ts';
import type { TextFile } from '../../formats/lines.ts';
import { type DecimalMark, decimalMarkOf } from '../../formats/numbers.ts';
import { columnKey, findColumn, findHeader, readRows, sampleRows, type TableHeader } from '../../formats/table.ts';
import { hasCoordinates, type VariantColumns, variantColumnsOf } from '../../formats/variant-columns.ts';
import { isScaffold } from '../../variant/contigs.ts';
import { TRANSCRIPT_RANK } from '../../variant/contribution.ts';
import { isEdit } from '../../variant/edit.ts';
import { quote, UserError } from '../../variant/errors.ts';
import { ANNOTATION_FIELDS, emptyValues, FIELD, type Values } from '../../variant/fields.ts';
import { formatVariant, makeVariant, parsePosition, type Variant } from '../../variant/variant.ts';
import { parseVariantId } from '../../variant/variant-id.ts';
import { cellValue, type Target } from './cell-values.ts';
import { type ReadRow, readRow, skipContig, tableChromosome, type VariantFile } from './variant-file.ts';

const TARGET_OF_KEY = new Map<string, Target>([
  ...ANNOTATION_FIELDS.map((field) => [columnKey(field.name), field] as const),
  ['bravoan', FIELD.cohort_an],
  ['bravoac', FIELD.cohort_ac],
  ['bravoaf', FIELD.cohort_af],
]);

/** Columns that FAVOR's downloads have and our own tables do not. */
const FAVOR_KEYS = ['bravoan', 'bravoac', 'bravoaf', 'variantannovar', 'apcconservation', 'apcmicrorna', 'rdhs'];

interface BoundColumn {
  readonly index: number;
  readonly target: Target;
}

function bindColumns(names: readonly string[]): BoundColumn[] {
  const bound: BoundColumn[] = [];
  for (const [index, name] of names.entries()) {
    const target = TARGET_OF_KEY.get(columnKey(name));
    if (!target) continue;
    const twin = bound.find((column) => column.target === target);
    if (twin) {
      const both = `${quote(names[twin.index] ?? '')} and ${quote(name)}`;
      throw new UserError('unreadable_file', `the columns ${both} both give ${target.name}; remove one`);
    }
    bound.push({ index, target });
  }
  return bound;
}

/** The id column decides. Coordinate columns beside it have to agree, or the row was damaged along the way. */
function variantOfRow(cells: readonly string[], columns: VariantColumns): Variant {
  const cell = (index: number): string => cells[index]?.trim() ?? '';
  const id = cell(columns.id);
  if (isMissing(id)) {
    if (!hasCoordinates(columns)) throw new UserError('invalid_variant', 'the variant id is empty');
    const chromosome = tableChromosome(cell(columns.chromosome));
    return makeVariant(chromosome, parsePosition(cell(columns.position)), cell(columns.ref), cell(columns.alt));
  }
  if (isScaffold(id)) throw skipContig(id);
  const variant = parseVariantId(id).change;
  if (isEdit(variant)) throw new UserError('invalid_variant', 'the id does not spell out both alleles');
  const differs = (index: number, agrees: (text: string) => boolean): boolean =>
    !isMissing(cell(index)) && !agrees(cell(index));
  if (
    differs(columns.chromosome, (text) => tableChromosome(text) === variant.chromosome) ||
    differs(columns.position, (text) => parsePosition(text) === variant.position) ||
    differs(columns.ref, (text) => text.toUpperCase() === variant.ref) ||
    differs(columns.alt, (text) => text.toUpperCase() === variant.alt)
  ) {
    throw new UserError(
      'invalid_variant',
      `the coordinate columns disagree with the id ${quote(formatVariant(variant))}`,
    );
  }
  return variant;
}

function valuesOfRow(cells: readonly string[], bound: readonly BoundColumn[], mark: DecimalMark): Values {
  const values = emptyValues();
  for (const { index, target } of bound) {
    const cell = cells[index] as string;
    if (cell !== '') values[target.slot] = cellValue(target, unguardFormula(cell.trim()), mark);
  }
  return values;
}

function namesVariants(names: readonly string[]): boolean {
  const columns = variantColumnsOf(names);
  return columns.id >= 0 || hasCoordinates(columns);
}

async function* tableRows(
  file: TextFile,
  header: TableHeader,
  bound: readonly BoundColumn[],
): AsyncGenerator<ReadRow[]> {
  const columns = variantColumnsOf(header.names);
  const numeric = bound.filter(({ target }) => target.type !== 'text');
  const mark = decimalMarkOf(
    sampleRows(file, header).flatMap(({ cells }) => numeric.map(({ index }) => cells[index] ?? '')),
  );
  for await (const rows of readRows(file, header)) {
    yield rows.map(({ line, text, cells, problem }) =>
      readRow(line, text, (row) => {
        if (problem) throw new UserError('unreadable_file', problem);
        const variant = variantOfRow(cells, columns);
        row.alleles.push({ variant, values: valuesOfRow(cells, bound, mark), transcriptRank: TRANSCRIPT_RANK.any });
      }),
    );
  }
}

/** FAVOR's CSV layouts, and any table whose columns carry our own field names. */
export function openTable(file: TextFile): VariantFile | undefined {
  const header = findHeader(file.head, namesVariants);
  if (!header) return undefined;
  const bound = bindColumns(header.names);
  const used = new Set([...Object.values(variantColumnsOf(header.names)), ...bound.map(({ index }) => index)]);
  const common = {
    unusedColumns: header.names.filter((name, index) => name !== '' && !used.has(index)),
    rows: tableRows(file, header, bound),
  };
  if (findColumn(header.names, FAVOR_KEYS) < 0) return { ...common, format: 'table', kind: 'table', source: 'table' };
  return { ...common, format: 'FAVOR CSV', kind: 'favor', source: 'favor', assembly: 'GRCh38' };
}
