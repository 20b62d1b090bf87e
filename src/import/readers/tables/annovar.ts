import { FIELD, type Field, findField } from '../../../fields/fields.ts';
import { isMissing } from '../../../formats/tables/cells.ts';
import { columnKey, findColumn } from '../../../formats/tables/table.ts';
import { variantColumnsOf } from '../../../formats/tables/variant-columns.ts';
import { Skip } from '../../../formats/variant-cells.ts';
import { parseChromosome } from '../../../variant/chromosomes.ts';
import { makeVariant, parsePosition, type Variant } from '../../../variant/variant.ts';
import { cellValue } from '../cell-values.ts';
import { NO_SEQUENCE } from '../variant-file.ts';
import { AS_MINIMAL, AS_VEP } from '../vcf/allele-matching.ts';
import { fillFrequencies, gnomadPanels } from './annovar-frequencies.ts';
import type { Dialect } from './dialect.ts';

const FIELD_OF_KEY = new Map<string, Field>([
  ['caddraw', FIELD.cadd_rawscore],
  ['siftscore', FIELD.sift_val],
  ['onc', FIELD.onc],
  ['sci', FIELD.sci],
]);

const CALLS: Record<string, Record<string, string>> = {
  sift: { D: 'deleterious', T: 'tolerated' },
  polyphen: { D: 'probably_damaging', P: 'possibly_damaging', B: 'benign' },
};

/** The columns that ANNOVAR's databases give under other names than ours. Of several releases, the first is taken. */
function fieldOf(name: string): Field | undefined {
  if (/^(?:av)?snp\d+$/i.test(name)) return FIELD.rsid;
  const [, group] = /^1000g\d+[a-z]+_([a-z]+)$/i.exec(name) ?? [];
  return group ? findField(`tg_${group.toLowerCase()}`) : FIELD_OF_KEY.get(columnKey(name));
}

/** ANNOVAR writes `\x2c`, `\x3b` and `\x3d` for a comma, a semicolon and an equals sign. */
export function unescaped(cell: string): string {
  return cell.includes('\\x')
    ? cell.replace(/\\x(2c|3b|3d)/gi, (_escape, code: string) => String.fromCharCode(Number.parseInt(code, 16)))
    : cell;
}

/** The Otherinfo numbers of CHROM, POS, REF and ALT: after three columns that describe the call, or else first. */
const ORIGINAL_COLUMNS = [
  [4, 5, 7, 8],
  [1, 2, 4, 5],
];

/** The line that the table was made from, which spells an indel with its anchor base. */
function originalVariant(
  [contig = '', position = '', ref = '', altList = '']: readonly string[],
  chromosomeCell: string,
  annovarRef: string,
  annovarAlt: string,
): Variant | undefined {
  const chromosome = parseChromosome(contig);
  const alts = altList.split(',');
  if (!chromosome || chromosome !== parseChromosome(chromosomeCell) || !/^\d/.test(position)) return undefined;
  if (!/^[ACGTN]+$/i.test(ref) || !/^[ACGTN*<]/i.test(altList)) return undefined;
  const record = { ref, alts };
  const growth = annovarAlt.replace('-', '').length - annovarRef.replace('-', '').length;
  const matching = alts.filter(
    (alt, index) =>
      alt.length - ref.length === growth &&
      [alt, AS_VEP(record)[index], AS_MINIMAL(record)[index]].includes(annovarAlt),
  );
  const [alt, ...rivals] = alts.length === 1 ? alts : matching;
  return alt && rivals.length === 0 ? makeVariant(chromosome, parsePosition(position), ref, alt) : undefined;
}

function geneDefinitions(names: readonly string[]): string[] {
  return names.flatMap((name) => /^func(.+gene.*|.*gencode.*)$/.exec(columnKey(name))?.[1] ?? []);
}

export function isAnnovarTable(names: readonly string[]): boolean {
  return geneDefinitions(names).length > 0;
}

