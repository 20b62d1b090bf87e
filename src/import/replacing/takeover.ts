import { isTrack } from '../../coverage/facts.ts';
import { ANNOTATION_FIELDS, FIELD } from '../../fields/fields.ts';
import type { Reference } from '../../genome/reference.ts';
import type { Contribution } from '../../merge/contribution.ts';
import { saysTheSame } from '../../merge/history.ts';
import { SOURCE_KINDS } from '../../merge/sources.ts';
import type { VariantRecord } from '../../store/documents/codec.ts';
import { holdsVariants } from '../../store/merge-rules.ts';
import type { ImportEntry, Meta } from '../../store/meta.ts';
import { kindOf, type Variant } from '../../variant/variant.ts';
import { SeenVariants } from './seen-variants.ts';

/** These take 128 MB. Any further rows are written as if they had changed. */
const MOST_KEPT = 12_000_000;

/** Their values are chosen by rules of their own, or joined. In any other slot the later import wins. */
const RULED_SLOTS = new Set([FIELD.rsid.slot, ...ANNOTATION_FIELDS.flatMap(({ block, slot }) => (block ? slot : []))]);

/**
 * A new file that keeps the stored rows of the import that it replaces wherever it says the same, and writes only the
 * others. An update of ClinVar that wrote every row took 4.6 times as long as a first load.
 */
export class Takeover {
  readonly old: ImportEntry;
  readonly heir: ImportEntry;
  /** The variants whose old row stands for the new file's. */
  readonly kept = new SeenVariants();
  /** Set if a variant that the new file lacks keeps its old row, which then has to stay the old import's. */
  sparesSome = false;
  /** The variants of the rows that `keepsKnown` has turned down. */
  readonly #compared = new SeenVariants();
  readonly #ofSource: ReadonlySet<number>;
  readonly #reference: Reference;

  constructor(old: ImportEntry, heir: ImportEntry, { imports }: Meta, reference: Reference) {
    this.old = old;
    this.heir = heir;
    this.#ofSource = new Set(imports.flatMap(({ source, generation }) => (source === old.source ? generation : [])));
    this.#reference = reference;
  }

  /** Keeps the variant's old row if that is all that the source has said of it, and these rows say just the same. */
  keeps({ variant, contributions = [] }: VariantRecord, rows: readonly Contribution[]): boolean {
    const held = contributions.filter(({ generation }) => this.#ofSource.has(generation));
    const row = rows[0];
    const old = held[0];
    if (!row || rows.length > 1 || held.length > 1 || old?.generation !== this.old.generation) return false;
    // Lines order the rows that a later reference shows to be one variant.
    if (row.line !== old.line && !this.#reference.covers(variant)) return false;
    return this.kept.size < MOST_KEPT && saysTheSame(row, old) && this.kept.add(variant);
  }

  /**
   * As `keeps`, but without the stored row, for a line that the old import is known to have loaded. It has to be asked
   * about every row in the file's order, with `isKnown` false for the others.
   */
  keepsKnown(variant: Variant, isKnown: boolean): boolean {
    const mayStay = isKnown && (kindOf(variant) === 'SNV' || this.#reference.covers(variant));
    if (mayStay && this.kept.size < MOST_KEPT && !this.#compared.has(variant) && this.kept.add(variant)) return true;
    this.#compared.add(variant);
    return false;
  }

  /** A variant may come again after its row was kept. That row then has to be written after all, before the others. */
  keptRows(variant: Variant, held: readonly Contribution[]): Contribution[] {
    const { generation } = this.heir;
    if (!this.kept.has(variant) || held.some((row) => row.generation === generation)) return [];
    return held.flatMap((row) => (row.generation === this.old.generation ? { ...row, generation } : []));
  }

  /** Whether every record is the same if the new import takes the old one's number, and so its place in the order of imports. */
  canTakeNumber({ imports }: Meta): boolean {
    const { old, heir } = this;
    const unruled = (heir.gives ?? []).filter((slot) => !RULED_SLOTS.has(slot));
    const dependsOnOrder = (other: ImportEntry): boolean => {
      if (other.generation <= old.generation || other.generation >= heir.generation) return false;
      if (other.source === heir.source) return !other.retired;
      return (holdsVariants(other) || isTrack(other)) && unruled.some((slot) => other.gives?.includes(slot) ?? true);
    };
    const dependsOnRelease = (other: ImportEntry): boolean =>
      old.release !== heir.release &&
      other.source !== heir.source &&
      clinicalRankOf(heir) !== undefined &&
      clinicalRankOf(other) === clinicalRankOf(heir);
    return !this.sparesSome && !imports.some((other) => dependsOnOrder(other) || dependsOnRelease(other));
  }
}

/** Of two sources of one rank, the later release gives the significance. */
function clinicalRankOf(entry: ImportEntry): number | undefined {
  return holdsVariants(entry) && entry.blocks.includes('clinical') ? SOURCE_KINDS[entry.kind].clinical : undefined;
}
