import { FIELD, textAt } from '../../fields/fields.ts';
import { geneIdsIn } from '../../genome/constraint.ts';
import { geneKey, genesInGeneinfo } from '../../genome/genes.ts';
import { accessionKey } from '../../genome/transcripts/mane.ts';
import { regionOfSpan } from '../../variant/coordinates.ts';
import { type Region, uniteRegions, wholeChromosome } from '../../variant/region.ts';
import { RegionSet } from '../../variant/region-set.ts';
import type { Collections } from '../collections.ts';
import { decodeBins, GENE_ROOT_PREFIX, geneOfRoot } from '../counts/node.ts';
import { decodeRecord, documentKeyOf } from '../documents/codec.ts';
import { keyOfGene, outlinesOf, type TranscriptKey } from '../genome/transcript-documents.ts';
import { isInForce, type Meta } from '../meta.ts';
import { type GeneDocument, listingGenerations } from './gene-listings.ts';

const MITOCHONDRIAL_GENES = 37;
/** A longer deletion may start far from a gene that it names. */
const LONGEST_PLACING_ALLELE = 50;
/** ClinVar names thousands of enhancers and silencers in this way, and they have no transcripts to lack. */
const UNNAMED_LOCUS = /^LOC\d+$/;
const DOCUMENTS_PER_REPLY = 50_000;
const [GENEINFO, CATEGORY] = [FIELD.geneinfo, FIELD.genecode_comprehensive_category];

type Listing = Pick<GeneDocument, 'key' | 'loci' | 'aliases' | 'transcripts' | 'ids'>;

/** Which genes have a loaded transcript, under whatever name. */
class LoadedGenes {
  readonly spans: RegionSet;
  readonly hasAllOfMt: boolean;
  readonly #chromosomes = new Map<TranscriptKey, Set<string>>();
  /** Their further names, and their ids. */
  readonly #otherNames = new Set<string>();

