import { setImmediate as nextTurn } from 'node:timers/promises';
import { type Contribution, withoutTrackRows } from '../../merge/contribution.ts';
import { addContributions } from '../../merge/history.ts';
import type { FullRecord } from '../../store/documents/codec.ts';
import { keyOf } from '../../store/documents/keys.ts';
import type { ImportEntry } from '../../store/meta.ts';
import type { Change } from '../../store/writing/changes.ts';
import type { Region } from '../../variant/region.ts';
import { kindOf, type Variant } from '../../variant/variant.ts';
import { requireVariantsFit } from '../genome/assembly-checks.ts';
import type { VariantFile } from '../readers/variant-file.ts';
import type { KnownLines } from '../replacing/known-lines.ts';
import { reclassificationKeeper } from '../replacing/reclassification-keeper.ts';
import type { Takeover } from '../replacing/takeover.ts';
import type { ImportRun } from '../run.ts';
import { CommitQueue } from './commit-queue.ts';
import { Disagreements } from './disagreements.ts';
import type { FileSurvey } from './file-survey.ts';
import { CohortCheck } from './lab-cohort.ts';
import { requireSameCounts } from './other-counts.ts';
import { answersAlike, RecordBuilder, VARIANTS_PER_WRITE } from './record-builder.ts';
import type { PreparedAllele } from './row-preparer.ts';

/** The commit of the group before takes a dozen round trips, each of which waits for a turn of the event loop. */
const VARIANTS_PER_TURN = 64;

/** A few changed rows wait for others, but not for long, since each may keep its file's text in memory. */
const MOST_GROUPS_WAITED = 16;

/** What a file says of one variant. */
interface Said {
  readonly variant: Variant;
  readonly rows: Contribution[];
}

/** By key. */
type Group = Map<string, Said>;

function groupOf(alleles: readonly PreparedAllele[], generation: number): Group {
  const group: Group = new Map();
  for (const { line, variant, values, transcriptRank, otherGenes } of alleles) {
    // Only an indel can later turn out to be another row's variant.
    const row = { generation, line: kindOf(variant) === 'SNV' ? 0 : line, transcriptRank, otherGenes, values };
    const key = keyOf(variant);
    const earlier = group.get(key);
    if (earlier) earlier.rows.push(row);
    else group.set(key, { variant, rows: [row] });
  }
  return group;
}

const variantsOf = (group: Group): Variant[] => Array.from(group.values(), ({ variant }) => variant);

/** Checks each group of a file's variants against the store, merges it with what is stored, and writes the changes. */
export class GroupWriter {
  readonly disagreements = new Disagreements();
  readonly #run: ImportRun;
  readonly #file: VariantFile;
  readonly #survey: FileSurvey;
  readonly #cohort: CohortCheck;
  readonly #keepReclassifications: ReturnType<typeof reclassificationKeeper>;
  readonly #commits: CommitQueue;
  readonly #lines: KnownLines | undefined;
  #generation: number | undefined;
  /** What the saved entry says that the file reaches. */
  #reach: readonly Region[] | undefined;
  #takeover: Takeover | undefined;
  /** What has been read and is still to be merged. */
  #waiting: Group = new Map();
  #groups = 0;
  /** The latest group's checks and reads, which run while the group before is merged. */
  #opening: Promise<unknown> = Promise.resolve();
  #merging: Promise<void> = Promise.resolve();

  constructor(run: ImportRun, file: VariantFile, survey: FileSurvey, lines: KnownLines | undefined) {
    this.#run = run;
    this.#commits = new CommitQueue(run);
    this.#lines = lines;
    this.#file = file;
    this.#survey = survey;
    this.#cohort = new CohortCheck(run, file.samples ?? []);
    this.#keepReclassifications = run.options.replacement ? undefined : reclassificationKeeper(run.writer, run.report);
  }

  get isFirstLoad(): boolean {
    return this.#commits.isFirstLoad;
  }

  /** Resolves when it can take the next group. A group is stored with the first one from it on that `endsCommit`. */
  async write(alleles: readonly PreparedAllele[], endsCommit: boolean): Promise<void> {
    const opening = this.#opening.then(() => this.#open(alleles));
    this.#opening = opening;
    // A failure is thrown where the merging is next awaited.
    opening.catch(() => undefined);
    await this.#merging;
    this.#merging = opening.then((merge) => merge?.(endsCommit));
    this.#merging.catch(() => undefined);
  }

  /** Stores all that has been given to `write`. */
  async finish(): Promise<void> {
    await this.#merging;
    await this.#mergeWaiting();
    await this.#commits.finish();
  }

