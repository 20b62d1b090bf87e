import { emptyValues, FIELD, textAt, type Values } from '../fields/fields.ts';
import type { GeneIndex } from '../genome/gene-index.ts';
import type { ManeTable } from '../genome/transcripts/mane.ts';
import { isRefseq, type TranscriptModel } from '../genome/transcripts/model.ts';
import { sortFew } from '../variant/sort-few.ts';
import { type Consequence, severity, standardTerms } from './classes.ts';
import { type GeneClaim, TRANSCRIPT_RANK } from './gene-claim.ts';

/** What a variant does to one transcript. */
export interface TranscriptEffect {
  readonly consequence: Consequence;
  /** The annotator's own terms, which `consequence` sums up. */
  readonly terms?: readonly string[] | undefined;
  /** One of TRANSCRIPT_RANK. */
  readonly rank: number;
  readonly gene?: string | undefined;
  readonly transcript?: string | undefined;
  /** The same transcript in the other of Ensembl and RefSeq, as MANE pairs them. */
  readonly twin?: string | undefined;
  readonly mane?: TranscriptModel['mane'];
  /** As `4/23`, or only `4`. */
  readonly exon?: string | undefined;
  /** HGVS names, without the accession. */
  readonly coding?: string | undefined;
  readonly protein?: string | undefined;
}

const isEnsembl = ({ transcript }: TranscriptEffect): number => Number(transcript?.startsWith('ENS') ?? false);

/** What VEP says of an entry's transcript. Its columns MANE_SELECT and MANE_PLUS_CLINICAL hold the transcript's twin. */
export function standingInVep(entry: (column: string) => string): Pick<TranscriptEffect, 'rank' | 'mane' | 'twin'> {
  const select = entry('MANE_SELECT');
  const plusClinical = entry('MANE_PLUS_CLINICAL');
  const status = entry('MANE');
  if (!select && !plusClinical && !status)
    return { rank: entry('CANONICAL') === 'YES' ? TRANSCRIPT_RANK.canonical : TRANSCRIPT_RANK.any };
  return {
    rank: TRANSCRIPT_RANK.mane,
    mane: plusClinical || /clinical/i.test(status) ? 'plus_clinical' : 'select',
    // Until MANE Plus Clinical came, the column MANE held the twin.
    twin: [select, plusClinical, status].find(isRefseq),
  };
}

/** Adds what a loaded MANE table knows of the effect's transcript. */
export function markedByMane<Effect extends TranscriptEffect>(effect: Effect, genes: GeneIndex | undefined): Effect {
  const owner = effect.transcript && genes?.geneOfMane(effect.transcript);
  return owner ? { ...effect, rank: TRANSCRIPT_RANK.mane, gene: effect.gene || owner } : effect;
}

/** Of the terms for a place between genes, only this one has an impact. */
const losesSite = ({ terms }: TranscriptEffect): number => Number(terms?.includes('TFBS_ablation') ?? false);

/** The MANE transcript first, else the canonical one, else the most severe. */
export function byPreference<Effect extends TranscriptEffect>(effects: readonly Effect[]): Effect[] {
  return sortFew(
    [...effects],
    (a, b) =>
      b.rank - a.rank ||
      severity(b.consequence) - severity(a.consequence) ||
      isEnsembl(b) - isEnsembl(a) ||
      losesSite(b) - losesSite(a),
  );
}

/** The preferred effect within each gene, the gravest first. One that names no gene has to beat some gene's own. */
export function bestOfEachGene<Effect extends TranscriptEffect>(effects: readonly Effect[]): Effect[] {
  const best = new Map<string, Effect>();
  for (const effect of byPreference(effects)) if (!best.has(effect.gene ?? '')) best.set(effect.gene ?? '', effect);
  if (best.size > 1 && [...best.keys()].at(-1) === '') best.delete('');
  return sortFew([...best.values()], (a, b) => severity(b.consequence) - severity(a.consequence));
}

const numberOf = (exon: string): string => (exon.includes('/') ? exon.slice(0, exon.indexOf('/')) : exon);

function writeBlock(values: Values, effect: TranscriptEffect): Values {
  const { consequence, terms, gene, transcript, exon, coding, protein } = effect;
  // Joining makes one flat string, where adding would leave nine pieces for the garbage collector to move.
  const details = [gene, transcript, exon && `exon${numberOf(exon)}`, coding, protein].filter(Boolean).join(':');
  values[FIELD.genecode_comprehensive_category.slot] = consequence.category;
  values[FIELD.genecode_comprehensive_exonic_category.slot] = consequence.exonicClass;
  values[FIELD.genecode_comprehensive_info.slot] = gene || undefined;
  values[FIELD.genecode_comprehensive_exonic_info.slot] = exon || coding || protein ? details : undefined;
  if (consequence.category !== 'intergenic') values[FIELD.gene.slot] = gene || undefined;
  values[FIELD.transcript.slot] = transcript || undefined;
  values[FIELD.refseq.slot] = transcript?.startsWith('ENST') && isRefseq(effect.twin) ? effect.twin : undefined;
  values[FIELD.mane.slot] = transcript ? effect.mane : undefined;
  values[FIELD.consequence.slot] = terms && standardTerms(terms);
  values[FIELD.exon.slot] = exon || undefined;
  values[FIELD.hgvsc.slot] = coding || undefined;
  values[FIELD.hgvsp.slot] = protein || undefined;
  return values;
}

/** Fills the consequence block from the first effect, and returns the claims of the others, each for a further gene. */
export function writeConsequence(values: Values, effects: readonly TranscriptEffect[]): GeneClaim[] | undefined {
  if (effects[0]) writeBlock(values, effects[0]);
  if (effects.length < 2) return undefined;
  return effects.slice(1).map((effect) => ({ transcriptRank: effect.rank, values: writeBlock(emptyValues(), effect) }));
}

/** Adds what the loaded MANE table says of a file's transcript. A twin that the file gave is of the file's version, and stays. */
export function completedByMane<Claim extends GeneClaim>(claim: Claim, table: ManeTable): Claim {
  const id = textAt(claim.values, FIELD.transcript);
  if (id === undefined) return claim;
  const given = textAt(claim.values, FIELD.mane) as TranscriptModel['mane'];
  const gene = textAt(claim.values, FIELD.gene) ?? '';
  const { mane, twin } = table.complete<Pick<TranscriptModel, 'id' | 'gene' | 'mane' | 'twin'>>({
    id,
    gene,
    mane: given,
  });
  if (mane === given && !twin) return claim;
  const values = claim.values.slice();
  values[FIELD.mane.slot] = mane;
  if (isRefseq(twin?.id)) values[FIELD.refseq.slot] ??= twin?.id;
  return { ...claim, values };
}
