const SCAFFOLD =
  /^(?:chr)?(?:Un[_-]|EBV|[\dXY]{1,2}_[A-Z]{2}\d+(?:v\d+)?_|\d+_\w+_hap\d|(?:GL|KI|KN|KQ|KV|KZ|JH|ML|N[TW]_)\d{5}|HLA-[A-Z\d]+\*|HSCHR|hs37d5)/i;

/** Whether a contig's name, or an id that starts with one, is that of a scaffold, patch, decoy or alternate locus. */
export function isScaffold(text: string): boolean {
  return SCAFFOLD.test(text);
}