  /** Resolves once nothing is running. */
  async settled(): Promise<void> {
    await Promise.allSettled([this.#opening, this.#merging]);
    await this.#merging.finally(() => this.#commits.settled());
  }

  /** Checks a group and reads what the genome says of it. It gives the function that merges it. */
  async #open(alleles: readonly PreparedAllele[]): Promise<((endsCommit: boolean) => Promise<void>) | undefined> {
    const { writer, options, hasBegun } = this.#run;
    await requireVariantsFit(this.#run, hasBegun ? [] : alleles.map(({ variant }) => variant));
    // A cohort's file that has no variant in the regions still speaks for its source there.
    const isSilentCohort = alleles.length === 0 && this.#file.kind === 'cohort' && options.counts !== false;
    if (this.#survey.hasCounts || isSilentCohort) await this.#cohort.admit(this.#survey.reach);
    await requireSameCounts(this.#run, alleles, this.#generation);
    const entry = await this.#updateEntry();
    if (options.onlyChecks) return undefined;
    if (!hasBegun) {
      await this.#commits.begin();
      this.#takeover = alleles[0] && options.replacement?.takeoverBy(entry, alleles[0].variant.chromosome);
    }
    const group = groupOf(this.#withoutKnown(alleles), entry.generation);
    const takeover = this.#takeover;
    if (takeover) return () => this.#takeOver(group, takeover);
    const builder = await RecordBuilder.of(writer, variantsOf(group));
    return (endsCommit) => this.#merge(group, builder, endsCommit);
  }

  async #takeOver(group: Group, takeover: Takeover): Promise<void> {
    await this.#keepUnchanged(group, takeover);
    for (const [key, said] of group) this.#waiting.set(key, said);
    if (this.#waiting.size >= VARIANTS_PER_WRITE || ++this.#groups % MOST_GROUPS_WAITED === 0)
      await this.#mergeWaiting();
  }

  /** Leaves out the known lines whose stored row can stay, and reads the values of any others. */
  #withoutKnown(alleles: readonly PreparedAllele[]): readonly PreparedAllele[] {
    if (!this.#lines?.old) return alleles;
    const takeover = this.#takeover?.old === this.#lines.old ? this.#takeover : undefined;
    const rest: PreparedAllele[] = [];
    for (const allele of alleles) {
      const { variant, line, readValues } = allele;
      if (takeover?.keepsKnown(variant, readValues !== undefined)) this.#run.report.variants.unchanged++;
      else rest.push(readValues ? { ...readValues(), variant, line } : allele);
    }
    return rest;
  }

  /** Takes out of the group the variants whose stored row can stay. */
  async #keepUnchanged(group: Group, takeover: Takeover): Promise<void> {
    const { writer, report } = this.#run;
    const keys = [...group.keys()];
    if (keys.length === 0) return;
    if (keys.some((key) => this.#waiting.has(key))) await this.#mergeWaiting();
    await this.#commits.settleFor(group);
    const [records, rules] = await Promise.all([writer.readSome(keys, takeover.old.gives ?? []), writer.mergeRules()]);
    for (const record of records as Iterable<FullRecord>) {
      const { rows } = group.get(record.key) as Said;
      if (!takeover.keeps(record, rows)) continue;
      group.delete(record.key);
      report.variants.unchanged++;
      this.disagreements.note(rows, record, record, rules, true);
    }
  }

  async #mergeWaiting(): Promise<void> {
    const group = this.#waiting;
    this.#waiting = new Map();
    if (group.size > 0) await this.#merge(group, await RecordBuilder.of(this.#run.writer, variantsOf(group)), true);
  }

  async #merge(group: Group, builder: RecordBuilder, endsCommit: boolean): Promise<void> {
    const { writer, report } = this.#run;
    const { replacement } = this.#run.options;
    const keys = [...group.keys()].sort();
    const stored = await writer.read(await this.#commits.settleFor(group));
    const rewritten: Change[] = [];
    for (const [index, key] of keys.entries()) {
      if (index % VARIANTS_PER_TURN === 0) await nextTurn();
      const { variant, rows } = group.get(key) as Said;
      const before = stored.get(key);
      const held = withoutTrackRows(before?.contributions ?? []);
      // A replacement keeps the old contributions apart until it removes them.
      const contributions = replacement
        ? [...held, ...(this.#takeover?.keptRows(variant, held) ?? []), ...rows]
        : addContributions(held, rows, builder.rules);
      if (contributions.length > 1 && contributions.at(-2)?.generation === this.#generation)
        this.#lines?.noteGivenTwice(variant);
      const after = before && contributions === held ? before : builder.build(variant, contributions, key);
      this.disagreements.note(rows, before, after, builder.rules, replacement !== undefined);
      report.variants[before ? (answersAlike(before, after) ? 'unchanged' : 'changed') : 'added']++;
      if (after === before) continue;
      if (before) rewritten.push({ before, after });
      this.#commits.add({ before, after });
    }
    await replacement?.noteGivenAgain(rewritten, builder.rules);
    // The reclassifications go first, so that a kill between the two writes loses none.
    await this.#keepReclassifications?.(rewritten);
    this.#commits.noteGenes(builder.geneNames);
    if (endsCommit) await this.#commits.commit();
  }

  /** Each commit saves the entry. A new chromosome may fix the assembly, on which merging depends, so that is saved at once. */
  async #updateEntry(): Promise<ImportEntry> {
    const { writer } = this.#run;
    const entry = await this.#run.entry();
    const { reach, given } = this.#survey;
    writer.edit.updateImport(entry, given);
    if (this.#file.kind === 'cohort' && this.#file.samples?.length && !entry.samples)
      writer.edit.updateImport(entry, { samples: await this.#cohort.record() });
    if (entry.blocks.includes('cohort')) writer.edit.set({ cohortSource: writer.meta.cohortSource ?? entry.source });
    this.#generation = entry.generation;
    if (reach === this.#reach) return entry;
    this.#reach = reach;
    await this.#commits.inTurn(() => {
      writer.edit.updateImport(entry, { spans: reach });
      return this.#run.save();
    });
    return entry;
  }
}
