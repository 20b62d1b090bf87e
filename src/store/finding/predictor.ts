import { sharedLoader } from '../../concurrency/shared-loader.ts';
import { byImportance, type Derived, deriveAll, deriver } from '../../consequence/derive.ts';
import { predictAll } from '../../consequence/predictor/predict.ts';
import type { Effect } from '../../consequence/predictor/prediction.ts';
import { REACH } from '../../consequence/predictor/terms.ts';
import { formatCount, quote, UserError } from '../../errors.ts';
import { GENE_VIEWS_SLOT } from '../../fields/catalogue.ts';
import type { Column } from '../../fields/columns/column.ts';
import { BatchBuilder } from '../../fields/columns/column-batch.ts';
import { NEIGHBOUR_KEYS } from '../../fields/columns/row-columns.ts';
import { FIELD, textAt } from '../../fields/fields.ts';
import type { GeneIndex } from '../../genome/gene-index.ts';
import { geneKey, genesInInfo } from '../../genome/genes.ts';
import type { Genome } from '../../genome/genome.ts';
import { normalise } from '../../genome/normalise.ts';
import { agrees } from '../../genome/reference.ts';
import { type Contribution, withTrackRows } from '../../merge/contribution.ts';
import { merge } from '../../merge/merge.ts';
import type { MergeRules } from '../../merge/sources.ts';
import { rulesWithoutImports } from '../../merge/sources.ts';
import { chromosomeLength } from '../../variant/chromosomes.ts';
import { coordinatesOf, regionsAround } from '../../variant/coordinates.ts';
import type { Region } from '../../variant/region.ts';
import { regionOfVariant } from '../../variant/region.ts';
import type { Site, Variant } from '../../variant/variant.ts';
import type { VariantRecord } from '../documents/codec.ts';
import { originsIn } from '../merge-rules.ts';
import type { Meta } from '../meta.ts';
import type { CopiedRow } from './answers.ts';
import { type Merging, type Renamed, Renamer } from './patterns.ts';
import { PredictedRecord } from './predicted-record.ts';

interface Knowledge {
  genome(): Promise<Genome>;
  geneIndex(): Promise<GeneIndex>;
  geneIndexesNear(regions: readonly Region[]): Promise<(site: Site) => GeneIndex>;
  meta(): Promise<Meta>;
}

const NO_CONTRIBUTIONS: readonly Contribution[] = [];
const NO_GENES: readonly string[] = [];

function overrun({ chromosome, position, ref }: Variant, { assembly }: Genome): UserError | undefined {
  const length = chromosomeLength(chromosome, assembly);
  if (position + ref.length - 1 <= length) return undefined;
  return new UserError(
    'reference_mismatch',
    `chromosome ${chromosome} has only ${formatCount(length)} bases in ${assembly}`,
  );
}

/** Regions that reached further would take an exome's variants out of the tiles' exons. */
const SAME_EXON = 100;

const regionsOf = (variants: readonly Variant[]): Region[] => regionsAround(coordinatesOf(variants), SAME_EXON);

async function recordsOf(
  variants: readonly Variant[],
  { genome, merged }: Merging,
): Promise<(VariantRecord | UserError)[]> {
  const derivedAt = await deriver(variants, genome);
  return variants.map((variant, at) => overrun(variant, genome) ?? merged(variant, derivedAt(at)));
}

/** A predicted variant, as a row of a batch. */
export interface PredictedRow extends CopiedRow {
  readonly hasConsequence: boolean;
}

/** Each record goes into the batch as soon as it is merged, so that none outlives V8's cheap collections. */
async function rowsOf(
  variants: readonly Variant[],
  renamer: Renamer | undefined,
  columns: readonly Column[],
  { genome, merged }: Merging,
): Promise<(PredictedRow | Renamed | UserError)[]> {
  const renamed = variants.map((variant) => renamer?.of(variant));
  const quiet = variants.filter((_, at) => renamed[at]);
  const others = variants.filter((_, at) => !renamed[at]);
  const [derivedAt, scored, rowsAt] = await Promise.all([
    deriver(others, genome),
    genome.scores.scoresOf(quiet),
    genome.frequencies.rowsOf(quiet),
  ]);
  const builder = new BatchBuilder(columns, variants.length);
  const batch = builder.build(variants.length);
  const rowOf = (row: number, record: VariantRecord): PredictedRow => {
    builder.set(row, record);
    return { batch, row, hasConsequence: record.values[FIELD.consequence.slot] !== undefined };
  };
  let nextQuiet = 0;
  let nextOther = 0;
  return variants.map((variant, at) => {
    const own = renamed[at];
    if (!own) {
      const place = nextOther++;
      return overrun(variant, genome) ?? rowOf(at, merged(variant, derivedAt(place)));
    }
    const scores = scored[nextQuiet];
    const trackRows = rowsAt(nextQuiet++);
    return scores || trackRows ? rowOf(at, merged(variant, { claims: [], scores, trackRows }, own)) : own;
  });
}

/** With all the tables, only the gene views tell which of a variant's genes go by a former name. */
function needsGeneViews(columns: readonly Column[], hasAliases: boolean): boolean {
  // A predicted variant that is intergenic names no neighbours.
  return columns.some(
    (column) =>
      column !== NEIGHBOUR_KEYS &&
      (column.reads.includes(GENE_VIEWS_SLOT) || (hasAliases && column.reads.includes('genes'))),
  );
}