  constructor(outlines: readonly { region: Region; keys: readonly TranscriptKey[] }[], listings: readonly Listing[]) {
    this.spans = new RegionSet(outlines.map(({ region }) => region));
    const mitochondrial = outlines.filter(({ region }) => region.chromosome === 'MT');
    this.hasAllOfMt = new Set(mitochondrial.map(({ region }) => region.start)).size >= MITOCHONDRIAL_GENES;
    for (const { region, keys } of outlines)
      for (const key of keys)
        this.#chromosomes.set(key, (this.#chromosomes.get(key) ?? new Set()).add(region.chromosome));
    for (const listing of listings) {
      if (!this.#keysOf(listing).some((key) => this.#chromosomes.has(key))) continue;
      for (const name of [listing.key, ...listing.aliases.map(geneKey), ...(listing.ids ?? [])])
        this.#otherNames.add(name);
    }
  }

  /** By the key of a symbol, or by an id. */
  has(name: string): boolean {
    return this.#chromosomes.has(keyOfGene(name)) || this.#otherNames.has(name);
  }

  lociWithout(listing: Listing): Region[] {
    const keys = this.#keysOf(listing);
    return listing.loci.filter(({ chromosome }) => !keys.some((key) => this.#chromosomes.get(key)?.has(chromosome)));
  }

  #keysOf({ key, transcripts = [] }: Listing): TranscriptKey[] {
    return [keyOfGene(key), ...transcripts.map(accessionKey)];
  }
}

/** The genes that have stored variants, by key, with the first to the last of them on each chromosome. */
async function* extentsOfGenes({ counts }: Collections): AsyncGenerator<[string, Region[]]> {
  const roots = counts.find({ _id: { $regex: `^${GENE_ROOT_PREFIX}` } }, { batchSize: DOCUMENTS_PER_REPLY });
  for await (const root of roots)
    yield [geneOfRoot(root._id) ?? '', decodeBins(root).flatMap((bin) => (bin ? regionOfSpan(bin) : []))];
}

/** Where each of these genes lies, going by the short variants in it. A gene that ClinVar's id shows to be loaded is left out. */
async function placesOf(
  { variants }: Collections,
  keys: ReadonlySet<string>,
  loaded: LoadedGenes,
  isClinvarOnly: boolean,
): Promise<Region[]> {
  if (keys.size === 0) return [];
  const geneinfoKey = documentKeyOf(GENEINFO.slot);
  const categoryKey = documentKeyOf(CATEGORY.slot);
  const filter = { g: { $in: [...keys] }, ...(isClinvarOnly && { [geneinfoKey]: { $exists: true } }) };
  const projection = { a: 1, g: 1, [geneinfoKey]: 1, [categoryKey]: 1 };
  const hulls = new Map<string, Region>();
  for await (const document of variants.find(filter, { projection, batchSize: DOCUMENTS_PER_REPLY })) {
    const { variant, values, genes } = decodeRecord(document);
    if (variant.ref.length > LONGEST_PLACING_ALLELE) continue;
    const pairs = textAt(values, GENEINFO)?.split('|') ?? [];
    const isRenamed = (pair: string): boolean => geneIdsIn(pair.split(':')[1] ?? '', '').some((id) => loaded.has(id));
    // An intergenic variant's other names are those of its neighbours.
    const named =
      isClinvarOnly || textAt(values, CATEGORY) === 'intergenic'
        ? pairs.flatMap((pair) => (isRenamed(pair) ? [] : genesInGeneinfo(pair).map(geneKey)))
        : genes;
    const { chromosome, position } = variant;
    for (const key of named.filter((name) => keys.has(name))) {
      const { start, end } = hulls.get(`${chromosome} ${key}`) ?? { start: position, end: position };
      hulls.set(`${chromosome} ${key}`, { chromosome, start: Math.min(start, position), end: Math.max(end, position) });
    }
  }
  return [...hulls.values()];
}

/** Where the store knows of a gene whose transcript it lacks, as far as its files of transcripts reach. */
export async function findGenesWithoutTranscripts(collections: Collections, meta: Meta): Promise<Region[]> {
  const inForce = meta.imports.filter(isInForce);
  const files = inForce.filter(({ transcriptSpans }) => transcriptSpans);
  if (files.length === 0 || meta.synthetic) return [];
  const reach = new RegionSet(files.flatMap(({ transcriptSpans = [] }) => transcriptSpans));
  const projection = { _id: 0, key: 1, loci: 1, aliases: 1, transcripts: 1, ids: 1 };
  const [outlines, listings] = await Promise.all([
    outlinesOf(
      collections.transcripts,
      files.map(({ generation }) => generation),
    ),
    collections.genes
      .find<Listing>({ generation: { $in: listingGenerations(meta) } }, { projection, batchSize: DOCUMENTS_PER_REPLY })
      .toArray(),
  ]);
  const loaded = new LoadedGenes(outlines, listings);
  const uncovered = (region: Region): Region[] => reach.inside(region).flatMap((part) => loaded.spans.outside(part));

  const placed = new Set(listings.filter(({ loci }) => loci.length > 0).map(({ key }) => key));
  const isUnplaced = (key: string): boolean => !placed.has(key) && !loaded.has(key);
  const patched = new Set(inForce.flatMap(({ genesOnPatches = [] }) => genesOnPatches).filter(isUnplaced));
  const others = new Set<string>();
  if (inForce.some(({ gives }) => gives?.includes(GENEINFO.slot))) {
    for await (const [key, extents] of extentsOfGenes(collections)) {
      if (!isUnplaced(key) || patched.has(key) || UNNAMED_LOCUS.test(key)) continue;
      if (extents.some((extent) => uncovered(extent).length > 0)) others.add(key);
    }
  }

  const nuclear = [
    ...listings.flatMap((listing) => loaded.lociWithout(listing)),
    ...(await placesOf(collections, patched, loaded, false)),
    // These are mostly antisense and other RNA genes, which must not silence the gene that they lie in.
    ...(await placesOf(collections, others, loaded, true)).flatMap(uncovered),
  ].filter(({ chromosome }) => chromosome !== 'MT');
  const mitochondrial = loaded.hasAllOfMt ? [] : uncovered(wholeChromosome('MT'));
  return uniteRegions([...nuclear.flatMap((region) => reach.inside(region)), ...mitochondrial]);
}
