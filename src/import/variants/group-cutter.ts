import { LONGEST_REPEAT } from '../../genome/normalise.ts';
import type { Site } from '../../variant/variant.ts';
import { VARIANTS_PER_WRITE } from './record-builder.ts';
import type { PreparedRow } from './row-preparer.ts';

/** A value is a slice of its line, and keeps all of that in memory until it is written. */
const CHARACTERS_PER_WRITE = 16 * 2 ** 20;
/** Three groups are under way at once, and the garbage collector runs after about 500 variants. */
const SMALL_GROUP = 100;

/**
 * Decides where a file's rows are cut into commits, and those into groups. The first commit is one group, so that a
 * small file is checked whole before anything is written. So is any other once the file has shown to be unsorted.
 */
export class GroupCutter {
  #isSorted = true;
  #hasCommitted = false;
  #last: Site | undefined;
  #inGroup = 0;
  #inCommit = 0;
  #characters = 0;

  /** The rows of one position stay together. */
  endsGroupBefore({ alleles: [allele] }: PreparedRow): boolean {
    if (!allele) return false;
    const last = this.#last;
    const site = allele.variant;
    const step = last?.chromosome === site.chromosome ? site.position - last.position : 1;
    this.#last = site;
    // Left-alignment moves an indel back a little.
    if (step < -LONGEST_REPEAT) this.#isSorted = false;
    const ends = this.#isSorted && this.#hasCommitted && step > 0 && this.#inGroup >= SMALL_GROUP;
    if (ends) this.#inGroup = 0;
    return ends;
  }

  endsCommitWith({ alleles, text }: PreparedRow): boolean {
    this.#inGroup += alleles.length;
    this.#inCommit += alleles.length;
    if (this.#inCommit > 0) this.#characters += text.length;
    if (this.#inCommit < VARIANTS_PER_WRITE && this.#characters < CHARACTERS_PER_WRITE) return false;
    [this.#hasCommitted, this.#inGroup, this.#inCommit, this.#characters] = [true, 0, 0, 0];
    return true;
  }
}
