import { FIELD, textAt, type Values } from '../fields/fields.ts';
import { leadingTerm } from '../fields/summary.ts';
import { CHROMOSOMES, type Chromosome, chromosomeIndex } from '../variant/chromosomes.ts';
import { type Region, regionHolds } from '../variant/region.ts';
import type { Site, Variant } from '../variant/variant.ts';
import type { Constraint } from './constraint.ts';
import { geneKey, namedGenes } from './genes.ts';
import type { ManePair } from './transcripts/model.ts';

/** What a gene table or an alias table says of one gene. */
export interface GeneListing {
  readonly name: string;
  readonly loci: readonly Region[];
  readonly aliases: readonly string[];
  /** Its MANE transcripts, as accessions without their version. */
  readonly transcripts?: readonly string[] | undefined;
  /** The same with their versions, proteins and status. Format 1 did not keep these. */
  readonly mane?: readonly ManePair[] | undefined;
  /** As `geneIdsIn` spells them. Format 1 did not keep these. */
  readonly ids?: readonly string[] | undefined;
  /** Only on a row of a constraint table, which lists no gene: its symbol may be out of date, or empty. */
  readonly constraint?: Constraint | undefined;
}

const BIN_WIDTH = 100_000;

const binOf = (chromosome: Chromosome, position: number): number =>
  Math.floor(position / BIN_WIDTH) * CHROMOSOMES.length + chromosomeIndex(chromosome);

/** Decides which genes a variant belongs to. */
export class GeneIndex {
  readonly #byBin = new Map<number, { key: string; name: string; locus: Region }[]>();
  readonly #geneOfMane = new Map<string, string>();
  readonly #symbols = new Set<string>();
  readonly #aliases = new Map<string, string[]>();

  constructor(listings: Iterable<GeneListing>) {
    for (const { name, loci, aliases = [], transcripts = [] } of listings) {
      const key = geneKey(name);
      this.#symbols.add(key);
      for (const transcript of transcripts) this.#geneOfMane.set(transcript, name);
      if (aliases.length > 0) this.#aliases.set(key, [...(this.#aliases.get(key) ?? []), ...aliases.map(geneKey)]);
      for (const locus of loci) {
        for (let at = locus.start - (locus.start % BIN_WIDTH); at <= locus.end; at += BIN_WIDTH) {
          const bin = binOf(locus.chromosome, at);
          const known = this.#byBin.get(bin);
          if (known) known.push({ key, name, locus });
          else this.#byBin.set(bin, [{ key, name, locus }]);
        }
      }
    }
  }

  /**
   * The genes in which the record has a consequence or that it names. A gene whose own consequence is unknown has the
   * variants of its span too, unless they are exonic or splicing in another gene: a stop in OMG, which lies in an intron
   * of NF1, is no loss of function of NF1. Maps keys to spellings.
   */
  genesOf(variant: Variant, values: Values): Map<string, string> {
    const genes = namedGenes(values);
    const spanning = this.#byBin.size > 0 ? this.#byBin.get(binOf(variant.chromosome, variant.position)) : undefined;
    if (!spanning?.some(({ key, locus }) => regionHolds(locus, variant) && !genes.has(key))) return genes;
    const named = [...genes.keys()];
    const category = leadingTerm(textAt(values, FIELD.genecode_comprehensive_category) ?? '');
    const isClaimed = named.length > 0 && (category === 'exonic' || category === 'splicing');
    for (const { key, name, locus } of spanning) {
      if (genes.has(key) || !regionHolds(locus, variant)) continue;
      if (!isClaimed || named.some((other) => other === key || this.isFormerName(other, key))) genes.set(key, name);
    }
    return genes;
  }

  /** A stretch around a site in which the same genes span every position, and a text that is equal for the same genes. */
  spanningAt({ chromosome, position }: Site): { region: Region; keys: string } {
    const region = {
      chromosome,
      start: position - (position % BIN_WIDTH),
      end: position - (position % BIN_WIDTH) + BIN_WIDTH - 1,
    };
    let keys = '';
    for (const { key, locus } of this.#byBin.get(binOf(chromosome, position)) ?? []) {
      for (const edge of [locus.start, locus.end + 1])
        if (edge <= position) region.start = Math.max(region.start, edge);
        else region.end = Math.min(region.end, edge - 1);
      if (locus.start <= position && position <= locus.end) keys += ` ${key}`;
    }
    return { region, keys };
  }

  /** The keys of the genes whose spans overlap a region. */
  overlapping({ chromosome, start, end }: Region): string[] {
    const keys = new Set<string>();
    for (let at = start - (start % BIN_WIDTH); at <= end; at += BIN_WIDTH)
      for (const { key, locus } of this.#byBin.get(binOf(chromosome, at)) ?? [])
        if (locus.start <= end && locus.end >= start) keys.add(key);
    return [...keys];
  }

  /** The gene whose MANE transcript this is, in any version. */
  geneOfMane(transcript: string): string | undefined {
    const dot = transcript.indexOf('.');
    return this.#geneOfMane.get(dot < 0 ? transcript : transcript.slice(0, dot));
  }

  isSymbol(key: string): boolean {
    return this.#symbols.has(key);
  }

  isFormerName(name: string, key: string): boolean {
    return !this.#symbols.has(name) && (this.#aliases.get(key)?.includes(name) ?? false);
  }
}