export function annovarDialect(names: readonly string[]): Dialect {
  const definitions = geneDefinitions(names);
  const definition = definitions.find((name) => /gencode|ensgene/.test(name)) ?? definitions[0];
  const column = (...keys: string[]): number => findColumn(names, keys);
  const [category = -1, gene = -1, detail = -1, exonicClass = -1, change = -1] = [
    'func',
    'gene',
    'genedetail',
    'exonicfunc',
    'aachange',
  ].map((prefix) => (definition ? column(prefix + definition) : -1));
  const siftCall = column('siftpred');
  const hvarCall = column('polyphen2hvarpred');
  const hdivCall = column('polyphen2hdivpred');
  const otherinfo = column('otherinfo1', 'otherinfo');
  const numbered = (number: number): number => column(`otherinfo${number}`);
  // Older releases name only the first of these columns.
  const originals = ORIGINAL_COLUMNS.map((numbers) =>
    numbers.map((number) => (numbered(number) >= 0 || otherinfo < 0 ? numbered(number) : otherinfo + number - 1)),
  );
  const isOpenEnded = otherinfo === names.length - 1;
  const genes = [gene, ...definitions.map((other) => column(`gene${other}`))];
  const panels = gnomadPanels(names);
  const frequencies = panels.flat().map(({ index }) => index);
  const { chromosome, ref, alt } = variantColumnsOf(names);

  return {
    format: 'ANNOVAR table',
    kind: 'annotation',
    source: 'annovar',
    targetOf: (name) => {
      const field = fieldOf(name);
      return field && names.find((other) => fieldOf(other) === field) === name ? field : undefined;
    },
    columns: [
      category,
      gene,
      detail,
      exonicClass,
      change,
      siftCall,
      hvarCall,
      hdivCall,
      ...frequencies,
      ...ORIGINAL_COLUMNS.flat().map(numbered),
    ],
    numericColumns: frequencies,
    isOpenEnded,
    // In a CSV, one last cell holds all the other columns, with tabs between them.
    decode: (cells) =>
      (isOpenEnded ? cells.flatMap((cell, index) => (index === otherinfo ? cell.split('\t') : cell)) : cells).map(
        unescaped,
      ),
    variantOf: (cells) => {
      if (cells(alt) === '0') throw new Skip(NO_SEQUENCE);
      return originals
        .map((original) => originalVariant(original.map(cells), cells(chromosome), cells(ref), cells(alt)))
        .find(Boolean);
    },
    fill: (cells, values, _variant, mark) => {
      fillFrequencies(panels, cells, values, mark);
      const text = (index: number): string | undefined => (isMissing(cells(index)) ? undefined : cells(index));
      // Older ensGene databases give accessions, by which nobody looks for a gene.
      const symbols = genes.map(text).find((name) => name && !name.startsWith('ENSG0')) ?? text(gene);
      const isSplicing = text(category) === 'splicing';
      values[FIELD.genecode_comprehensive_category.slot] = text(category);
      values[FIELD.genecode_comprehensive_info.slot] = cellValue(FIELD.genecode_comprehensive_info, symbols ?? '', '.');
      values[FIELD.genecode_comprehensive_exonic_category.slot] = isSplicing
        ? 'splicing'
        : cellValue(FIELD.genecode_comprehensive_exonic_category, cells(exonicClass), mark);
      values[FIELD.genecode_comprehensive_exonic_info.slot] =
        text(change) ?? (text(detail)?.includes(':c.') ? text(detail) : undefined);
      values[FIELD.sift_cat.slot] ??= CALLS.sift?.[cells(siftCall)];
      // The thresholds for a category are those of the HumVar model, so it goes first.
      const isHumVar = (values[FIELD.polyphen2_hvar_score.slot] ?? text(hvarCall)) !== undefined;
      values[FIELD.polyphen_cat.slot] ??= CALLS.polyphen?.[cells(isHumVar ? hvarCall : hdivCall)];
      values[FIELD.polyphen_val.slot] ??=
        values[(isHumVar ? FIELD.polyphen2_hvar_score : FIELD.polyphen2_hdiv_score).slot];
    },
  };
}
