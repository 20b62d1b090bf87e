import { UserError } from '../../../errors.ts';
import { FIELD, numberAt } from '../../../fields/fields.ts';
import type { VcfHeader } from '../../../formats/vcf/vcf.ts';
import { assemblyOfVcf } from '../../../formats/vcf/vcf-assembly.ts';
import { agreesWithCounts } from '../../../merge/frequencies.ts';
import type { Assembly } from '../../../variant/chromosomes.ts';
import type { Extractor, ParsedLine, VcfAllele } from './allele.ts';
import { isHaploidInXy } from './ploidy.ts';

interface Calls {
  /** How often each allele is called, REF first. */
  readonly counts: readonly number[];
  /** For each allele, the samples that have two or more copies and no other. A half call is not among them. */
  readonly homozygotes: readonly number[];
  /** For each allele, its haploid calls. */
  readonly haploids: readonly number[];
  /** No sample is called in full, and some are in part, as `./1`. */
  readonly arePartial: boolean;
}

const TAB = 9;
const QUOTE = 34;
const DOT = 46;
const SLASH = 47;
const ZERO = 48;
const COLON = 58;
const BAR = 124;

/** `undefined` for a line without genotypes. It makes nothing for each sample, since a line may have a million. */
function countAlleles({ record }: ParsedLine, samples: number): Calls | undefined {
  const text = record.genotypes.trimEnd();
  if (!/^"?GT(?:[:"\t]|$)/.test(text)) return undefined;
  const counts = Array.from({ length: record.alts.length + 1 }, () => 0);
  const homozygotes = [...counts];
  const haploids = [...counts];
  let columns = 0;
  let firstFaulty = 0;
  let hasFullCall = false;
  for (let at = text.indexOf('\t'); at >= 0; at = text.indexOf('\t', at)) {
    columns++;
    let allele = -1;
    let isMissing = false;
    let hasMissing = false;
    let copies = 0;
    let first = -1;
    let isMixed = false;
    for (let hasEnded = false; !hasEnded; ) {
      const code = ++at < text.length ? text.charCodeAt(at) : TAB;
      hasEnded = code === TAB || code === COLON;
      if (hasEnded || code === SLASH || code === BAR) {
        if (allele >= counts.length) firstFaulty ||= columns;
        else if (allele >= 0) counts[allele] = (counts[allele] as number) + 1;
        if (allele >= 0 && copies++ === 0) first = allele;
        else if (allele >= 0) isMixed ||= allele !== first;
        hasMissing ||= isMissing;
        allele = -1;
        isMissing = false;
      } else if (code >= ZERO && code < ZERO + 10 && !isMissing) allele = Math.max(allele, 0) * 10 + code - ZERO;
      else if (code === DOT && allele < 0 && !isMissing) isMissing = true;
      else if (code !== QUOTE) firstFaulty ||= columns;
    }
    if (copies === 0 || hasMissing) continue;
    hasFullCall = true;
    const tally = copies === 1 ? haploids : homozygotes;
    if (!isMixed && first < tally.length) tally[first] = (tally[first] as number) + 1;
  }
  if (columns !== samples)
    throw new UserError('unreadable_file', `the line has ${columns} samples, but the header has ${samples}`);
  if (firstFaulty)
    throw new UserError('unreadable_file', `the genotype of sample ${firstFaulty} names no allele of this line`);
  return { counts, homozygotes, haploids, arePartial: !hasFullCall && counts.some(Boolean) };
}

/** The called alleles are not the cohort's, so neither their number nor a frequency made from it is kept. */
function dropAlleleNumber(allele: VcfAllele): void {
  const { values } = allele;
  if (agreesWithCounts(values)) values[FIELD.cohort_af.slot] = undefined;
  values[FIELD.cohort_an.slot] = undefined;
  allele.drop(
    'the allele number was left out, and no frequency was computed, since the line has only half calls such as ./1, or calls its carriers alone (MONOALLELIC)',
  );
}

/** GLnexus leaves all but the carriers of such an allele uncalled. */
const callsCarriersAlone = ({ record }: ParsedLine): boolean => record.filter.includes('MONOALLELIC');

interface Zygosity {
  readonly hom: number | undefined;
  readonly haploid: number | undefined;
  /** Nothing shows that a sample with one copy of the site is coded with one. */
  readonly seemsDiploid: boolean;
}

