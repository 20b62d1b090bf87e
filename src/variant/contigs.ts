const SCAFFOLD =
  /^(?:chr)?(?:Un[_-]|EBV|[\dXY]{1,2}_[A-Z]{2}\d+(?:v\d+)?_|\d+_\w+_hap\d|(?:GL|KI|KN|KQ|KV|KZ|JH|ML|N[TW]_)\d{5}|HLA-[A-Z\d]+\*|HSCHR|hs37d5)/i;

/** Whether a contig's name, or an id that starts with one, is that of a scaffold, patch, decoy or alternate locus. */
export function isScaffold(text: string): boolean {
  return SCAFFOLD.test(text);
}

/** The numbers that association studies give to chromosomes. PLINK and GWAS-SSF disagree on 25. */
export const SEX_CHROMOSOMES: ReadonlyMap<string, string> = new Map(Object.entries({ 23: 'X', 24: 'Y' }));
export const GWAS_SSF_CHROMOSOMES: ReadonlyMap<string, string> = new Map([...SEX_CHROMOSOMES, ['25', 'MT']]);
export const PLINK_CHROMOSOMES: ReadonlyMap<string, string> = new Map([
  ...SEX_CHROMOSOMES,
  ...Object.entries({ 25: 'X', XY: 'X', PAR1: 'X', PAR2: 'X', 26: 'MT' }),
]);
