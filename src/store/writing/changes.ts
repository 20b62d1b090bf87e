import type { Flags } from '../../fields/summary.ts';
import { coordinateOf } from '../../variant/coordinates.ts';
import { KINDS, kindOf } from '../../variant/variant.ts';
import { isCopiedAlike } from '../copy/upkeep.ts';
import { type Delta, recountAt } from '../counts/update.ts';
import type { FullRecord } from '../documents/codec.ts';
import { flagsInGene } from '../documents/record-in-gene.ts';
import { VariantWrites } from './encoded-writes.ts';

/** One variant's step: new (no `before`), changed, or removed (no `after`). */
export interface Change {
  readonly before?: FullRecord | undefined;
  readonly after?: FullRecord | undefined;
}

/** By gene key; `undefined` is the whole store's tree. */
export type DeltasByTree = Map<string | undefined, Delta[]>;

/** The changes of one commit. It keeps only what has to be written, so that their records can be collected young. */
export class ChangeSet {
  size = 0;
  readonly writes = new VariantWrites();
  /** What the changes add to each tree of counts, and take from it. */
  readonly deltas: DeltasByTree = new Map();
  /** The coordinates at which the changes make the column copy untrue. */
  readonly stale: number[] = [];
  /** By key, the spelling of each gene that the records lie in. */
  readonly geneNames: ReadonlyMap<string, string>;

  constructor(geneNames: ReadonlyMap<string, string> = new Map()) {
    this.geneNames = geneNames;
  }

  add(change: Change): void {
    const { before, after } = change;
    const record = (after ?? before) as FullRecord;
    const coordinate = coordinateOf(record.variant);
    this.size++;
    if (!after) this.writes.remove(record.key);
    else if (before) this.writes.replace(after);
    else this.writes.insert(after);
    if (!before || !after || !isCopiedAlike(before, after)) this.stale.push(coordinate);
    const kind = KINDS.indexOf(kindOf(record.variant));
    this.#count(change, undefined, coordinate, kind);
    for (const gene of before ? new Set([...before.genes, ...record.genes]) : record.genes)
      this.#count(change, gene, coordinate, kind);
  }

  #count({ before, after }: Change, gene: string | undefined, coordinate: number, kind: number): void {
    const was = flagsIfIn(before, gene);
    const is = flagsIfIn(after, gene);
    if (was === is) return;
    const deltas = this.deltas.get(gene) ?? [];
    if (deltas.length === 0) this.deltas.set(gene, deltas);
    // A departure can move a bin's bounds, which only a recount finds.
    if (is === undefined) deltas.push(recountAt(coordinate));
    else {
      if (was !== undefined) deltas.push({ coordinate, kind, flags: was, amount: -1 });
      deltas.push({ coordinate, kind, flags: is, amount: 1 });
    }
  }
}

function flagsIfIn(record: FullRecord | undefined, gene: string | undefined): Flags | undefined {
  return record && (gene === undefined || record.genes.includes(gene)) ? flagsInGene(record, gene) : undefined;
}
