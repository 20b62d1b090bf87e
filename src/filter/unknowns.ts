import type { Coverage, Givers } from '../coverage/coverage.ts';
import type { Column, ColumnHead } from '../fields/columns/column.ts';
import type { ColumnBatch } from '../fields/columns/column-batch.ts';
import { columnNamed, EMPTY_STORE } from '../fields/columns/columns.ts';
import { COVERAGE_COLUMNS, giversOf, isLoadedIn } from '../fields/columns/coverage-columns.ts';
import { REF_COLUMN } from '../fields/columns/row-columns.ts';
import { NO_TEXT } from '../fields/columns/vector.ts';
import { FIELD, findField, slotsOfBlock } from '../fields/fields.ts';
import { OUTCOME, presenceTest, type RowTest } from './row-test.ts';

const CONSEQUENCE = columnNamed(FIELD.consequence.name, EMPTY_STORE, 'filter');
const CONSEQUENCE_SLOTS: readonly unknown[] = slotsOfBlock('consequence');
const [DECIDED, UNDECIDED, NONE] = [0, 1, 2];

const isOfConsequence = ({ reads }: Column): boolean => CONSEQUENCE_SLOTS.includes(reads[0]);

/** Every variant has a consequence, so a blank one is unknown. So is a coding change whose effect could not be read. */
function certaintyIn(batch: ColumnBatch): Uint8Array {
  const certaintyOf = (terms: string): number => (terms.includes('coding_sequence_variant') ? UNDECIDED : DECIDED);
  return batch.texts(CONSEQUENCE).mapTo(Uint8Array, certaintyOf, NONE);
}

/** A row that has no variant of the store's, such as a symbolic allele, has none of the store's values to test. */
export function mindingUnanswered(test: RowTest, name: string): RowTest {
  return {
    columns: [...test.columns, REF_COLUMN],
    outcomes: (batch) => {
      const { codes } = batch.texts(REF_COLUMN);
      return test.outcomes(batch).map((outcome, row) => (codes[row] === NO_TEXT ? OUTCOME.untested : outcome));
    },
    untestedFields: () => () => [name],
  };
}

function mindingGaps(test: RowTest, column: Column, unknownWhere: ColumnHead): RowTest {
  return {
    columns: [],
    outcomes: (batch) => {
      const unknown = batch.numbers(unknownWhere);
      const present = presenceTest(column).outcomes(batch);
      return test.outcomes(batch).map((outcome, row) => {
        if (unknown[row]) return OUTCOME.untested;
        return outcome === OUTCOME.fail && present[row] !== OUTCOME.pass ? OUTCOME.missing : outcome;
      });
    },
    untestedFields: () => () => [column.name],
  };
}

/** The test of one column, made to say `untested` where the value is unknown, and `missing` where its absence alone fails. */
export function mindingUnknowns(test: RowTest, column: Column, coverage: Coverage): RowTest {
  if (column.unknownWhere) return mindingGaps(test, column, column.unknownWhere);
  const givers = giversOf(column, coverage);
  return mindingUnanswered(givers ? mindingCoverage(test, column, givers) : test, column.name);
}

function mindingCoverage(test: RowTest, column: Column, givers: Givers): RowTest {
  const presence = presenceTest(column);
  const isConsequence = isOfConsequence(column);
  return {
    columns: [...test.columns, column, ...COVERAGE_COLUMNS, ...(isConsequence ? [CONSEQUENCE] : [])],
    outcomes: (batch) => {
      const outcomes = test.outcomes(batch);
      const present = presence.outcomes(batch);
      const isLoaded = isLoadedIn((each) => batch.vector(each), givers);
      const certainty = isConsequence ? certaintyIn(batch) : undefined;
      for (let row = 0; row < outcomes.length; row++) {
        const fails = outcomes[row] === OUTCOME.fail;
        if (present[row] !== OUTCOME.pass) {
          if (certainty?.[row] || !isLoaded(row)) outcomes[row] = OUTCOME.untested;
          else if (fails && !column.isCount) outcomes[row] = OUTCOME.missing;
        } else if (certainty && fails && (certainty[row] === UNDECIDED || !isLoaded(row))) {
          // The value may be that of a neighbour, in a gene whose own transcript is not loaded.
          outcomes[row] = OUTCOME.untested;
        }
      }
      return outcomes;
    },
  };
}

const WHAT_GIVES_BLOCK = {
  clinical: 'ClinVar, with vargate setup',
  af: 'gnomAD, with vargate setup --with gnomad',
  tg: 'a VCF of the 1000 Genomes Project, with vargate import',
  cohort: "a cohort's VCF, with vargate import",
  consequence: 'transcripts and a reference, with vargate setup',
};

/** What to tell whoever tests a column that nothing in the store gives. */
export function noticeOfUnloaded(column: Column, coverage: Coverage): string | undefined {
  const givers = giversOf(column, coverage);
  if (!givers || givers.areas.length + givers.generations.length > 0) return undefined;
  const block = isOfConsequence(column)
    ? 'consequence'
    : findField(column.name.replace('clinvar_stars', 'clnsig'))?.block;
  const other = column.name.startsWith('am_')
    ? 'AlphaMissense, with vargate setup --with alphamissense'
    : 'a file of variants or scores that has it, with vargate import';
  return `Nothing that is loaded gives ${column.name}, so it cannot be tested. Load ${block ? WHAT_GIVES_BLOCK[block] : other}.`;
}
