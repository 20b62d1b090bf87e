import { isTrack } from '../../coverage/facts.ts';
import type { MergeRules } from '../../merge/sources.ts';
import type { Update } from '../../store/change-documents.ts';
import { holdsVariants, labCohorts } from '../../store/merge-rules.ts';
import type { ImportEntry, Inheritance, Sweep } from '../../store/meta.ts';
import type { Change } from '../../store/writing/changes.ts';
import type { Reclassification } from '../../store/writing/reclassification-log.ts';
import type { Writer } from '../../store/writing/writer.ts';
import { type Region, uniteRegions } from '../../variant/region.ts';
import { settleCohort, tellCohortChange } from '../cohort-source.ts';
import { settleMissingTranscripts } from '../missing-transcripts.ts';
import { inside, outside } from '../regions.ts';
import type { ImportListener } from '../report.ts';
import { beginWriting, finishSweeps } from '../sweep.ts';
import { clinicalSweeps, generationsOf, sweepsOverTrack } from '../sweep-rules.ts';
import { VARIANTS_PER_WRITE } from '../variants/record-builder.ts';
import { settleExtras } from './extras.ts';
import { isReclassified, netChanges } from './reclassifications.ts';
import { RemovalPreview } from './removal-preview.ts';
import { SparedVariants } from './spared.ts';
import type { Takeover } from './takeover.ts';
import { markWithdrawals } from './withdrawals.ts';

export interface RemovalReport {
  /** Variants that no source holds any longer. */
  readonly removed: number;
  readonly reclassified: number;
}

/** Removes what the `leaving` imports said, and reports the reclassifications. Imports that start later take their place. */
export class Removal {
  readonly leaving = new Set<ImportEntry>();
  readonly spared = new SparedVariants();
  protected readonly takeovers: Takeover[] = [];
  protected readonly writer: Writer;
  protected readonly regions: readonly Region[] | undefined;
  /** The generation of the first import that takes their place. */
  readonly #successor: number;
  readonly #preview: RemovalPreview;

  constructor(writer: Writer, regions: readonly Region[] | undefined, rules: MergeRules) {
    this.writer = writer;
    this.regions = regions && uniteRegions(regions);
    this.#successor = writer.meta.nextGeneration;
    this.#preview = new RemovalPreview(writer, rules);
  }

  /** Whether nothing of an import will remain. */
  ends(entry: ImportEntry): boolean {
    const regions = this.regions;
    if (!this.leaving.has(entry)) return false;
    return (
      !regions || (holdsVariants(entry) && outside([...entry.spans, ...(entry.covers ?? [])], regions).length === 0)
    );
  }

  /** Call with the stored variants that the new files give again. Only a dry run has to note them. */
  async noteGivenAgain(changes: readonly Change[], rules: MergeRules): Promise<void> {
    if (!this.writer.sink) await this.#preview.noteGivenAgain(changes, this.#sweep({ spared: [] }), rules);
  }

