import { unguardFormula } from '../../../formats/cells.ts';
import type { TextFile } from '../../../formats/lines.ts';
import { bareDecimal, decimalMarkOf } from '../../../formats/numbers.ts';
import { columnKey, findHeader, readRows, sampleRows, type TableHeader } from '../../../formats/table.ts';
import { hasCoordinates, type VariantColumns, variantColumnsOf } from '../../../formats/variant-columns.ts';
import { TRANSCRIPT_RANK } from '../../../variant/contribution.ts';
import { quote, UserError } from '../../../variant/errors.ts';
import { ANNOTATION_FIELDS, emptyValues } from '../../../variant/fields.ts';
import { cellValue, type Target } from '../cell-values.ts';
import { type ColumnChoices, chosenColumn, chosenTargets, VARIANT_PARTS } from '../choices.ts';
import { type ReadRow, readRow, type VariantFile } from '../variant-file.ts';
import { annovarDialect } from './annovar.ts';
import type { Cells, Dialect } from './dialect.ts';
import { favorDialect } from './favor.ts';
import { gnomadExportDialect } from './gnomad-export.ts';
import { variantOfRow } from './row-variant.ts';

const OWN_DIALECT: Dialect = { format: 'table', kind: 'table', source: 'table' };
const FIELD_OF_KEY = new Map<string, Target>(ANNOTATION_FIELDS.map((field) => [columnKey(field.name), field]));

interface BoundColumn {
  readonly index: number;
  readonly target: Target;
}

interface Layout {
  readonly header: TableHeader;
  readonly dialect: Dialect;
  readonly variant: VariantColumns;
  readonly recognised: readonly BoundColumn[];
  /** Read last, so that they overrule the rest. */
  readonly chosen: readonly BoundColumn[];
}

function variantColumns(names: readonly string[], { map }: ColumnChoices): VariantColumns {
  const mapped = [...map]
    .filter(([, part]) => VARIANT_PARTS.includes(part))
    .map(([column, part]) => [
      part === 'variant_vcf' ? 'id' : part,
      names.findIndex((name) => name.toLowerCase() === column.toLowerCase()),
    ]);
  const usual = variantColumnsOf(names);
  // An id column beside mapped coordinates may well be of another assembly.
  return { ...usual, ...(mapped.length > 0 && { id: -1 }), ...Object.fromEntries(mapped) };
}

function layoutOf(header: TableHeader, choices: ColumnChoices): Layout {
  const { names } = header;
  for (const column of choices.map.keys()) chosenColumn(column, names);
  const dialect = favorDialect(names) ?? annovarDialect(names) ?? gnomadExportDialect(names) ?? OWN_DIALECT;
  const chosen = chosenTargets(choices, names).map(([name, target]) => ({ index: names.indexOf(name), target }));
  const recognised: BoundColumn[] = [];
  for (const [index, name] of names.entries()) {
    const target = dialect.targetOf?.(name) ?? FIELD_OF_KEY.get(columnKey(name));
    if (
      !target ||
      chosen.some((column) => column.target === target || (column.index === index && !column.target.extra))
    )
      continue;
    const twin = recognised.find((column) => column.target === target);
    if (twin) {
      const both = `${quote(names[twin.index] ?? '')} and ${quote(name)}`;
      throw new UserError('unreadable_file', `the columns ${both} both give ${target.name}; choose one with --map`);
    }
    recognised.push({ index, target });
  }
  return { header, dialect, variant: variantColumns(names, choices), recognised, chosen };
}

async function* tableRows(
  file: TextFile,
  { header, dialect, variant: columns, recognised, chosen }: Layout,
): AsyncGenerator<ReadRow[]> {
  const numeric = [...recognised, ...chosen].filter(({ target }) => target.type !== 'text' || target.extra);
  const mark = decimalMarkOf(
    sampleRows(file, header).flatMap(({ cells }) => numeric.map(({ index }) => cells[index] ?? '')),
  );
  for await (const rows of readRows(file, header)) {
    yield rows.map(({ line, text, cells: raw, problem }) =>
      readRow(line, text, (row) => {
        if (problem && !(dialect.isOpenEnded && raw.length > header.names.length))
          throw new UserError('unreadable_file', problem);
        const cells: Cells = (index) => unguardFormula(raw[index]?.trim() ?? '');
        const own = dialect.variantOf?.(cells);
        const { change, claim } = own ? { change: own, claim: undefined } : variantOfRow(cells, columns);
        const values = emptyValues();
        for (let at = 0; at < recognised.length; at++) {
          const { index, target } = recognised[at] as BoundColumn;
          const cell = raw[index] as string;
          if (cell === '') continue;
          const number = target.type === 'float' && mark === '.' ? bareDecimal(cell) : Number.NaN;
          values[target.slot] = Number.isNaN(number) ? cellValue(target, cells(index), mark) : number;
        }
        dialect.fill?.(cells, values, change, mark);
        for (const { index, target } of chosen)
          values[target.slot] = cellValue(target, cells(index), mark) ?? values[target.slot];
        row.alleles.push({ variant: change, claim, values, transcriptRank: TRANSCRIPT_RANK.any });
      }),
    );
  }
}

/** Any table that names its variants: FAVOR's, ANNOVAR's, the gnomAD browser's, or one with our own field names. */
export function openTable(file: TextFile, choices: ColumnChoices): VariantFile | undefined {
  const header = findHeader(file.head, (names) => {
    const columns = variantColumns(names, choices);
    return columns.id >= 0 || hasCoordinates(columns);
  });
  if (!header) return undefined;
  const layout = layoutOf(header, choices);
  const { format, kind, source, assembly, columns = [] } = layout.dialect;
  const used = new Set([
    ...Object.values(layout.variant),
    ...columns,
    ...[...layout.recognised, ...layout.chosen].map(({ index }) => index),
  ]);
  const unusedColumns = header.names.filter((name, index) => name !== '' && !used.has(index));
  return { format, kind, source, assembly, unusedColumns, rows: tableRows(file, layout) };
}
