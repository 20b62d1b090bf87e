export type Value = string | number | null | undefined;
export type Values = Readonly<Record<string, Value>>;

const NOT_MEASURED = 'not measured';

const LABELS = new Map([
  ['variant_vcf', 'Variant'],
  ['position', 'Position'],
  ['rsid', 'rsID'],
  ['clnsig', 'Clinical significance'],
  ['clinvar_stars', 'Stars'],
  ['genecode_comprehensive_category', 'Location'],
  ['genecode_comprehensive_exonic_category', 'Coding effect'],
  ['cohort_af', 'Cohort frequency'],
  ['af_total', 'gnomAD frequency'],
  ['cadd_phred', 'CADD'],
]);

/** ClinVar writes blanks as underscores. */
const UNDERSCORED = /^cln(?:sig|dn|revstat)/;

/** These are looked up, not measured. The sources may be partial, so their silence is no proof that there is none. */
const LISTED = /^(?:rsid$|cln|clinvar_stars$|origin$|geneinfo$)/;
const CODING = /^genecode_comprehensive_exonic_/;
const NON_CODING = /^(?:intronic|intergenic|upstream|downstream|utr|ncrna)/i;

/** How a missing value reads. A coding effect is "none" only where the variant's location rules one out. */
export function missingText(field: string, location?: Value): string {
  if (LISTED.test(field)) return 'none listed';
  const isNonCoding = String(location)
    .split(';')
    .every((term) => NON_CODING.test(term));
  return CODING.test(field) && isNonCoding ? 'none' : NOT_MEASURED;
}

export const labelOf = (field: string): string => LABELS.get(field) ?? field;

export const isMissing = (value: Value): value is '' | null | undefined => value == null || value === '';

export const formatCount = (count: number): string => count.toLocaleString('en-US');

export const countOf = (count: number, noun: string): string =>
  `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;

export function formatNumber(value: number): string {
  if (Number.isInteger(value)) return String(value);
  if (Math.abs(value) < 0.0001) return value.toExponential(2);
  return Math.abs(value) < 1000 ? String(Number(value.toPrecision(4))) : value.toFixed(1);
}

export function formatValue(field: string, value: Value): string {
  if (isMissing(value)) return missingText(field);
  if (typeof value === 'number') return formatNumber(value);
  return UNDERSCORED.test(field) ? value.replaceAll('_', ' ').replaceAll('|', '; ') : value;
}

export function formatRegion(id: string): string {
  const [chromosome, start, end] = id.split('-');
  return `chr${chromosome}:${formatCount(Number(start))}–${formatCount(Number(end))}`;
}

export const shorten = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length - 1)}…` : text;