/** On MT a haploid call is a homoplasmic sample, which counts as a homozygote. On Y, `1/1` is a hemizygote. */
function setZygosity(
  allele: VcfAllele,
  { hom, haploid, seemsDiploid }: Zygosity,
  assembly: Assembly | undefined,
): void {
  const { values, variant } = allele;
  const set = (homozygotes: number | undefined, hemizygotes: number | undefined): void => {
    values[FIELD.cohort_hom.slot] = homozygotes;
    values[FIELD.cohort_hemi.slot] = hemizygotes;
  };
  if (variant.chromosome === 'MT') set(haploid === undefined ? hom : (hom ?? 0) + haploid, undefined);
  else if (variant.chromosome === 'Y' && hom) {
    set(0, hom + (haploid ?? 0));
    allele.drop('calls such as 1/1 on Y were counted as hemizygotes; the allele count and number have two for each');
  } else if (variant.chromosome === 'X' && seemsDiploid && isHaploidInXy(allele, assembly) !== false) {
    set(hom, undefined);
    allele.drop(
      'the hemizygotes on X are not known, since no call is haploid; a male coded 1/1 is among the homozygotes',
    );
  } else set(hom, haploid);
}

const ZYGOSITY_KEYS = ['nhomalt', 'AC_Hom', 'AC_Hemi'];

/** `nhomalt` counts people, and bcftools' `AC_Hom` their alleles. */
function zygosityFromInfo(allele: VcfAllele, assembly: Assembly | undefined): void {
  const [people, alleles, hemi] = ZYGOSITY_KEYS.map((key) => allele.number(key, FIELD.cohort_hom));
  const hom = people ?? (alleles === undefined ? undefined : alleles / 2);
  const hasHemizygotes = /[1-9]/.test(allele.line.info.get('AC_Hemi') ?? '');
  const copies = (allele.variant.chromosome === 'MT' ? 1 : 2) * (hom ?? 0) + (hemi ?? 0);
  if (Number.isInteger(hom ?? 0) && copies <= (numberAt(allele.values, FIELD.cohort_ac) ?? copies))
    setZygosity(allele, { hom, haploid: hemi, seemsDiploid: Boolean(hom) && !hasHemizygotes }, assembly);
  else allele.drop('the homozygotes and hemizygotes in INFO were left out, since they do not fit the allele count');
}

/**
 * Counts AC and AN from the genotypes, on lines whose INFO does not give them, and homozygotes and hemizygotes wherever
 * the genotypes account for AC. Only the counts leave this file.
 */
export function genotypeCounts(header: VcfHeader, hasPanelKeys: boolean): Extractor {
  const samples = header.samples.length;
  const assembly = assemblyOfVcf(header);
  let counted: { line: ParsedLine; calls: Calls | UserError | undefined } | undefined;
  function callsOf(line: ParsedLine): Calls | UserError | undefined {
    try {
      if (counted?.line !== line) counted = { line, calls: samples > 0 ? countAlleles(line, samples) : undefined };
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      counted = { line, calls: error };
    }
    return counted.calls;
  }
  return {
    keys: hasPanelKeys ? [] : ZYGOSITY_KEYS,
    fill: (allele) => {
      const { line, index, values } = allele;
      const an = numberAt(values, FIELD.cohort_an);
      const isGiven = an !== undefined && values[FIELD.cohort_ac.slot] !== undefined;
      // Half calls give no more alleles than there are samples.
      const needsCalls = !isGiven || an <= samples;
      const found = callsOf(line);
      if (found instanceof UserError && needsCalls) throw found;
      const calls = found instanceof UserError ? undefined : found;
      if (calls && !isGiven) {
        values[FIELD.cohort_ac.slot] = calls.counts[index + 1];
        values[FIELD.cohort_an.slot] = calls.counts.reduce((sum, count) => sum + count);
      }
      // INFO may be of a larger cohort, from which these samples were taken.
      if (calls && calls.counts[index + 1] === values[FIELD.cohort_ac.slot]) {
        const hom = calls.homozygotes[index + 1];
        const haploid = calls.haploids[index + 1];
        if (!calls.arePartial)
          setZygosity(allele, { hom, haploid, seemsDiploid: !calls.haploids.some(Boolean) }, assembly);
      } else if (!hasPanelKeys) zygosityFromInfo(allele, assembly);
      if (values[FIELD.cohort_an.slot] !== undefined && ((needsCalls && calls?.arePartial) || callsCarriersAlone(line)))
        dropAlleleNumber(allele);
    },
  };
}
