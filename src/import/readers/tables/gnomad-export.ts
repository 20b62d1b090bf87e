import { consequenceOf } from '../../../consequence/classes.ts';
import { TRANSCRIPT_RANK } from '../../../consequence/gene-claim.ts';
import { writeConsequence } from '../../../consequence/transcript-effects.ts';
import { FIELD, type Field, numberAt } from '../../../fields/fields.ts';
import { isMissing } from '../../../formats/tables/cells.ts';
import { columnKey, findColumn } from '../../../formats/tables/table.ts';
import { completeCohortFrequency } from '../../../merge/frequencies.ts';
import { clinvarIdOf } from '../../../variant/clinvar-id.ts';
import { isEdit } from '../../../variant/edit.ts';
import { cellValue } from '../cell-values.ts';
import type { Dialect } from './dialect.ts';

const FIELD_OF_KEY = new Map<string, Field>([
  ['rsids', FIELD.rsid],
  ['allelecount', FIELD.cohort_ac],
  ['allelenumber', FIELD.cohort_an],
  ['allelefrequency', FIELD.cohort_af],
  ['homozygotecount', FIELD.cohort_hom],
  ['hemizygotecount', FIELD.cohort_hemi],
  ['cadd', FIELD.cadd_phred],
  ['siftmax', FIELD.sift_val],
  ['polyphenmax', FIELD.polyphen_val],
  ['clinvargermlineclassification', FIELD.clnsig],
  ['clinvarclinicalsignificance', FIELD.clnsig],
]);

/** Each group under the names that the browser has given it over the years. */
const GROUPS: readonly (readonly [Field, ...string[]])[] = [
  [FIELD.af_afr, 'africanafricanamerican', 'african'],
  [FIELD.af_amr, 'admixedamerican', 'latinoadmixedamerican', 'latino'],
  [FIELD.af_asj, 'ashkenazijewish'],
  [FIELD.af_eas, 'eastasian'],
  [FIELD.af_fin, 'europeanfinnish'],
  [FIELD.af_nfe, 'europeannonfinnish'],
  [FIELD.af_ami, 'amish'],
  [FIELD.af_mid, 'middleeastern'],
  [FIELD.af_sas, 'southasian'],
  [FIELD.af_oth, 'remaining', 'remainingindividuals', 'other'],
];

/** The alleles of release 4's exomes and of its genomes. A larger allele number is of both together. */
const MOST_ALLELES = { exomes: 1_461_894, genomes: 152_430 };

/** Whether a row's counts are of only one call set, given the text that names those in which the variant was found. */
function countsOneCallSet(found: string, alleles: number): boolean {
  const inExomes = /exomes/i.test(found);
  const inGenomes = /genomes/i.test(found);
  return inExomes !== inGenomes && alleles <= MOST_ALLELES[inExomes ? 'exomes' : 'genomes'];
}

/** The CSV that the gnomAD browser's export button saves. It names no gene. */
export function gnomadExportDialect(names: readonly string[]): Dialect | undefined {
  const column = (...keys: string[]): number => findColumn(names, keys);
  const annotation = column('vepannotation', 'annotation');
  if (annotation < 0 || column('allelecount') < 0 || column('allelenumber') < 0) return undefined;
  const groups = GROUPS.map(([field, ...keys]) => ({
    field,
    ac: column(...keys.map((key) => `allelecount${key}`)),
    an: column(...keys.map((key) => `allelenumber${key}`)),
  }));
  const clinvarId = column('clinvarvariationid');
  const filters = [column('filtersexomes'), column('filtersgenomes'), column('filters')];
  const source = column('source');
  const faf = column('groupmaxfaffrequency');
  const fafGroup = column('groupmaxfafgroup');
  const transcript = column('transcript');
  const coding = column('transcriptconsequence');
  const protein = column('proteinconsequence');
  // The Amish came with version 3 and the joint columns with 4. Version 2 has all the older groups.
  const absent = groups.filter(({ field, ac }) => ac < 0 && field !== FIELD.af_mid).map(({ field }) => field);
  const isLater = column('filtersjoint') >= 0 || !absent.includes(FIELD.af_ami);
  const assembly = isLater ? 'GRCh38' : absent.length === 1 ? 'GRCh37' : undefined;

  return {
    format: 'gnomAD browser export',
    kind: 'gnomad',
    source: 'gnomad-browser',
    assembly,
    targetOf: (name) => FIELD_OF_KEY.get(columnKey(name)),
    columns: [
      annotation,
      clinvarId,
      transcript,
      coding,
      protein,
      faf,
      fafGroup,
      ...filters,
      ...groups.flatMap(({ ac, an }) => [ac, an]),
    ],
    numericColumns: [faf],
    fill: (cells, values, variant, mark, notes) => {
      completeCohortFrequency(values);
      values[FIELD.af_total.slot] = values[FIELD.cohort_af.slot];
      if (values[FIELD.clnsig.slot] !== undefined) values[FIELD.clinvar_id.slot] = clinvarIdOf(cells(clinvarId));
      for (const group of groups) {
        const ac = cellValue(FIELD.cohort_ac, cells(group.ac), mark);
        const an = cellValue(FIELD.cohort_an, cells(group.an), mark);
        if (typeof ac === 'number' && typeof an === 'number' && an > 0) values[group.field.slot] = ac / an;
      }
      // The export gives the bound of exomes and genomes together, even when it counts only one of them.
      const bound = cellValue(FIELD.faf95, cells(faf), mark);
      const filtered = ['exomes', 'genomes'].filter((_, at) => !isMissing(cells(filters[at] as number)));
      if (!countsOneCallSet(cells(source) || filtered.join(), numberAt(values, FIELD.cohort_an) ?? 0)) {
        values[FIELD.faf95.slot] = bound;
        if (bound !== undefined)
          values[FIELD.faf95_group.slot] = cellValue(FIELD.faf95_group, cells(fafGroup).toLowerCase(), mark);
      } else if (bound !== undefined)
        notes.dropped.push(
          'faf95 was left out, since it is of exomes and genomes together, and the counts are of only one of them',
        );
      const verdicts = filters.map(cells).filter((verdict) => !isMissing(verdict));
      values[FIELD.filter_status.slot] = verdicts.includes('PASS')
        ? 'PASS'
        : [...new Set(verdicts)].join(';') || undefined;
      const consequence = isEdit(variant) ? undefined : consequenceOf([cells(annotation)], variant);
      const details = { transcript: cells(transcript), coding: cells(coding), protein: cells(protein) };
      if (consequence)
        writeConsequence(values, [{ consequence, terms: [cells(annotation)], rank: TRANSCRIPT_RANK.any, ...details }]);
    },
  };
}
