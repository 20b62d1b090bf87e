import type { Column, ColumnHead } from '../../fields/columns/column.ts';
import { columnNamed, EMPTY_STORE } from '../../fields/columns/columns.ts';
import { ALT_COLUMN, REF_COLUMN, VARIANT_COLUMNS, variantsIn } from '../../fields/columns/row-columns.ts';
import { valueAt } from '../../fields/columns/vector.ts';
import { FIELD, IDENTITY_FIELDS } from '../../fields/fields.ts';
import { CHROMOSOMES, type Chromosome, chromosomeLength } from '../../variant/chromosomes.ts';
import { CSQ } from './csq.ts';
import { InfoWriter } from './info-writer.ts';
import type { OutputOptions, Provenance, SourceRelease } from './provenance.ts';
import { type Batches, type Output, piecesOf } from './table-writers.ts';

const VCF_TYPES = { text: 'String', integer: 'Integer', float: 'Float' };

/**
 * Ends a VCF that failed midway, so that what a pipe has got cannot pass for whole. Some commands of bcftools fail
 * only on a line without tabs, and others only on a contig whose name has a comma.
 */
export const BROKEN_OFF = 'vargate failed here\nso, this output is incomplete';

const IN_FIXED_COLUMNS = [...IDENTITY_FIELDS, REF_COLUMN, ALT_COLUMN].map(({ name }) => name);

export const COLUMN_LINE = '#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO';
export const SYNTHETIC_LINE = '##vargate_data=synthetic';

/** What would end a header's line or a quoted value in it is percent-encoded. */
const escapedInHeader = (text: string): string => text.replace(/["\p{Cc}\p{Zl}\p{Zp}]/gu, encodeURIComponent);

function sourceLine({ name, releases, imported, isFinished }: SourceRelease): string {
  const facts = { Release: releases.join(' '), Imported: imported, State: isFinished ? undefined : 'unfinished' };
  const quoted = Object.entries(facts).map(([key, value]) =>
    value ? `,${key}="${escapedInHeader(value).replaceAll('\\', '%5C')}"` : '',
  );
  return `##vargate_source=<ID=${name.replace(/[^\w.-]/g, '_')}${quoted.join('')}>`;
}

export function provenanceLines({ version, command, isSynthetic, sources }: Provenance): string[] {
  return [
    `##vargate_version=${version}`,
    ...(command ? [`##vargate_command=${escapedInHeader(command)}`] : []),
    ...sources.map(sourceLine),
    ...(isSynthetic ? [SYNTHETIC_LINE] : []),
  ];
}

/** Numbers what an earlier run said of itself, from 1 on, so that the plain keys are always those of the last run. */
export function asEarlierRun(lines: readonly string[]): string[] {
  const run = lines.reduce((last, line) => Math.max(last, Number(/^##vargate_run(\d+)_/.exec(line)?.[1] ?? 0)), 0) + 1;
  return lines.map((line) => line.replace(/^##vargate_(?=(?:version|command|source)=)/, `##vargate_run${run}_`));
}

/**
 * The columns that become INFO keys, under those keys. What spells the variant is in the fixed columns already, and
 * readers would take a key END for the variant's end.
 */
export function infoColumns<Each extends ColumnHead>(columns: readonly Each[]): Each[] {
  return columns
    .filter(({ key }) => !IN_FIXED_COLUMNS.includes(key))
    .map((column) => ({ ...column, name: column.name.replace(/^(?=\d.*\.|END$)|[^\w.]/g, '_') }));
}

export function infoDeclaration({ key, name, type, description }: ColumnHead, count: '1' | 'A'): string {
  return `##INFO=<ID=${name},Number=${key === CSQ.key ? '.' : count},Type=${VCF_TYPES[type]},Description=${JSON.stringify(description)}>`;
}

const RSID = columnNamed(FIELD.rsid.name, EMPTY_STORE, 'fields');

/** What the fixed columns of a sites VCF are written from. */
export const SITE_COLUMNS: readonly Column[] = [...VARIANT_COLUMNS, RSID];

/** A sites VCF 4.3 with an INFO key for each column. */
export async function* sitesVcfText(
  columns: readonly ColumnHead[],
  batches: Batches,
  { provenance, hasChr }: OutputOptions,
): Output {
  const { assembly } = provenance;
  const keys = infoColumns(columns);
  // UCSC's chrM of GRCh37 is another sequence.
  const contigOf = (name: Chromosome): string => {
    if (!hasChr) return name;
    return name === 'MT' && assembly === 'GRCh38' ? 'chrM' : `chr${name}`;
  };
  const header = [
    '##fileformat=VCFv4.3',
    '##source=vargate',
    ...provenanceLines(provenance),
    `##reference=${assembly}`,
    ...CHROMOSOMES.map((name) => `##contig=<ID=${contigOf(name)},length=${chromosomeLength(name, assembly)}>`),
    ...keys.map((column) => infoDeclaration(column, '1')),
    COLUMN_LINE,
  ];
  yield `${header.join('\n')}\n`;
  const text = new InfoWriter(keys);
  try {
    for await (const rows of batches) {
      const variantAt = variantsIn(rows.batch);
      const rsids = rows.batch.vector(RSID);
      yield* piecesOf(text, keys, rows, (cells, row) => {
        const { chromosome, position, ref, alt } = variantAt(row);
        const id = String(valueAt(rsids, row) ?? '.').replaceAll(',', ';');
        text.text(`${contigOf(chromosome)}\t${position}\t${id}\t${ref}\t${alt}\t.\t.\t`);
        text.text(text.info(cells, row, row + 1, true) ? '\n' : '.\n');
      });
    }
  } catch (error) {
    yield BROKEN_OFF;
    throw error;
  }
}
