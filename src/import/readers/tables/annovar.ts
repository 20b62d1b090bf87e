import { isMissing } from '../../../formats/cells.ts';
import { columnKey, findColumn } from '../../../formats/table.ts';
import { variantColumnsOf } from '../../../formats/variant-columns.ts';
import { parseChromosome } from '../../../variant/chromosomes.ts';
import { FIELD, type Field, findField } from '../../../variant/fields.ts';
import { makeVariant, parsePosition, type Variant } from '../../../variant/variant.ts';
import { cellValue } from '../cell-values.ts';
import { gnomadField } from '../population-fields.ts';
import { AS_MINIMAL, AS_VEP } from '../vcf/allele-matching.ts';
import type { Cells, Dialect } from './dialect.ts';

const FIELD_OF_KEY = new Map<string, Field>([
  ['caddraw', FIELD.cadd_rawscore],
  ['siftscore', FIELD.sift_val],
]);

const CALLS: Record<string, Record<string, string>> = {
  sift: { D: 'deleterious', T: 'tolerated' },
  polyphen: { D: 'probably_damaging', P: 'possibly_damaging', B: 'benign' },
};

/** The columns that ANNOVAR's databases give under other names than ours. Of several releases, the first is taken. */
function fieldOf(name: string): Field | undefined {
  if (/^(?:av)?snp\d+$/i.test(name)) return FIELD.rsid;
  const [, group] = /^1000g\d+[a-z]+_([a-z]+)$/i.exec(name) ?? [];
  if (group) return findField(`tg_${group.toLowerCase()}`);
  const [, suffix] = /^gnomad\d*_(?:genome|exome)(?:_AF)?(.*)$/i.exec(name) ?? [];
  return suffix === undefined ? FIELD_OF_KEY.get(columnKey(name)) : gnomadField(suffix);
}

/** The line that the table was made from, which spells an indel with its anchor base. */
function originalVariant(
  cells: Cells,
  first: number,
  chromosomeCell: string,
  annovarRef: string,
  annovarAlt: string,
): Variant | undefined {
  const chromosome = parseChromosome(cells(first));
  const [position, ref, alts] = [cells(first + 1), cells(first + 3), cells(first + 4).split(',')];
  if (!chromosome || chromosome !== parseChromosome(chromosomeCell) || !/^[ACGTN]+$/i.test(ref)) return undefined;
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

export function annovarDialect(names: readonly string[]): Dialect | undefined {
  const definitions = names.flatMap((name) => /^func(.+gene.*|.*gencode.*)$/.exec(columnKey(name))?.[1] ?? []);
  const definition = definitions.find((name) => /gencode|ensgene/.test(name)) ?? definitions[0];
  if (definition === undefined) return undefined;
  const column = (...keys: string[]): number => findColumn(names, keys);
  const [category = -1, gene = -1, detail = -1, exonicClass = -1, change = -1] = [
    'func',
    'gene',
    'genedetail',
    'exonicfunc',
    'aachange',
  ].map((prefix) => column(prefix + definition));
  const [siftCall, hvarCall, hdivCall] = [column('siftpred'), column('polyphen2hvarpred'), column('polyphen2hdivpred')];
  const otherinfo = column('otherinfo1', 'otherinfo');
  const original = column('otherinfo4') >= 0 ? column('otherinfo4') : otherinfo + 3;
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
      ...[0, 1, 3, 4].map((offset) => original + offset),
    ],
    isOpenEnded: otherinfo === names.length - 1,
    variantOf: (cells) =>
      otherinfo < 0 ? undefined : originalVariant(cells, original, cells(chromosome), cells(ref), cells(alt)),
    fill: (cells, values) => {
      const text = (index: number): string | undefined =>
        isMissing(cells(index)) ? undefined : cells(index).replaceAll('\\x3b', ';');
      const isSplicing = text(category) === 'splicing';
      values[FIELD.genecode_comprehensive_category.slot] = text(category);
      values[FIELD.genecode_comprehensive_info.slot] = cellValue(
        FIELD.genecode_comprehensive_info,
        text(gene) ?? '',
        '.',
      );
      values[FIELD.genecode_comprehensive_exonic_category.slot] = isSplicing
        ? 'splicing'
        : text(exonicClass)?.replaceAll('_', ' ');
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
