import { LRUCache } from 'lru-cache';
import { quote, UserError } from '../../errors.ts';
import { requireChromosome, requireGene, type SymbolOf } from '../../hgvs/choosing.ts';
import {
  changeKey,
  type LoadedName,
  loadedNamesOf,
  NAMING_FIELDS,
  statesTruly,
  strandOf,
} from '../../hgvs/loaded-name.ts';
import type { Meant } from '../../hgvs/meant.ts';
import { type Name, splitVersion, wrongName } from '../../hgvs/name.ts';
import { describes } from '../../hgvs/protein-change.ts';
import { Selection } from '../documents/selection.ts';
import { findGene } from '../genes/genes.ts';
import type { Store } from '../store.ts';

export interface LoadedMatch extends LoadedName {
  readonly isOtherVersion: boolean;
}

/** A gene's names by their accession without its version, and then by `changeKey`. */
type NameIndex = Map<string, Map<string, LoadedName[]>>;

const NAMES = Selection.ofParts(NAMING_FIELDS.map(({ slot }) => slot));
const GENES_KEPT = 100;

/** Matches names against those that imported files gave. It keeps what it has read, so it serves one request or batch. */
export class LoadedNames {
  readonly #store: Store;
  readonly #symbolOf: SymbolOf;
  readonly #signal: AbortSignal | undefined;
  readonly #indexes = new LRUCache<string, Promise<NameIndex>>({ max: GENES_KEPT });
  #lastRead: Promise<unknown> = Promise.resolve();

  constructor(store: Store, symbolOf: SymbolOf, signal?: AbortSignal) {
    this.#store = store;
    this.#symbolOf = symbolOf;
    this.#signal = signal;
  }

  /** The accessions on which a gene's variants have names. */
  async accessionsOf(gene: string): Promise<string[]> {
    return [...(await this.#indexOf(gene)).keys()].sort();
  }

  async matching(name: Name, { gene, accessions, isVersioned }: Meant): Promise<LoadedMatch[]> {
    const index = await this.#indexOf(gene);
    const matches: LoadedMatch[] = [];
    for (const [stem, version] of accessions.map(splitVersion)) {
      const byChange = index.get(stem) ?? new Map<string, LoadedName[]>();
      const all = (): LoadedName[] => [...byChange.values()].flat();
      const found = name.change
        ? (byChange.get(changeKey(name.change)) ?? [])
        : all().filter(({ protein }) => protein && describes(name.protein, protein));
      for (const loaded of found) {
        const isOtherVersion = isVersioned && (!version || splitVersion(loaded.accession)[1] !== version);
        if (loaded.gene) await requireGene(name, loaded.accession, loaded.gene, this.#symbolOf);
        requireChromosome(name, loaded.accession, loaded.variant.chromosome);
        if (name.change) {
          const needsStrand = name.change.operation.stated && !loaded.change?.operation.stated;
          const fits =
            statesTruly(name.change, loaded, needsStrand ? strandOf(all()) : undefined) &&
            (!name.protein || !loaded.protein || describes(name.protein, loaded.protein));
          if (!fits) throw wrongName(name, `states what is not true of ${loaded.accession} ${quote(loaded.text)}`);
          if (name.protein?.residue && !loaded.protein)
            throw new UserError(
              'unsupported_variant',
              `${quote(name.text)} states a protein change, and none is loaded to check it against`,
            );
        }
        matches.push({ ...loaded, isOtherVersion });
      }
    }
    return matches;
  }

  #indexOf(gene: string): Promise<NameIndex> {
    let index = this.#indexes.get(gene);
    if (!index) {
      // One gene at a time, however many a list of names asks for.
      index = this.#lastRead.then(() => this.#read(gene));
      this.#lastRead = index.catch(() => undefined);
      this.#indexes.set(gene, index);
    }
    return index;
  }

  async #read(symbol: string): Promise<NameIndex> {
    const index: NameIndex = new Map();
    const gene = await findGene(this.#store, symbol);
    for await (const records of gene?.variants.records({ signal: this.#signal }, NAMES) ?? []) {
      for (const name of records.flatMap(({ variant, values }) => loadedNamesOf(variant, values))) {
        const [stem] = splitVersion(name.accession);
        const key = name.change ? changeKey(name.change) : name.text;
        const byChange = index.get(stem) ?? new Map<string, LoadedName[]>();
        index.set(stem, byChange.set(key, [...(byChange.get(key) ?? []), name]));
      }
    }
    return index;
  }
}
