import { REACH } from '../consequence/predictor/terms.ts';
import type { Coverage } from '../coverage/coverage.ts';
import type { Column } from '../fields/columns/column.ts';
import type { ColumnBatch } from '../fields/columns/column-batch.ts';
import type { Filter } from '../filter/filter.ts';
import { OUTCOME } from '../filter/row-test.ts';
import type { Panel } from '../store/panels/panel.ts';
import { changedRegion } from '../variant/region.ts';
import { RegionSet } from '../variant/region-set.ts';
import type { Variant } from '../variant/variant.ts';
import { extentOf, isNoVariant } from './extent.ts';
import type { Row } from './row.ts';
import { VERDICT, Verdicts, verdictOf } from './verdicts.ts';

/** Which variants a result is to keep. */
export interface Choice {
  readonly filter?: Filter | undefined;
  readonly panel?: Panel | undefined;
  readonly dropsUntested?: boolean | undefined;
}

/** Judges each row of a result. What cannot be tested is kept, unless a test that can be made rules it out. */
export class ResultFilter {
  readonly columns: readonly Column[];
  readonly #choice: Choice;
  readonly #coverage: Coverage;
  readonly #genes: RegionSet;
  readonly #regions: RegionSet;

  constructor(choice: Choice, coverage: Coverage) {
    const { filter, panel } = choice;
    this.columns = [...(filter?.columns ?? []), ...(panel?.holds.columns ?? [])];
    this.#choice = choice;
    this.#coverage = coverage;
    const loci = panel?.genes.flatMap((gene) => gene.loci) ?? [];
    this.#genes = new RegionSet(
      loci.map((locus) => ({ ...locus, start: locus.start - REACH, end: locus.end + REACH })),
    );
    this.#regions = new RegionSet(panel?.regions ?? []);
  }

  judge(rows: readonly Row[], batch: ColumnBatch): Verdicts {
    const { filter, panel, dropsUntested = false } = this.#choice;
    const ofFilter = filter?.outcomes(batch);
    const members = panel?.holds.outcomes(batch);
    const verdicts = new Verdicts(rows.length, dropsUntested);
    let fieldsOf: ((row: number) => readonly string[]) | undefined;
    for (let at = 0; at < rows.length; at++) {
      const row = rows[at] as Row;
      if (!row.answer && isNoVariant(row.query)) {
        verdicts.lower(at, VERDICT.noVariant);
        continue;
      }
      const inSet =
        members && (members[at] !== OUTCOME.pass || !row.answer) ? this.#outsiderOutcome(row) : OUTCOME.pass;
      const byFilter = ofFilter?.[at] ?? OUTCOME.pass;
      verdicts.lower(at, verdictOf(Math.min(inSet, byFilter)));
      if (verdicts.of(at) !== VERDICT.untested) continue;
      fieldsOf ??= filter?.untestedFields?.(batch);
      if (byFilter === OUTCOME.untested) verdicts.leaveUntested(at, fieldsOf?.(at) ?? []);
      if (inSet === OUTCOME.untested) verdicts.leaveUntested(at, [panel?.genes.length ? 'genes' : 'position']);
    }
    return verdicts;
  }

  /** For a row that the set does not hold, or that has no values to tell by. */
  #outsiderOutcome({ query, answer, variant, asked, isOutOfScope, isOnOtherAssembly }: Row): number {
    if (answer) {
      // In a repeat, the caller may have placed an indel inside an interval that its left-aligned form misses.
      if (asked && this.#choice.panel?.intervals.overlaps(changedRegion(asked))) return OUTCOME.pass;
      const site = variant as Variant;
      return this.#genes.holds(site) && !this.#coverage.consequences.holds(site) ? OUTCOME.untested : OUTCOME.fail;
    }
    // A position whose REF is wrong may be of another assembly, so it rules nothing out.
    const extent = isOutOfScope && !isOnOtherAssembly ? extentOf(query) : undefined;
    const mayOverlap = extent?.some((region) => this.#genes.overlaps(region) || this.#regions.overlaps(region)) ?? true;
    return mayOverlap ? OUTCOME.untested : OUTCOME.fail;
  }
}
