import { UserError } from '../../errors.ts';
import type { ViewChoice } from '../../fields/gene-views.ts';
import { liftVariant } from '../../genome/lift-variant.ts';
import type { Chain } from '../../genome/liftover.ts';
import { canShiftLeft, normalise, trim } from '../../genome/normalise.ts';
import type { Reference } from '../../genome/reference.ts';
import { spellOut } from '../../genome/spell-out.ts';
import type { Assembly } from '../../variant/chromosomes.ts';
import { type Edit, isEdit } from '../../variant/edit.ts';
import type { Variant } from '../../variant/variant.ts';
import { type NamedId, requireAssembly, type VariantId } from '../../variant/variant-id.ts';
import type { VariantRecord } from '../documents/codec.ts';
import { Selection } from '../documents/selection.ts';
import { assemblyOf } from '../meta.ts';
import type { Store } from '../store.ts';
import { NameFinder } from './name-finder.ts';

const NAMES_A_RANGE = /\d *_/;

export const noChainFrom = (from: string, own: Assembly): UserError =>
  new UserError('wrong_assembly', `this store is ${own}, and has no chain file that lifts from ${from}`);

export const basesIn = ({ ref, alt }: Variant): number => ref.length + alt.length;

/** Finds variants however they are spelled. */
export class VariantFinder {
  readonly #store: Store;
  #names: NameFinder | undefined;

  constructor(store: Store) {
    this.#store = store;
  }

  async reference(): Promise<Reference> {
    return (await this.#store.genome()).reference;
  }

  /** The most bases that `spellOut` would give, found without reading them. Only a name with a range needs the store. */
  basesOf(id: VariantId | NamedId): number | Promise<number> {
    if ('name' in id) {
      if (!NAMES_A_RANGE.test(id.name)) return id.name.length;
      this.#names ??= new NameFinder(this.#store);
      return this.#names.lengthOf(id.name).then((length) => 2 * length + id.name.length);
    }
    if (!isEdit(id.change)) return basesIn(id.change);
    const { length, inserted } = id.change;
    return length + (typeof inserted === 'string' ? inserted.length : length);
  }

  /** The id's variant with both alleles written out, perhaps not yet normalised. `asked` is the assembly of its position. */
  async spellOut(id: VariantId | NamedId, asked?: Assembly): Promise<Variant> {
    if ('name' in id) {
      this.#names ??= new NameFinder(this.#store);
      return this.#names.variantOf(id.name);
    }
    const chain = (id.stated || asked) && (await this.chainFor(id, asked));
    if (chain) return this.lift(id.change, chain);
    return isEdit(id.change) ? spellOut(id.change, await this.reference()) : id.change;
  }

  /** A variant that is asked for by a transcript's name is answered on that transcript. */
  async choiceOf(id: VariantId | NamedId, variant: Variant): Promise<ViewChoice | undefined> {
    return 'name' in id ? this.#names?.choiceOf(id.name, variant) : undefined;
  }

  /** Undefined for an id of the store's own assembly. */
  async chainFor({ stated }: VariantId, asked: Assembly | undefined): Promise<Chain | undefined> {
    if (stated && asked && stated.assembly !== asked)
      throw new UserError('wrong_assembly', `${stated.by} belongs to ${stated.assembly}, not ${asked}`);
    const from = stated?.assembly ?? asked;
    const own = assemblyOf(await this.#store.meta());
    if (!from || from === own) return undefined;
    const chain = await this.#store.chain();
    if (chain?.from !== from) {
      requireAssembly({ stated }, own);
      throw noChainFrom(from, own);
    }
    return chain;
  }

  async lift(change: Variant | Edit, chain: Chain): Promise<Variant> {
    const isStored = async (variant: Variant): Promise<boolean> => Boolean(await this.find(variant, Selection.FLAGS));
    return liftVariant(change, chain, { reference: await this.reference(), isStored });
  }

  /** Tries the trimmed form, and then the left-aligned one. */
  async find(variant: Variant, selection: Selection): Promise<VariantRecord | undefined> {
    const trimmed = trim(variant);
    const record = await this.#store.lookups.variant(trimmed, selection);
    if (record || !canShiftLeft(trimmed)) return record;
    const aligned = await normalise(trimmed, await this.reference());
    return aligned.position === trimmed.position ? undefined : this.#store.lookups.variant(aligned, selection);
  }
}
