import { Coverage } from '../coverage/coverage.ts';
import { UserError } from '../errors.ts';
import type { Column, ColumnContext } from '../fields/columns/column.ts';
import { columnNamed, EMPTY_STORE } from '../fields/columns/columns.ts';
import { COUNTED, countedIn } from '../fields/columns/row-columns.ts';
import type { Value } from '../fields/fields.ts';
import { flagOf, hasFlag, SUMMARY_RULES, type SummaryKey } from '../fields/summary.ts';
import { allOf, anyOf, not, presenceTest, type RowTest, rangeTest, textTest } from './row-test.ts';
import { hasMember, noticeOfValue, spellingOf, summaryKeyOf } from './text-matching.ts';
import { mindingUnanswered, mindingUnknowns, noticeOfUnloaded } from './unknowns.ts';

type Maybe<Type> = Type | null | undefined;

/** The least and the greatest number that pass, and whether those two do. */
type Range = readonly [least: number, most: number, includesEnds: boolean];

export const COMPARISONS = {
  eq: (bound: number): Range => [bound, bound, true],
  gt: (bound: number): Range => [bound, Infinity, false],
  gte: (bound: number): Range => [bound, Infinity, true],
  lt: (bound: number): Range => [-Infinity, bound, false],
  lte: (bound: number): Range => [-Infinity, bound, true],
};
export type Comparison = keyof typeof COMPARISONS;

/** The tests that take a list of texts, with their meanings. */
export const TEXT_TESTS = {
  in: 'The text, or a member of a list, is one of these.',
  is: 'The whole text is one of these.',
  contains: 'The text contains one of these.',
  ne: 'Neither the text nor any member of a list is one of these. A missing value passes.',
};
export type TextTest = keyof typeof TEXT_TESTS;

/** What one field must hold. A null member is an absent one. */
export type Condition = { [Name in Exclude<Comparison, 'eq'>]?: Maybe<number> } & {
  [Name in TextTest]?: Maybe<readonly string[]>;
} & {
  eq?: Maybe<Value>;
  missing?: Maybe<boolean>;
};

/** As GraphQL's VariantFilter: any other member is a field's name with its condition. */
export interface FilterInput {
  any?: Maybe<readonly FilterInput[]>;
  all?: Maybe<readonly FilterInput[]>;
  summary?: Maybe<readonly SummaryKey[]>;
  extras?: Maybe<readonly (Condition & { name: string })[]>;
}

export interface Filter extends RowTest {
  /** Equal for equal filters. */
  readonly id: string;
  /** The texts that it seeks in a closed field, which that is not known to hold. */
  readonly foreignValues: readonly { readonly test: RowTest; readonly notice: string }[];
  /** A notice for each of its fields that nothing in the store gives. */
  readonly unloaded: readonly string[];
}

const MOST_CONDITIONS = 200;
/** Each is a search through every text that is scanned. */
const MOST_CONTAINED = 200;
const MOST_NOTICES = 5;

function underSummaryKey(key: SummaryKey): RowTest {
  const flag = flagOf(key);
  return textTest(COUNTED, (text) => hasFlag(countedIn(text).flags, flag));
}

function oneOfTexts(column: Column, texts: readonly string[], orMember = false): RowTest {
  const rules = texts.flatMap((text) => summaryKeyOf(column, text) ?? []).map((key) => SUMMARY_RULES[key]);
  const spell = spellingOf(column);
  const wanted = new Set(texts.filter((text) => !summaryKeyOf(column, text)).map(spell));
  const isWanted = (text: string): boolean => wanted.has(text);
  return textTest(
    column,
    (text) =>
      rules.some(({ holds }) => holds(text)) ||
      (orMember ? hasMember(column, spell(text), isWanted) : isWanted(spell(text))),
  );
}

const TESTS_OF_TEXTS: Record<TextTest, (column: Column, texts: readonly string[]) => RowTest> = {
  in: (column, texts) => oneOfTexts(column, texts, true),
  is: (column, texts) => oneOfTexts(column, texts),
  contains: (column, texts) => {
    const spell = spellingOf(column);
    const parts = texts.map(spell);
    return textTest(column, (value) => {
      const text = spell(value);
      return parts.some((part) => text.includes(part));
    });
  },
  ne: (column, texts) => not(oneOfTexts(column, texts, true)),
};

function numberTest(column: Column, [least, most, includesEnds]: Range): RowTest {
  const test = rangeTest(column, least, most, includesEnds);
  const hasZero = includesEnds ? least <= 0 && most >= 0 : least < 0 && most > 0;
  return column.isCount && hasZero ? anyOf([test, not(presenceTest(column))]) : test;
}

