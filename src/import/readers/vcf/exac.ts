import { FIELD, numberAt } from '../../../fields/fields.ts';
import { gnomadField } from '../population-fields.ts';
import { copying, type Extractor, withTotal } from './allele.ts';
import { groupMaximum, statedZygosity } from './gnomad-evidence.ts';

export const isExac = (keys: readonly string[]): boolean => keys.includes('AC_Adj') && keys.includes('AN_Adj');

const countsOf = (group: string): Extractor =>
  copying([
    [`AC_${group}`, FIELD.cohort_ac],
    [`AN_${group}`, FIELD.cohort_an],
  ]);

/** ExAC gives each group's counts, but not its frequency. */
function groupFrequency(group: string): Extractor[] {
  const field = gnomadField(group);
  if (!field) return [];
  const counts = countsOf(group);
  const fill: Extractor['fill'] = (allele) => {
    const { values } = allele;
    counts.fill(allele);
    const ac = numberAt(values, FIELD.cohort_ac);
    const an = numberAt(values, FIELD.cohort_an);
    if (ac !== undefined && an) allele.set(field, String(ac / an));
    values[FIELD.cohort_ac.slot] = undefined;
    values[FIELD.cohort_an.slot] = undefined;
  };
  return [{ keys: counts.keys, targets: [[`AN_${group}`, field]], fill }];
}

/** AC, AN and AF include genotypes of low quality; ExAC's published frequencies are those of the `_Adj` counts. */
export function exacCounts(keys: readonly string[]): Extractor[] {
  const groups = keys.flatMap((key) => /^AN_([A-Z]+)$/.exec(key)?.[1] ?? []);
  // The groups pass through the slots of the counts, so the total comes last.
  return [
    ...groups.flatMap(groupFrequency),
    withTotal(countsOf('Adj'), FIELD.af_total),
    statedZygosity('AC_Hom', 'AC_Hemi'),
    groupMaximum(keys, ''),
  ];
}
