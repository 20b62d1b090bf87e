import { isMissing } from '../formats/cells.ts';
import type { TextFile } from '../formats/lines.ts';
import { findColumn, findHeader, readRows, type TableHeader, type TableRow } from '../formats/table.ts';
import { hasCoordinates, variantColumnsOf } from '../formats/variant-columns.ts';
import type { Query, Site } from './query.ts';

const OTHER_ID_KEYS = ['hgvsg', 'hgvs', 'spdi', 'variants'];
const RSID_KEYS = ['rsid', 'rsids', 'snp', 'snpid', 'snps', 'rs', 'rsnumber', 'dbsnp', 'markername', 'marker', 'id'];
const EFFECT_ALLELE_KEYS = ['a1', 'effectallele', 'allele1', 'ea', 'testedallele'];
const OTHER_ALLELE_KEYS = ['a2', 'otherallele', 'allele2', 'allele0', 'a0', 'nea', 'noneffectallele', 'oa'];

// The two disagree on 25.
const PLINK_CHROMOSOMES = new Map([
  ['23', 'X'],
  ['24', 'Y'],
  ['25', 'X'],
  ['XY', 'X'],
  ['26', 'MT'],
]);
const GWAS_SSF_CHROMOSOMES = new Map([
  ['23', 'X'],
  ['24', 'Y'],
  ['25', 'MT'],
]);

interface Layout {
  /** The columns of chromosome, position and two alleles. */
  readonly site: readonly number[] | undefined;
  readonly origin: 'gwas' | undefined;
  readonly chromosomeCodes: ReadonlyMap<string, string> | undefined;
  /** Columns to fall back on, best first. */
  readonly ids: readonly number[];
}

function layoutOf(names: readonly string[]): Layout {
  const columns = variantColumnsOf(names);
  const { chromosome, position, ref, alt } = columns;
  const ids = [columns.id, findColumn(names, OTHER_ID_KEYS), findColumn(names, RSID_KEYS)].filter(
    (index) => index >= 0,
  );
  const gwas = [chromosome, position, findColumn(names, EFFECT_ALLELE_KEYS), findColumn(names, OTHER_ALLELE_KEYS)];
  const codes = findColumn(names, ['basepairlocation']) >= 0 ? GWAS_SSF_CHROMOSOMES : PLINK_CHROMOSOMES;
  const chromosomeCodes = (gwas[2] ?? -1) >= 0 ? codes : undefined;
  if (hasCoordinates(columns))
    return { site: [chromosome, position, ref, alt], origin: undefined, chromosomeCodes, ids };
  return { site: gwas.includes(-1) ? undefined : gwas, origin: 'gwas', chromosomeCodes, ids };
}

export const MOST_ALTS = 1_000;
/** Each allele's query repeats the rest of the site, so a line could otherwise grow a thousandfold. */
const MOST_REPEATED = 200_000;

/** A query for each of the ALT alleles. */
export function siteQueries(line: number, [chromosome, position, ref, alts]: Site, origin?: Query['origin']): Query[] {
  const alleles = alts.split(',', MOST_ALTS + 1);
  const stem = `${chromosome}-${position}-${ref}`;
  if (alleles.length > MOST_ALTS || (alleles.length - 1) * stem.length > MOST_REPEATED)
    return [{ line, input: `${stem}-…`, problem: 'the line has too many ALT alleles; give each a line of its own' }];
  return alleles.map((alt) => {
    const site: Site = [chromosome, position, ref, alt.trim()];
    return { line, input: site.join('-'), site, origin };
  });
}

function queriesOfRow({ line, text, cells, problem }: TableRow, layout: Layout): Query[] {
  const cell = (index: number): string => cells[index]?.trim() ?? '';
  // A row of the wrong width is still read if its variant is there; should its cells have shifted, they will not parse.
  if (problem && cells.length <= Math.max(...(layout.site ?? layout.ids.slice(0, 1))))
    return [{ line, input: text, problem }];
  const id = layout.ids.map(cell).find((value) => !isMissing(value));
  const site = layout.site?.map(cell);
  if (site && (id === undefined || !site.some(isMissing))) {
    const [chromosome = '', position = '', first = '', second = ''] = site;
    return siteQueries(
      line,
      [layout.chromosomeCodes?.get(chromosome) ?? chromosome, position, first, second],
      layout.origin,
    );
  }
  return [id === undefined ? { line, input: text, problem: 'the row names no variant' } : { line, input: id }];
}

export function findQueryHeader(file: TextFile): TableHeader | undefined {
  return findHeader(file.head, (names) => {
    const { site, ids } = layoutOf(names);
    return site !== undefined || ids.length > 0;
  });
}

export async function* tableQueries(file: TextFile, header: TableHeader): AsyncGenerator<Query[]> {
  const layout = layoutOf(header.names);
  for await (const rows of readRows(file, header)) yield rows.flatMap((row) => queriesOfRow(row, layout));
}