function testOfCondition(column: Column, condition: Condition): RowTest | undefined {
  const refuse = (reason: string): UserError =>
    new UserError('invalid_parameter', `filter on ${column.name}: ${reason}`);
  const isText = column.type === 'text';
  const tests: RowTest[] = [];
  for (const [name, rangeOf] of Object.entries(COMPARISONS)) {
    const bound = condition[name as Comparison];
    if (bound === null || bound === undefined) continue;
    if (isText && name !== 'eq') throw refuse(`${name} compares numbers, and this field is text`);
    tests.push(isText ? oneOfTexts(column, [String(bound)]) : numberTest(column, rangeOf(Number(bound))));
  }
  for (const name of Object.keys(TEXT_TESTS) as TextTest[]) {
    const texts = condition[name];
    if (!texts) continue;
    if (!isText)
      throw refuse(`this field is a number; compare it, as in ${column.name}[eq]=1 or ${column.name}[gte]=1`);
    tests.push(TESTS_OF_TEXTS[name](column, texts));
  }
  const present = presenceTest(column);
  if (condition.missing === false) tests.push(present);
  if (condition.missing !== true) return tests.length > 0 ? allOf(tests) : undefined;
  const absent = not(present);
  return tests.length > 0 ? anyOf([absent, allOf(tests)]) : absent;
}

/**
 * Gives nothing for a filter that tests nothing. With `mindsUnknowns`, a test of a value that is not loaded is untested.
 * Without it, such a value is missing like any other, which is all that a list of stored variants can show.
 * `fileColumn` gives the columns that the user's file has besides the store's.
 */
export function compileFilter(
  input: Maybe<FilterInput>,
  context: ColumnContext,
  mindsUnknowns = false,
  fileColumn?: (name: string) => Column | undefined,
): Filter | undefined {
  let conditions = 0;
  let contained = 0;
  const tested = new Map<string, Column>();
  const foreignValues: Filter['foreignValues'][number][] = [];
  const ofColumn = (column: Column, test: RowTest): RowTest => {
    tested.set(column.name, column);
    return mindsUnknowns ? mindingUnknowns(test, column, Coverage.of(context)) : test;
  };
  const testOfField = (name: string, condition: Condition): RowTest | undefined => {
    const column = fileColumn?.(name) ?? columnNamed(name, context, 'filter');
    contained += condition.contains?.length ?? 0;
    if (contained > MOST_CONTAINED)
      throw new UserError('too_costly', `a filter may look for at most ${MOST_CONTAINED} texts with contains`);
    for (const text of [condition.eq, condition.in, condition.is, condition.ne].flat()) {
      const notice = typeof text === 'string' && foreignValues.length < MOST_NOTICES && noticeOfValue(column, text);
      if (notice) foreignValues.push({ notice, test: oneOfTexts(column, [text], true) });
    }
    const test = testOfCondition(column, condition);
    return test && ofColumn(column, test);
  };
  const testOfKey = (key: SummaryKey): RowTest => {
    const { field } = SUMMARY_RULES[key];
    const test = underSummaryKey(key);
    if (field) return ofColumn(columnNamed(field.name, EMPTY_STORE, 'summary'), test);
    return mindsUnknowns ? mindingUnanswered(test, 'summary') : test;
  };
  const testsOf = ({ any, all, summary, extras: byName, ...fields }: FilterInput): RowTest[] => {
    const named = [
      ...Object.entries(fields as Record<string, Maybe<Condition>>),
      ...(byName ?? []).map((each) => [each.name, each] as const),
    ];
    conditions += 1 + named.filter(([, condition]) => condition).length;
    if (conditions > MOST_CONDITIONS)
      throw new UserError('too_costly', `a filter may have at most ${MOST_CONDITIONS} conditions`);
    return [
      ...(summary ? [anyOf([...new Set(summary)].map(testOfKey))] : []),
      ...named.flatMap(([name, condition]) => (condition && testOfField(name, condition)) ?? []),
      ...(all ?? []).flatMap(testsOf),
      ...(any ? [anyOf(any.map((each) => allOf(testsOf(each))))] : []),
    ];
  };
  const tests = input ? testsOf(input) : [];
  if (tests.length === 0) return undefined;
  const unloaded = [...tested.values()].flatMap((column) => noticeOfUnloaded(column, Coverage.of(context)) ?? []);
  return { ...allOf(tests), id: JSON.stringify(input), foreignValues, unloaded };
}
