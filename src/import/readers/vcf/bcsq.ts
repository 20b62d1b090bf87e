import { consequenceOf } from '../../../variant/consequence.ts';
import { TRANSCRIPT_RANK } from '../../../variant/contribution.ts';
import type { EffectListFormat } from './effect-lists.ts';

/** bcftools writes `61C>61G`, and `61C` for a synonymous change. Longer changes have no short HGVS form. */
function proteinName(change: string): string | undefined {
  const [, position, from, to] = /^(\d+)([A-Z*])(?:>\d+([A-Z*]))?$/.exec(change) ?? [];
  return position && `p.${from}${position}${to ?? '='}`;
}

export const BCSQ: EffectListFormat = {
  keys: ['BCSQ'],
  source: 'bcsq',
  defaultColumns: ['Consequence', 'gene', 'transcript', 'biotype', 'strand', 'amino_acid_change', 'dna_change'],

  // Only coding entries name their allele. The others hold for the position.
  ownEntries: (entries, { line: { record }, index }) => {
    if (record.alts.length === 1) return entries;
    const change = `${record.position}${record.ref}>${record.alts[index]}`;
    return entries.filter((entry) => entry('dna_change') === '' || entry('dna_change').split('+').includes(change));
  },

  effectOf: (entry, { variant }) => {
    // A star marks a change downstream of a stop on the same haplotype.
    const consequence = consequenceOf(entry('Consequence').replace('*', '').split('&'), variant, entry('biotype'));
    const protein = proteinName(entry('amino_acid_change'));
    return (
      consequence && {
        consequence,
        rank: TRANSCRIPT_RANK.any,
        gene: entry('gene'),
        transcript: entry('transcript'),
        protein,
      }
    );
  },
};
