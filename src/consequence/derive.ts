// `deriveAll` gives consequences and names for any variants. The importer hands its result to the merge and stores the
// winner, so that lists, counts and filters see it; `predict` merges it with no contribution. It is no contribution
// itself, since that would keep a withdrawn variant alive. New transcripts or bases queue a sweep. Results for each
// transcript are worked out when asked for.

import { emptyValues, FIELD, valuesOf } from '../fields/fields.ts';
import type { Genome, Score, TrackRow } from '../genome/genome.ts';
import type { TranscriptModel } from '../genome/transcripts/model.ts';
import type { Transcript } from '../genome/transcripts/transcript.ts';
import { sortFew } from '../variant/sort-few.ts';
import { compareText, type Variant } from '../variant/variant.ts';
import { consequenceOf } from './classes.ts';
import { type GeneClaim, TRANSCRIPT_RANK } from './gene-claim.ts';
import { genomicName } from './predictor/genomic-name.ts';
import { predictorOf } from './predictor/predict.ts';
import type { Effect, Prediction } from './predictor/prediction.ts';
import { bySeverity } from './predictor/terms.ts';
import { bestOfEachGene, type TranscriptEffect, writeConsequence } from './transcript-effects.ts';

/** What the knowledge of the genome says about a variant. It is no contribution, so it keeps no variant in a list. */
export interface Derived {
  /** The consequence in each gene. */
  readonly claims: readonly GeneClaim[];
  readonly hgvsg?: string | undefined;
  /** They overrule any source's. */
  readonly scores?: readonly Score[] | undefined;
  /** Of the frequency tracks. `withTrackRows` puts them among the contributions. */
  readonly trackRows?: readonly TrackRow[] | undefined;
}

export const NOTHING_DERIVED: Derived = { claims: [] };

export const INTERGENIC: GeneClaim = {
  transcriptRank: TRANSCRIPT_RANK.absent,
  values: valuesOf({ genecode_comprehensive_category: 'intergenic', consequence: 'intergenic_variant' }),
};

function rankOf({ mane, isCanonical }: TranscriptModel): number {
  if (mane) return TRANSCRIPT_RANK.mane;
  return isCanonical ? TRANSCRIPT_RANK.canonical : TRANSCRIPT_RANK.any;
}

/** The best transcript first, then the gravest effect. Ties do not depend on the order in which files were loaded. */
export function byImportance(a: Effect, b: Effect): number {
  const x = a.transcript.model;
  const y = b.transcript.model;
  return (
    rankOf(y) - rankOf(x) ||
    bySeverity(a.terms[0] as string, b.terms[0] as string) ||
    Number(y.mane === 'select') - Number(x.mane === 'select') ||
    b.transcript.length - a.transcript.length ||
    compareText(x.id, y.id)
  );
}

/** No other transcript of a gene can win, so none is worked out. */
export function bestRanked(transcripts: Transcript[]): Transcript[] {
  if (transcripts.length < 2) return transcripts;
  const better = transcripts.filter(({ model }) => rankOf(model) > TRANSCRIPT_RANK.any);
  return transcripts.filter(({ model }) => {
    const rank = rankOf(model);
    return (
      rank === TRANSCRIPT_RANK.mane ||
      !better.some((other) => other.model.gene === model.gene && rankOf(other.model) > rank)
    );
  });
}

export function claimsOf(variant: Variant, effects: readonly Effect[]): GeneClaim[] {
  const classified: (TranscriptEffect & Pick<Effect, 'grantham' | 'nmd'>)[] = [];
  for (const effect of effects.length > 1 ? sortFew([...effects], byImportance) : effects) {
    const { transcript, terms, exon, hgvsc, hgvsp, grantham, nmd } = effect;
    const { model } = transcript;
    const consequence = consequenceOf(terms, variant, model.coding ? '' : 'non_coding');
    if (consequence)
      classified.push({
        consequence,
        terms,
        rank: rankOf(model),
        gene: model.gene,
        transcript: model.id,
        twin: model.twin?.id,
        mane: model.mane,
        exon,
        coding: hgvsc,
        protein: hgvsp,
        grantham,
        nmd,
      });
  }
  return (classified.length > 1 ? bestOfEachGene(classified) : classified).map((effect) => {
    const values = emptyValues();
    writeConsequence(values, [effect]);
    values[FIELD.grantham.slot] = effect.grantham;
    values[FIELD.nmd.slot] = effect.nmd;
    return { transcriptRank: effect.rank, values };
  });
}

function derive(
  variant: Variant,
  { effects, shiftedChange }: Prediction,
  scores: Derived['scores'],
  trackRows: Derived['trackRows'],
  genome: Genome,
): Derived {
  if (!effects && !shiftedChange && !scores && !trackRows) return NOTHING_DERIVED;
  const isBetweenGenes = effects?.length === 0 && genome.transcripts.covers(variant);
  return {
    claims: isBetweenGenes ? [INTERGENIC] : claimsOf(variant, effects ?? []),
    hgvsg: shiftedChange && genomicName(variant, genome.assembly, shiftedChange),
    scores,
    trackRows,
  };
}

/** The one way to what the genome says of normalised variants, stored or not. Each is worked out when it is asked for. */
export async function deriver(variants: readonly Variant[], genome: Genome): Promise<(index: number) => Derived> {
  const [predictionAt, scores, rowsAt] = await Promise.all([
    predictorOf(variants, genome, bestRanked),
    genome.scores.scoresOf(variants),
    genome.frequencies.rowsOf(variants),
  ]);
  return (index) => derive(variants[index] as Variant, predictionAt(index), scores[index], rowsAt(index), genome);
}

export async function deriveAll(variants: readonly Variant[], genome: Genome): Promise<Derived[]> {
  const derivedAt = await deriver(variants, genome);
  return variants.map((_, index) => derivedAt(index));
}
