import { formatCount } from '../../errors.ts';
import type { Contribution } from '../../merge/contribution.ts';
import { merge } from '../../merge/merge.ts';
import type { CountedSource } from '../../merge/source-counts.ts';
import type { MergeRules } from '../../merge/sources.ts';
import type { FullRecord } from '../../store/documents/codec.ts';
import { holdsVariants, labCohorts } from '../../store/merge-rules.ts';
import type { ImportEntry, Sweep } from '../../store/meta.ts';
import type { Change } from '../../store/writing/changes.ts';
import type { Reclassification } from '../../store/writing/reclassification-log.ts';
import type { SweepStep } from '../../store/writing/store-view.ts';
import type { Writer } from '../../store/writing/writer.ts';
import type { Region } from '../../variant/region.ts';
import { formatVariant } from '../../variant/variant.ts';
import type { ImportListener } from '../report.ts';
import { survivors } from '../sweep.ts';
import { generationsOf } from '../sweep-rules.ts';
import { VARIANTS_PER_WRITE } from '../variants/record-builder.ts';
import { classOf, isChanged, isReclassified, particularsOf } from './reclassifications.ts';
import { SeenVariants } from './seen-variants.ts';
import type { Takeover } from './takeover.ts';

/** What a removal is going to take away, and what takes its place. */
export interface RemovalPlan {
  readonly sweep: Sweep;
  readonly leaving: readonly ImportEntry[];
  readonly arriving: readonly ImportEntry[];
  /** The spans of the new files. */
  readonly given: readonly Region[];
  readonly takeovers: readonly Takeover[];
}

/** Compares each variant as it was before a removal with what it is going to be, while the old rows are still stored. */
export class RemovalPreview {
  readonly #writer: Writer;
  readonly #oldRules: MergeRules;
  /** The imports that made up the store before, leaving out those of an interrupted replacement. */
  readonly #settled: ReadonlySet<number>;
  /** A dry run stores no new contribution, so it has to remember which variants got one. */
  readonly #givenAgain = new SeenVariants();

  constructor(writer: Writer, oldRules: MergeRules) {
    this.#writer = writer;
    this.#oldRules = oldRules;
    this.#settled = new Set(generationsOf(writer.meta.imports.filter(({ provisional }) => !provisional)));
  }

  /** A dry run compares here the stored variants that the new files give again, since it cannot read them back later. */
  async noteGivenAgain(changes: readonly Change[], sweep: Sweep, rules: MergeRules): Promise<void> {
    const records = changes.flatMap(({ before, after }) => (before && after) || []);
    for (const { variant } of records) this.#givenAgain.add(variant);
    const cohorts = labCohorts(this.#writer.meta);
    const rows = records.map((record) =>
      this.#compare(record, survivors(record, record.contributions, sweep), rules, cohorts),
    );
    await this.#writer.reclassifications.add(0, rows.filter(isReclassified));
  }

  /** Logs what is about to change, and warns of a large loss. Returns how many variants will be left without a source. */
  async log(
    { sweep, leaving, arriving, given, takeovers }: RemovalPlan,
    id: number,
    isRerun: boolean,
    listener: ImportListener,
  ): Promise<number> {
    const writer = this.#writer;
    const rules = await writer.mergeRules();
    const cohorts = labCohorts(this.#writer.meta);
    const involved = [...leaving, ...arriving].filter(holdsVariants);
    const isClinical = involved.some(({ blocks }) => blocks.includes('clinical'));
    const generations = generationsOf(involved);
    const held = new Set<string>();
    const staying = new Set<string>();
    const counts = { held: takeovers.reduce((sum, { kept }) => sum + kept.size, 0), withdrawn: 0, orphans: 0 };
    const shareBefore = await writer.shareOf(sweep.regions);
    let done = 0;
    for await (const { records, after } of this.#recordsOf(sweep, arriving)) {
      const rows: Reclassification[] = [];
      for (const record of records) {
        const next = survivors(record, record.contributions, sweep);
        const isGivenAgain = !writer.sink && this.#givenAgain.has(record.variant);
        const isOld = record.contributions.some(
          ({ generation }) => generations.includes(generation) && this.#settled.has(generation),
        );
        const stays = isGivenAgain || next.some(({ generation }) => generations.includes(generation));
        if (isOld) held.add(record.variant.chromosome);
        counts.held += Number(isOld && !takeovers.some(({ kept }) => kept.has(record.variant)));
        counts.withdrawn += Number(isOld && !stays);
        if (stays) staying.add(record.variant.chromosome);
        if (isGivenAgain) continue;
        counts.orphans += Number(isOld && next.length === 0);
        const row = isClinical && this.#compare(record, next, rules, cohorts);
        // A variant that an interrupted replacement removed may be back, and its earlier row then needs this one.
        if (row && (isChanged(row) || (isRerun && !row.before))) rows.push(row);
      }
      await writer.reclassifications.add(id, rows);
      done += records.length;
      listener.onProgress?.('comparing', done, after === undefined ? 1 : shareBefore(after));
    }

    for (const { chromosome } of given) staying.add(chromosome);
    const emptied = [...held].filter((chromosome) => !staying.has(chromosome));
    if (arriving.length > 0 && (counts.withdrawn > counts.held / 2 || emptied.length > 0)) {
      listener.onNotice?.(
        `--replace takes ${formatCount(counts.withdrawn)} of its ${formatCount(counts.held)} variants from the source` +
          `${emptied.length > 0 ? `, with all those of chromosome ${emptied.join(', ')}` : ''}, since the new files lack them. ` +
          'A source of several files needs all of them in one command, or --region',
      );
    }
    return counts.orphans;
  }

  /** The variants that the sweep is going to change, and those that the new files have written. */
  async *#recordsOf({ regions, generations = [] }: Sweep, arriving: readonly ImportEntry[]): AsyncGenerator<SweepStep> {
    const involved = this.#writer.meta.imports.filter(
      (entry) => holdsVariants(entry) && (generations.includes(entry.generation) || arriving.includes(entry)),
    );
    if (involved.length === 0) return;
    let after: string | undefined;
    do {
      const step = await this.#writer.readSweep(
        { regions, generations: generationsOf(involved), after },
        VARIANTS_PER_WRITE,
      );
      yield step;
      after = step.after;
    } while (after !== undefined);
  }

  #compare(
    record: FullRecord,
    next: readonly Contribution[],
    rules: MergeRules,
    cohorts: readonly CountedSource[],
  ): Reclassification {
    const { key, variant, contributions } = record;
    const old = contributions.filter(({ generation }) => this.#settled.has(generation));
    const before = old.length > 0 ? classOf(merge(variant, old, this.#oldRules)) : undefined;
    const after = { ...classOf(merge(variant, next, rules)), ...particularsOf(record, next, cohorts) };
    return { key, variant: formatVariant(variant), before, after };
  }
}
