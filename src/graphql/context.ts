import type { Gene, Store } from '../store/store.ts';
import { geneKey } from '../variant/genes.ts';

/** What one operation's resolvers share. */
export class Context {
  readonly store: Store;
  #genes: Map<string, Promise<Gene | undefined>> | undefined;

  constructor(store: Store) {
    this.store = store;
  }

  /** A gene is read once for each operation, however many variants name it. */
  readonly gene = (name: string): Promise<Gene | undefined> => {
    this.#genes ??= new Map();
    const key = geneKey(name);
    const gene = this.#genes.get(key) ?? this.store.gene(name);
    this.#genes.set(key, gene);
    return gene;
  };
}
