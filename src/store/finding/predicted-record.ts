import type { Values } from '../../fields/fields.ts';
import { type Flags, flagsOf } from '../../fields/summary.ts';
import type { GeneIndex } from '../../genome/gene-index.ts';
import { geneKey } from '../../genome/genes.ts';
import type { Contribution } from '../../merge/contribution.ts';
import { sortFew } from '../../variant/sort-few.ts';
import { compareText, type Variant } from '../../variant/variant.ts';
import type { VariantRecord } from '../documents/codec.ts';
import { keyOf } from '../documents/keys.ts';

/** The record of a variant that is not stored. What an import would store beside its values is worked out on demand. */
export class PredictedRecord implements VariantRecord {
  readonly isPredicted = true;
  readonly variant: Variant;
  readonly values: Values;
  /** The frequency tracks' rows. */
  readonly contributions: readonly Contribution[];
  /** The genes in which it has a consequence, where its values leave out the gene views that would name them. */
  readonly claimedGenes: readonly string[];
  readonly #index: GeneIndex;

  constructor(
    variant: Variant,
    values: Values,
    contributions: readonly Contribution[],
    claimedGenes: readonly string[],
    index: GeneIndex,
  ) {
    this.variant = variant;
    this.values = values;
    this.contributions = contributions;
    this.claimedGenes = claimedGenes;
    this.#index = index;
  }

  get key(): string {
    return keyOf(this.variant);
  }

  get flags(): Flags {
    return flagsOf(this.values);
  }

  get genes(): string[] {
    const genes = this.#index.genesOf(this.variant, this.values);
    for (const name of this.claimedGenes) genes.set(geneKey(name), name);
    return sortFew([...genes.keys()], compareText);
  }
}