  async complete(listener: ImportListener): Promise<RemovalReport> {
    const writer = this.writer;
    await beginWriting(writer, listener);
    const sources = [...new Set([...this.leaving, ...this.#arriving].map(({ source }) => source))];
    const { removals = [] } = writer.meta;
    const tries = removals.filter((removal) => removal.sources.some((source) => sources.includes(source)));
    const others = removals.filter((removal) => !tries.includes(removal));
    const id = Math.max(0, ...removals.map((removal) => removal.id)) + 1;
    await writer.reclassifications.keepOnly(removals.map((removal) => removal.id));

    this.#tellOfEmptiedTracks(listener);
    const { cohortSource } = writer.meta;
    const given = this.#arriving.flatMap(({ spans }) => spans);
    const sweep = await this.#retire(this.#sweep(await this.spared.locate(writer)), listener);
    const plan = { sweep, leaving: [...this.leaving], arriving: this.#arriving, given, takeovers: this.takeovers };
    const removed = await this.#preview.log(plan, id, tries.length > 0, listener);
    const at = tries[0]?.at ?? new Date();
    tries.push({ id, sources, removed, at });
    // Until this save the old data is whole. From it on, any writer finishes the removal.
    writer.edit.set({ removals: [...others, ...tries] });
    await writer.edit.save();
    tellCohortChange(writer, cohortSource, (await finishSweeps(writer, listener)).cohort_af, listener);
    await settleMissingTranscripts(writer);
    await writer.edit.save();
    await finishSweeps(writer, listener);
    await writer.sink?.prune(writer.meta);
    if (writer.sink) await settleExtras(writer, this.#arriving.length === 0);

    const logged = (): AsyncIterable<Reclassification> =>
      netChanges(writer.reclassifications.read(tries.map((removal) => removal.id)));
    await this.#keepChanges({ at, sources, release: this.#arriving.at(-1)?.release }, logged());

    let reclassified = 0;
    async function* rows(): AsyncGenerator<Reclassification> {
      for await (const row of logged()) {
        if (!isReclassified(row)) continue;
        reclassified++;
        yield row;
      }
    }
    const prefixes = labCohorts(this.writer.meta).map(({ prefix }) => prefix);
    if (listener.onReclassifications) await listener.onReclassifications(rows(), prefixes);
    else for await (const _row of rows());
    writer.edit.set({ removals: others });
    await writer.end(listener.onProgress);
    await writer.reclassifications.keepOnly(others.map((removal) => removal.id));
    return { removed: tries.reduce((sum, removal) => sum + removal.removed, 0), reclassified };
  }

  /** Stores the reclassifications for `vargate changes`. When a source is only removed, its past ones are deleted instead. */
  async #keepChanges(update: Update, rows: AsyncIterable<Reclassification>): Promise<void> {
    const { sink } = this.writer;
    if (!sink) return;
    if (this.#arriving.length === 0) return sink.forgetChanges({ sources: update.sources });
    await sink.forgetChanges({ at: update.at });
    const group: Reclassification[] = [];
    for await (const row of rows)
      if (group.push(row) === VARIANTS_PER_WRITE) await sink.keepChanges(update, group.splice(0));
    await sink.keepChanges(update, group);
  }

  get #arriving(): ImportEntry[] {
    return this.writer.meta.imports.filter(({ generation }) => generation >= this.#successor);
  }

  #sweep(spared: Omit<NonNullable<Sweep['removal']>, 'successor'>): Sweep {
    const generations = generationsOf([...this.leaving]);
    return { regions: this.regions, generations, removal: { ...spared, successor: this.#successor } };
  }

  /** A frequency track has no stored variants by which the preview could tell. */
  #tellOfEmptiedTracks({ onNotice }: ImportListener): void {
    const chromosomesOf = (entries: readonly ImportEntry[]): string[] =>
      entries.flatMap(({ frequencies, spans }) => (frequencies ? spans.map(({ chromosome }) => chromosome) : []));
    const staying = chromosomesOf(this.#arriving);
    const emptied = new Set(chromosomesOf([...this.leaving]).filter((chromosome) => !staying.includes(chromosome)));
    if (this.#arriving.length > 0 && emptied.size > 0)
      onNotice?.(
        `--replace takes rows from the track, with all those of chromosome ${[...emptied].join(', ')}, since the new files lack them. A source of several files needs all of them in one command`,
      );
  }

  /**
   * Retires the old imports in the meta document, and queues the sweeps that carry that out. Nothing is saved yet.
   * It gives the first of them, which is `whole` less the rows that can stay as they are.
   */
  async #retire(whole: Sweep, listener: ImportListener): Promise<Sweep> {
    const { writer, regions } = this;
    const { meta, edit } = writer;
    const leaving = [...this.leaving];
    const takeovers = this.takeovers.filter(({ kept }) => kept.size > 0);
    const involved = generationsOf([...leaving, ...this.#arriving]);
    const sites =
      takeovers.length > 0 ? await markWithdrawals(writer, takeovers, involved, whole, listener) : undefined;
    const vacated = leaving.filter(({ kind }) => kind === 'clinvar').flatMap(({ spans }) => spans);
    const tracks = [...leaving, ...this.#arriving].filter(isTrack).flatMap(({ spans }) => spans);
    const changesGenome = leaving.some(
      (entry) => !holdsVariants(entry) && !isTrack(entry) && entry.kind !== 'constraint',
    );
    for (const entry of this.#arriving) {
      const elders = leaving.filter(({ retired, source }) => !retired && source === entry.source);
      const seniority = Math.min(...[entry, ...elders].map((each) => each.seniority ?? each.generation));
      edit.updateImport(entry, { provisional: undefined, seniority });
    }
    for (const entry of leaving) {
      if (this.ends(entry)) edit.retire(entry);
      else if (regions)
        edit.updateImport(entry, {
          spans: outside(entry.spans, regions),
          covers: entry.covers && outside(entry.covers, regions),
          lineDigests: undefined,
        });
    }
    const sweep = takeovers.length > 0 ? this.#takeOver(takeovers, whole, sites) : whole;
    if (leaving.some(holdsVariants)) edit.queue(sweep, ...clinicalSweeps(writer.meta, inside(vacated, regions)));
    if (changesGenome && meta.imports.some(holdsVariants)) edit.queue({});
    else edit.queue(...sweepsOverTrack(meta, tracks));
    if (writer.meta.imports.every(({ retired }) => retired)) edit.set({ assembly: undefined, synthetic: false });
    settleCohort(edit);
    return sweep;
  }

  /**
   * Where it can, a new import takes the old one's number, so that the sweep has to renumber only the rows that changed.
   * Otherwise it renumbers those that were kept. `sites` are where anything changed.
   */
  #takeOver(takeovers: readonly Takeover[], whole: Sweep, sites: Region[] | undefined): Sweep {
    const { writer } = this;
    const inheritances = takeovers.map((takeover): Inheritance => {
      const { old, heir } = takeover;
      const takesNumber = takeover.canTakeNumber(writer.meta);
      if (takesNumber) writer.edit.takeOver(old, heir);
      return { old: old.generation, heir: heir.generation, final: (takesNumber ? old : heir).generation };
    });
    const swept = (generation: number): number =>
      inheritances.find(({ final }) => final === generation)?.heir ?? generation;
    return {
      regions: (inheritances.every(({ old, final }) => final === old) && sites) || whole.regions,
      generations: whole.generations?.map(swept) ?? [],
      removal: { ...(whole.removal as NonNullable<Sweep['removal']>), takeovers: inheritances },
    };
  }
}