function genesClaimedIn({ claims }: Derived): string[] {
  const names: string[] = [];
  for (const { values } of claims) names.push(...genesInInfo(textAt(values, FIELD.genecode_comprehensive_info)));
  return names;
}

/** Answers for variants that are not stored, with what an import of the bare variants would store. */
export class Predictor {
  readonly #knowledge: Knowledge;
  /** The genomes for which the nearby genes have not been enough. */
  readonly #needingAliases = new WeakSet<Genome>();
  readonly #records = sharedLoader((variants: readonly Variant[]) => this.records(variants));
  readonly #effects = sharedLoader(async (variants: readonly Variant[]) =>
    predictAll(variants, await this.#knowledge.genome()),
  );

  readonly #derived = sharedLoader(async (variants: readonly Variant[]) =>
    deriveAll(variants, await this.#knowledge.genome()),
  );

  constructor(knowledge: Knowledge) {
    this.#knowledge = knowledge;
  }

  /** Of normalised variants whose REF has been checked. One beyond its chromosome's end gets the reason instead. */
  records(variants: readonly Variant[]): Promise<(VariantRecord | UserError)[]> {
    return this.#withMerging(regionsOf(variants), undefined, (merging) => recordsOf(variants, merging));
  }

  /** As `records`, but much quicker for a genome, and fit only for a batch of these columns. */
  recordsToBatch(
    variants: readonly Variant[],
    columns: readonly Column[],
  ): Promise<(PredictedRow | Renamed | UserError)[]> {
    const regions = regionsOf(variants);
    return this.#withMerging(regions, columns, async (merging) => {
      const renamer = merging.genome.transcripts.isEmpty ? undefined : await Renamer.over(regions, merging);
      return rowsOf(variants, renamer, columns, merging);
    });
  }

  /** Runs `work` with a renamer for these regions. It may be run again, and only its last result counts. */
  renaming<Result>(
    regions: readonly Region[],
    columns: readonly Column[],
    work: (renamer: Renamer) => Result,
  ): Promise<Result> {
    return this.#withMerging(regions, columns, async (merging) => work(await Renamer.over(regions, merging)));
  }

  /** Runs `work` with only the nearby genes, and again with all the tables if that turns out to be too little. With `columns`, records need hold no more than those. */
  async #withMerging<Result>(
    regions: readonly Region[],
    columns: readonly Column[] | undefined,
    work: (merging: Merging) => Promise<Result>,
  ): Promise<Result> {
    const genome = await this.#knowledge.genome();
    const whole = this.#needingAliases.has(genome) ? await this.#knowledge.geneIndex() : undefined;
    const indexAt = whole ? () => whole : await this.#knowledge.geneIndexesNear(regions);
    // Read after the genome, it lists every track of that.
    const origins = originsIn(await this.#knowledge.meta());
    const rulesOf = new Map<GeneIndex, MergeRules>();
    const omitsGeneViews = columns !== undefined && !needsGeneViews(columns, whole !== undefined);
    const listsClaims = omitsGeneViews && columns.some(({ reads }) => reads.includes('genes'));
    let needsAliases = false;
    const merged: Merging['merged'] = (variant, derived, renamed) => {
      const index = indexAt(variant);
      if (!rulesOf.has(index)) rulesOf.set(index, { ...rulesWithoutImports(index, origins), omitsGeneViews });
      // A transcript's gene may go by a former name, unless a table lists it under this one.
      needsAliases ||= derived.claims.some(({ values }) => {
        const gene = textAt(values, FIELD.gene);
        return gene !== undefined && !index.isSymbol(geneKey(gene));
      });
      const rows = withTrackRows(NO_CONTRIBUTIONS, derived.trackRows);
      const values = merge(variant, rows, rulesOf.get(index) as MergeRules, derived);
      const claimed = listsClaims ? (renamed?.pattern.claimedGenes ?? genesClaimedIn(derived)) : NO_GENES;
      return new PredictedRecord(
        variant,
        renamed ? renamed.pattern.complete(values, renamed) : values,
        rows,
        claimed,
        index,
      );
    };
    const result = await work({ genome, indexAt, merged });
    if (!needsAliases || whole) return result;
    this.#needingAliases.add(genome);
    return this.#withMerging(regions, columns, work);
  }

  /** Of a variant in any spelling. Calls made in the same turn share their reads. */
  async record(variant: Variant): Promise<VariantRecord> {
    const { reference } = await this.#knowledge.genome();
    const normalised = await normalise(variant, reference);
    const { chromosome, position, ref } = normalised;
    const bases = await reference.bases(regionOfVariant(normalised));
    if (!agrees(ref, bases))
      throw new UserError(
        'reference_mismatch',
        `the reference has ${quote(bases)} at ${chromosome}:${position}, not ${quote(ref)}`,
      );
    // The loader throws the errors among its results.
    return this.#records.load(normalised) as Promise<VariantRecord>;
  }

  derived(variant: Variant): Promise<Derived> {
    return this.#derived.load(variant);
  }

  /** How many effects the variant has, without working them out. */
  async transcriptsNear(variant: Variant): Promise<number> {
    const { chromosome, start, end } = regionOfVariant(variant);
    const reach = { chromosome, start: Math.max(1, start - REACH), end: end + variant.alt.length - 1 + REACH };
    return (await (await this.#knowledge.genome()).transcripts.load([reach]))(reach).length;
  }

  /** On every transcript, the most important first. */
  async effects(variant: Variant): Promise<Effect[]> {
    return (await this.#effects.load(variant)).effects?.toSorted(byImportance) ?? [];
  }
}
