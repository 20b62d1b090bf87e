import type { BatchService } from '../batch/service.ts';
import { VariantFinder } from '../store/finder.ts';
import { findGene, type Gene } from '../store/genes.ts';
import type { Store } from '../store/store.ts';
import { geneKey } from '../variant/genes.ts';

/** What lives as long as the server. */
export interface Services {
  readonly store: Store;
  readonly batches: BatchService;
}

/** What one operation's resolvers share. */
export class Context {
  readonly store: Store;
  readonly batches: BatchService;
  readonly finder: VariantFinder;
  #genes: Map<string, Promise<Gene | undefined>> | undefined;

  constructor({ store, batches }: Services) {
    this.store = store;
    this.batches = batches;
    this.finder = new VariantFinder(store);
  }

  /** A gene is read once for each operation, however many variants name it. */
  gene(name: string): Promise<Gene | undefined> {
    this.#genes ??= new Map();
    const key = geneKey(name);
    const gene = this.#genes.get(key) ?? findGene(this.store, name);
    this.#genes.set(key, gene);
    return gene;
  }
}
