// Compares two servers' answers, but for what the peer is known to work out otherwise.
import assert from 'node:assert/strict';
import { FIELDS } from '../../src/fields/fields.ts';
import { GENE_SLOTS } from '../../src/fields/gene-views.ts';
import { fetchText } from './measure.ts';

/** Transcripts count splice sites as losses, and overrule a table's class with MANE's. */
const COUNTS_OF_CONSEQUENCES = [
  ...['plof', 'nonsynonymous', 'synonymous', 'exonic', 'splicing'],
  ...['utr', 'ncrna', 'intronic', 'intergenic', 'upstream', 'downstream'],
];

/** The plain service gives these as the generated file words them, and vargate as the transcripts do. */
export const UNLIKE_PLAIN: readonly string[] = [
  'genecode_comprehensive_info',
  'genecode_comprehensive_exonic_category',
  'genecode_comprehensive_exonic_info',
  ...COUNTS_OF_CONSEQUENCES,
];

/** The release counts an indel that leaves a splice site whole as its loss, and so not as intronic or exonic. */
export const UNLIKE_RELEASE: readonly string[] = ['splicing', 'intronic', 'exonic', 'plof'];

/** The release predicts some of the world's consequences otherwise. */
export const PREDICTED: readonly string[] = [
  ...FIELDS.filter(({ slot }) => GENE_SLOTS.includes(slot)).map(({ name }) => name),
  'genes',
  'impact',
  ...COUNTS_OF_CONSEQUENCES,
];

export async function checkEqualAnswers(
  ourUrl: string,
  theirUrl: string,
  paths: readonly string[],
  ignored: readonly string[] = [],
): Promise<void> {
  const answerAt = async (url: string): Promise<unknown> =>
    JSON.parse(await fetchText(url), (key, value) => (ignored.includes(key) ? undefined : value));
  for (const path of paths)
    assert.deepEqual({ [path]: await answerAt(ourUrl + path) }, { [path]: await answerAt(theirUrl + path) });
}
