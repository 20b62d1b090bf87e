import { kindOf, type Variant } from '../src/variant/variant.ts';
import { type Exon, type Gene, positionIn } from './gene-model.ts';
import { baseAt } from './reference.ts';

export type CodingEffect =
  | 'synonymous SNV'
  | 'nonsynonymous SNV'
  | 'stopgain'
  | 'stoploss'
  | `${'frameshift' | 'nonframeshift'} ${'insertion' | 'deletion'}`;

export interface CodingChange {
  readonly effect: CodingEffect;
  /** As in `exon2:c.A123G:p.N41S`. */
  readonly text: string;
}

const CODON_ORDER = 'TCAG';
const AMINO_ACIDS = 'FFLLSSSSYYXXCCXWLLLLPPPPHHQQRRRRIIIMTTTTNNKKSSRRVVVVAAAADDEEGGGG';
const STOP = 'X';

/** Bases as the gene's own strand reads them. */
export function onStrand(gene: Gene, bases: string): string {
  return gene.strand === '+' ? bases : [...bases].reduce((read, base) => 'TGCA'['ACGT'.indexOf(base)] + read, '');
}

function translate(codon: readonly string[]): string {
  return AMINO_ACIDS.charAt(codon.reduce((index, base) => index * 4 + CODON_ORDER.indexOf(base), 0));
}

function codingBase(gene: Gene, coordinate: number): string {
  const exon = gene.exons.findLast(({ codingStart }) => codingStart <= coordinate) as Exon;
  return onStrand(gene, baseAt(gene.region.chromosome, positionIn(gene, exon.first + coordinate - exon.codingStart)));
}

/** `coordinate` is the c. coordinate of the leftmost base that changes. */
export function codingChange(variant: Variant, gene: Gene, exon: Exon, coordinate: number): CodingChange {
  const residue = Math.ceil(coordinate / 3);
  const codon = [2, 1, 0].map((back) => codingBase(gene, residue * 3 - back));
  const read = translate(codon);
  // The reference knows nothing of genes, so stray stops are read through and the last codon is taken for one.
  const before = residue * 3 === gene.codingLength ? STOP : read.replace(STOP, 'W');
  const change = (effect: CodingEffect, bases: string, after: string): CodingChange => ({
    effect,
    text: `exon${exon.number}:c.${bases}:p.${before}${residue}${after}`,
  });

  if (kindOf(variant) === 'SNV') {
    const alt = onStrand(gene, variant.alt);
    const changed = translate(codon.with((coordinate - 1) % 3, alt));
    const after = changed === read ? before : changed;
    return change(substitutionEffect(before, after), `${onStrand(gene, variant.ref)}${coordinate}${alt}`, after);
  }

  const growth = variant.alt.length - variant.ref.length;
  const frame = growth % 3 === 0 ? 'nonframeshift' : 'frameshift';
  const ending = (inFrame: string): string => (frame === 'frameshift' ? 'fs' : inFrame);
  if (growth > 0) {
    const preceding = gene.strand === '+' ? coordinate - 1 : coordinate;
    const inserted = onStrand(gene, variant.alt.slice(1));
    return change(`${frame} insertion`, `${preceding}_${preceding + 1}ins${inserted}`, ending('ins'));
  }
  const first = gene.strand === '+' ? coordinate : coordinate + growth + 1;
  return change(
    `${frame} deletion`,
    growth === -1 ? `${first}del` : `${first}_${first - growth - 1}del`,
    ending('del'),
  );
}

function substitutionEffect(before: string, after: string): CodingEffect {
  if (before === after) return 'synonymous SNV';
  if (after === STOP) return 'stopgain';
  return before === STOP ? 'stoploss' : 'nonsynonymous SNV';
}
