import { FIELD } from '../../../fields/fields.ts';
import { isMissing } from '../../../formats/tables/cells.ts';
import type { VcfHeader } from '../../../formats/vcf/vcf.ts';
import { assemblyOfVcf } from '../../../formats/vcf/vcf-assembly.ts';
import type { Extractor, VcfAllele } from './allele.ts';
import { isHaploidInXy, NON_PAR_FLAGS } from './ploidy.ts';

/** As in gnomAD's browser, the hemizygotes are the alleles of XY samples outside the pseudoautosomal regions. */
export function gnomadZygosity(header: VcfHeader, keys: readonly string[], suffix: string): Extractor {
  const assembly = assemblyOfVcf(header);
  const inXy = (key: string): string =>
    ['_XY', '-XY', '_male'].map((sex) => key + sex).find((name) => keys.includes(name)) ?? `${key}_XY`;
  const homozygotes = `nhomalt${suffix}`;
  const xyAlleles = inXy(`AC${suffix}`);
  const xyHomozygotes = inXy(homozygotes);
  return {
    keys: [homozygotes, xyAlleles, xyHomozygotes, ...NON_PAR_FLAGS],
    targets: [
      [homozygotes, FIELD.cohort_hom],
      [xyAlleles, FIELD.cohort_hemi],
    ],
    fill: (allele) => {
      const count = (key: string): number | undefined => allele.number(key, FIELD.cohort_hom);
      const hom = count(homozygotes);
      const isHaploid = isHaploidInXy(allele, assembly);
      if (hom !== undefined) allele.values[FIELD.cohort_hom.slot] = hom - ((isHaploid && count(xyHomozygotes)) || 0);
      if (isHaploid) allele.values[FIELD.cohort_hemi.slot] = count(xyAlleles);
      else if (isHaploid === false && hom !== undefined) allele.values[FIELD.cohort_hemi.slot] = 0;
    },
  };
}

/** ExAC and release 2.0 count both kinds of people themselves, and hemizygotes on X and Y only. */
export function statedZygosity(homozygotes: string, hemizygotes: string): Extractor {
  return {
    keys: [homozygotes, hemizygotes],
    fill: (allele) => {
      const hom = allele.number(homozygotes, FIELD.cohort_hom);
      const isAutosomal = /^\d/.test(allele.variant.chromosome);
      allele.values[FIELD.cohort_hom.slot] = hom;
      allele.values[FIELD.cohort_hemi.slot] =
        allele.number(hemizygotes, FIELD.cohort_hemi) ?? (isAutosomal && hom !== undefined ? 0 : undefined);
    },
  };
}

/** This allele's group under a key that names one for each allele. */
function groupUnder({ line, index }: VcfAllele, key: string): string | undefined {
  const names = line.info.get(key)?.split(',');
  const name = names?.length === line.record.alts.length ? names[index] : undefined;
  return name === undefined || isMissing(name) ? undefined : name.toLowerCase();
}

export function groupMaximum(keys: readonly string[], suffix: string): Extractor {
  const group =
    ['popmax', 'POPMAX'].find((key) => keys.includes(key) || keys.includes(`AF_${key}`)) ?? `grpmax${suffix}`;
  const af = `AF_${group}`;
  const ac = `AC_${group}`;
  const an = `AN_${group}`;
  // ExAC gives only the counts.
  const isStated = keys.includes(af);
  const frequencyOf = (allele: VcfAllele): number | undefined => {
    if (isStated) return allele.number(af, FIELD.grpmax_af);
    const count = allele.number(ac, FIELD.grpmax_af);
    const total = allele.number(an, FIELD.grpmax_af);
    return count !== undefined && total ? count / total : undefined;
  };
  return {
    keys: isStated ? [group, af] : [group, ac, an],
    targets: [
      [group, FIELD.grpmax],
      [af, FIELD.grpmax_af],
      [ac, FIELD.grpmax_af],
    ],
    fill: (allele) => {
      allele.values[FIELD.grpmax.slot] = groupUnder(allele, group);
      allele.values[FIELD.grpmax_af.slot] = frequencyOf(allele);
    },
  };
}

/** The groups that every release has a filtering frequency for. Version 2's genomes have no South Asians. */
const FAF_GROUPS = ['afr', 'amr', 'eas', 'nfe'];

/** The group whose bound is the given one, if there is only one. */
function groupWithBound(bounds: readonly (readonly [string, number | undefined])[], bound: number): string | undefined {
  const groups = bounds.filter(([, own]) => own === bound);
  return bound > 0 && groups.length === 1 ? groups[0]?.[0] : undefined;
}

/** The bare `faf95` is that of all samples together, and so not the one that is asked for. */
export function filteringFrequency(keys: readonly string[], suffix: string): Extractor {
  const stated = [`fafmax_faf95_max${suffix}`, 'faf95_popmax'].find((key) => keys.includes(key));
  const statedGroup = `fafmax_faf95_max_gen_anc${suffix}`;
  const ofGroups = [...FAF_GROUPS, 'sas', 'mid'].flatMap((group) =>
    keys.filter((key) => key.replace('-', '_') === `faf95${suffix}_${group}`).map((key) => ({ group, key })),
  );
  const hasGroups = FAF_GROUPS.every((group) => ofGroups.some((each) => each.group === group));
  const read = stated && keys.includes(statedGroup) ? [] : stated || hasGroups ? ofGroups : [];
  return {
    keys: [...(stated ? [stated, statedGroup] : []), ...read.map(({ key }) => key)],
    targets: [
      ...(stated ? [[stated, FIELD.faf95] as const, [statedGroup, FIELD.faf95_group] as const] : []),
      ...read.flatMap(({ key }) => [[key, FIELD.faf95] as const, [key, FIELD.faf95_group] as const]),
    ],
    fill: (allele) => {
      const bounds = read.map(({ group, key }) => [group, allele.number(key, FIELD.faf95)] as const);
      const given = stated ? [allele.number(stated, FIELD.faf95)] : bounds.map(([, bound]) => bound);
      const highest = Math.max(...given.filter((bound) => bound !== undefined));
      if (highest < 0) return;
      allele.values[FIELD.faf95.slot] = highest;
      allele.values[FIELD.faf95_group.slot] = groupUnder(allele, statedGroup) ?? groupWithBound(bounds, highest);
    },
  };
}
