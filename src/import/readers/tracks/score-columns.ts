import { messageOf, quote, UserError } from '../../../errors.ts';
import { ANNOTATION_FIELDS, FIELD } from '../../../fields/fields.ts';
import { isMissing } from '../../../formats/tables/cells.ts';
import { type DecimalMark, looksLikeNumber, parseNumber } from '../../../formats/tables/numbers.ts';
import { columnKey } from '../../../formats/tables/table.ts';
import type { Target } from '../cell-values.ts';
import { type ColumnOptions, chosenTargets, extraTarget } from '../column-options.ts';
import { mutationTasterColumns, mutationTasterDamage } from '../mutation-taster.ts';
import { isLowerWorse } from '../tables/transcript-scores.ts';
import type { TrackColumn } from './track-file.ts';

/** A column or INFO key, tied to the track's column that it fills. */
export interface ScoreColumn {
  /** As the file spells it. */
  readonly name: string;
  readonly column: TrackColumn;
  /** The further columns without which MutationTaster's score cannot be read. */
  readonly companions: readonly string[];
  /** Notes why a row's value was left out. */
  readonly drop: (reason: string) => void;
}

export type Binding = readonly [name: string, target: Target];

/** The mildest first. */
const LABELS = new Map<number, readonly string[]>([
  [FIELD.am_class.slot, ['likely_benign', 'ambiguous', 'likely_pathogenic']],
  [FIELD.metasvm_pred.slot, ['T', 'D']],
]);

/** dbNSFP's letters for AlphaMissense's classes, and the words of its first release. */
const LABEL_OF_KEY = new Map([
  ...['b', 'lb', 'benign'].map((key) => [key, 'likely_benign'] as const),
  ['a', 'ambiguous'],
  ...['p', 'lp', 'pathogenic'].map((key) => [key, 'likely_pathogenic'] as const),
]);

/** A block, such as a source's frequencies, has rules of its own for merging, which a track would bypass. */
const SCORE_FIELDS: readonly Target[] = ANNOTATION_FIELDS.filter(
  ({ block, type, slot }) => !block && (type !== 'text' || LABELS.has(slot)),
);

export function scoreFieldNamed(name: string): Target | undefined {
  const key = columnKey(name);
  return SCORE_FIELDS.find((field) => columnKey(field.name) === key);
}

export function bindingsOf(names: readonly string[], targetOf: (name: string) => Target | undefined): Binding[] {
  return names.flatMap((name) => {
    const target = targetOf(name);
    return target ? [[name, target] as const] : [];
  });
}

/** Whether a column's first cells hold numbers, and nothing else. */
export function holdsNumbers(cells: readonly string[]): boolean {
  const given = cells.flatMap((cell) => cell.split(';').map((part) => part.trim())).filter((part) => !isAbsent(part));
  return given.length > 0 && given.every(looksLikeNumber);
}

function asExtra(name: string, { extras }: ColumnOptions): Binding[] {
  try {
    return [[name, extraTarget(extras, name)]];
  } catch (error) {
    // Its name is taken. The report lists it as unused.
    if (error instanceof UserError) return [];
    throw error;
  }
}

/** The recognised columns, overruled by those that the user chose. If they chose none, the `numeric` ones become extras. */
export function scoreColumnsOf(
  names: readonly string[],
  named: readonly Binding[],
  numeric: readonly string[],
  options: ColumnOptions,
  dropped: Map<string, number>,
): ScoreColumn[] {
  const [taster, ...companions] = mutationTasterColumns(names);
  const recognised = named.filter(([name]) => name !== taster);
  if (taster && companions.length > 0) recognised.push([taster, FIELD.mutation_taster_score]);
  const drop = (reason: string): void => void dropped.set(reason, (dropped.get(reason) ?? 0) + 1);
  const chosen = chosenTargets(options, names);
  for (const [, target] of chosen) {
    if (!target.extra && !SCORE_FIELDS.includes(target))
      throw new UserError('refused', `--scores: ${target.name} is not a score, so a track cannot give it`);
  }
  const isOverruled = ([name, target]: Binding): boolean =>
    chosen.some(([column, wanted]) => wanted === target || (column === name && !wanted.extra));
  const others = chosen.length > 0 ? [] : numeric.filter((name) => !recognised.some(([known]) => known === name));
  const bindings = [
    ...recognised.filter((binding) => !isOverruled(binding)),
    ...chosen,
    ...others.flatMap((name) => asExtra(name, options)),
  ];
  if (bindings.length === 0)
    throw new UserError('refused', '--scores: the first rows show no column of numbers; name one with --keep or --map');
  return bindings.map(([name, { name: field, slot, extra }], index) => {
    const twin = bindings.slice(0, index).find(([, other]) => other.slot === slot);
    if (twin) {
      const both = `${quote(twin[0])} and ${quote(name)}`;
      throw new UserError('unreadable_file', `the columns ${both} both give ${field}; choose one with --map or --keep`);
    }
    const direction = extra ? isLowerWorse(name) : (isLowerWorse(field) ?? false);
    const column = { slot, extra, isLowerWorse: direction, labels: LABELS.get(slot) };
    return { name, column, companions: name === taster && !extra ? companions : [], drop };
  });
}

function isAbsent(text: string): boolean {
  return isMissing(text) || text === '-';
}

/** Notes that a variant has several values under a column of which neither end is known to be the damaging one. */
export function dropUnordered({ name, drop }: ScoreColumn): void {
  drop(`${name} was left out, since it has several values, and which end is the damaging one is not known`);
}

function labelIndex(labels: readonly string[], text: string): number {
  if (labels.includes(text)) return labels.indexOf(text);
  const key = columnKey(text);
  const index = labels.findIndex((label) => columnKey(label) === key || label === LABEL_OF_KEY.get(key));
  if (index < 0) throw new Error(`${quote(text)} is none of ${labels.join(', ')}`);
  return index;
}

/** The most damaging of a cell's values, which semicolons part, or NaN if it has none. */
export function scoreOf(
  score: ScoreColumn,
  cell: string,
  mark: DecimalMark,
  cellUnder: (name: string) => string,
): number {
  const { name, column, companions, drop } = score;
  if (companions.length > 0) return mutationTasterDamage([cell, ...companions.map(cellUnder)], drop) ?? Number.NaN;
  let lowest = Infinity;
  let highest = -Infinity;
  for (let start = 0; start < cell.length; ) {
    const next = cell.indexOf(';', start);
    const end = next < 0 ? cell.length : next;
    const text = cell.slice(start, end).trim();
    start = end + 1;
    if (isAbsent(text)) continue;
    try {
      const value = column.labels ? labelIndex(column.labels, text) : parseNumber(text, mark);
      lowest = Math.min(lowest, value);
      highest = Math.max(highest, value);
    } catch (error) {
      throw new UserError('unreadable_file', `${name}: ${messageOf(error)}`);
    }
  }
  if (lowest > highest) return Number.NaN;
  if (column.isLowerWorse !== undefined || lowest === highest) return column.isLowerWorse ? lowest : highest;
  dropUnordered(score);
  return Number.NaN;
}
