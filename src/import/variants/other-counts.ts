import { UserError } from '../../errors.ts';
import { FIELD, numberAt, type Values } from '../../fields/fields.ts';
import { isSameFrequency } from '../../merge/frequencies.ts';
import { keyOf } from '../../store/documents/keys.ts';
import { labCohortEntries } from '../../store/merge-rules.ts';
import { formatVariant, type Variant } from '../../variant/variant.ts';
import type { ImportRun } from '../run.ts';
import { otherCohortAdvice } from './lab-cohort.ts';
import type { PreparedAllele } from './row-preparer.ts';

const COUNTS = [FIELD.cohort_ac, FIELD.cohort_an, FIELD.cohort_af];

const hasCounts = (values: Values): boolean => COUNTS.some(({ slot }) => values[slot] !== undefined);

function agree(a: Values, b: Values): boolean {
  return COUNTS.every((field) => {
    const x = numberAt(a, field);
    const y = numberAt(b, field);
    return x === undefined || y === undefined || x === y || (field === FIELD.cohort_af && isSameFrequency(x, y));
  });
}

function describe(values: Values): string {
  const [ac, an, af] = COUNTS.map((field) => numberAt(values, field));
  return ac !== undefined && an !== undefined
    ? `${ac} of ${an}`
    : Object.entries({ AC: ac, AN: an, AF: af })
        .flatMap(([key, value]) => (value === undefined ? [] : `${key} ${value}`))
        .join(', ');
}

/**
 * Refuses a group that would overwrite the counts that a lab's source already has, as another run's file would.
 * The counts of the running import, and of any that it replaces, do not matter.
 */
export async function requireSameCounts(
  run: ImportRun,
  group: readonly PreparedAllele[],
  running?: number,
): Promise<void> {
  const { writer, options } = run;
  const { source } = run.report;
  const earlier = labCohortEntries(writer.meta).filter(
    (entry) => entry.source === source && entry.generation !== running && !options.replacement?.leaving.has(entry),
  );
  if (earlier.length === 0) return;
  const files = new Map(earlier.map(({ generation, file }) => [generation, file]));
  const given = new Map<string, { variant: Variant; rows: Values[] }>();
  for (const { variant, values } of group.filter(({ values }) => hasCounts(values))) {
    const key = keyOf(variant);
    given.set(key, { variant, rows: [...(given.get(key)?.rows ?? []), values] });
  }
  const stored = await writer.read([...given.keys()]);
  for (const [key, { variant, rows }] of given) {
    const held = stored.get(key)?.contributions.filter((row) => files.has(row.generation) && hasCounts(row.values));
    const last = held?.at(-1);
    // One file may give a variant on several lines, each with counts of its own.
    if (!last || held?.some(({ values }) => rows.some((row) => agree(row, values)))) continue;
    if (run.hasBegun)
      options.onNotice?.(
        `this file's earlier rows are already in "${source}"; to take them out, import that cohort's own files with --replace`,
      );
    throw new UserError(
      'refused',
      `the cohort "${source}" has other counts for ${formatVariant(variant).slice(0, 60)}: ${describe(last.values)} from ${files.get(last.generation)}, and ${describe(rows[0] as Values)} here. ` +
        `Counts are neither added up nor overwritten. ${otherCohortAdvice(source)}`,
    );
  }
}
