import type { FirstLoadCopy } from '../../store/copy/first-load.ts';
import type { FullRecord } from '../../store/documents/codec.ts';
import { type Change, ChangeSet } from '../../store/writing/changes.ts';
import type { ImportRun } from '../run.ts';

/** With one, merging would stop whenever MongoDB is slow for a moment. */
const MOST_COMMITS = 2;

function emptyCommit(): { changes: ChangeSet; keys: string[]; geneNames: Map<string, string> } {
  const geneNames = new Map<string, string>();
  return { changes: new ChangeSet(geneNames), keys: [], geneNames };
}

/** Gathers an import's changes into commits, which are stored one after another while it goes on merging. */
export class CommitQueue {
  readonly #run: ImportRun;
  /** Present if the store held no variant before. */
  #copy: FirstLoadCopy | undefined;
  #open = emptyCommit();
  #commits: { readonly keys: readonly string[]; readonly done: Promise<void> }[] = [];
  #highestKey = '';

  constructor(run: ImportRun) {
    this.#run = run;
  }

  /** Call before the first change. */
  async begin(): Promise<void> {
    this.#copy = await this.#run.writer.sink?.copyOfFirstLoad();
    this.#copy?.follow(this.#run.writer.meta);
  }

  get isFirstLoad(): boolean {
    return this.#copy !== undefined;
  }

  /** Stores the changes so far, if any is of one of these variants. It gives those of their keys that may be stored. */
  async settleFor(group: ReadonlyMap<string, unknown>): Promise<string[]> {
    const keys = [...group.keys()];
    const passed = keys.filter((key) => key <= this.#highestKey);
    const isShared = (pending: { readonly keys: readonly string[] }): boolean =>
      pending.keys.some((key) => group.has(key));
    if (passed.length > 0 && [this.#open, ...this.#commits].some(isShared)) await this.finish();
    return this.#copy ? passed : keys;
  }

  add(change: Change & { readonly after: FullRecord }): void {
    const { key } = change.after;
    if (!this.#run.writer.sink) return;
    this.#open.changes.add(change);
    this.#open.keys.push(key);
    this.#copy?.add(change.after);
    if (key > this.#highestKey) this.#highestKey = key;
  }

  /** Takes the spellings of the genes that the changes lie in. */
  noteGenes(names: ReadonlyMap<string, string>): void {
    const { geneNames } = this.#open;
    for (const [gene, name] of names) if (name > (geneNames.get(gene) ?? '')) geneNames.set(gene, name);
  }

  async finish(): Promise<void> {
    await this.commit();
    await this.settled();
  }

  /** Resolves once no commit is running. */
  async settled(): Promise<void> {
    await this.#commits.at(-1)?.done;
  }

  /** Runs a write after those that have begun, and before any later one. */
  inTurn(write: () => Promise<void>, keys: readonly string[] = []): Promise<void> {
    const done = this.settled().then(write);
    // A failure is thrown where a commit is next awaited.
    done.catch(() => undefined);
    this.#commits.push({ keys, done });
    return done;
  }

  /** Begins to store the changes so far, and waits only if too many others are still to be stored. */
  async commit(): Promise<void> {
    this.#copy?.follow(this.#run.writer.meta);
    const { changes, keys } = this.#open;
    const chunks = this.#copy?.takeFinished() ?? [];
    const { sink } = this.#run.writer;
    this.#open = emptyCommit();
    if (!sink || keys.length === 0) return;
    void this.inTurn(async () => {
      // The rules of merging depend on the import's entry, so it is saved before the variants are.
      await this.#run.save();
      await sink.commit(changes);
      await sink.copy.append(chunks);
    }, keys);
    while (this.#commits.length > MOST_COMMITS) {
      await this.#commits[0]?.done;
      this.#commits.shift();
    }
  }
}
