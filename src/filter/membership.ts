import {
  ALT_COLUMN,
  COORDINATE,
  COUNTED,
  countedIn,
  GENE_KEYS,
  REF_COLUMN,
  VARIANT_COLUMNS,
  variantsIn,
} from '../fields/columns/row-columns.ts';
import { firstWhere } from '../variant/binary-search.ts';
import type { Span } from '../variant/coordinates.ts';
import { spanOfRegion } from '../variant/coordinates.ts';
import { changedRegion } from '../variant/region.ts';
import type { RegionSet } from '../variant/region-set.ts';
import { KINDS, type Kind } from '../variant/variant.ts';
import { outcomeOf, type RowTest, textTest } from './row-test.ts';

export function ofKind(kind: Kind): RowTest {
  return textTest(COUNTED, (text) => KINDS[countedIn(text).kind] === kind);
}

export function inGenes(keys: ReadonlySet<string>): RowTest {
  return textTest(GENE_KEYS, (text) => text.split('\n').some((key) => keys.has(key)));
}

/** The spans are sorted, and do not overlap. */
export function inSpans(spans: readonly Span[]): RowTest {
  return {
    columns: [COORDINATE],
    outcomes: (batch) => {
      const coordinates = batch.numbers(COORDINATE);
      const outcomes = new Uint8Array(batch.length);
      // The stretch from the end of one span to the end of the next, in which the last row lay.
      let after = 0;
      let from = 0;
      let to = -1;
      for (let row = 0; row < outcomes.length; row++) {
        const coordinate = coordinates[row] as number;
        if (coordinate <= after || coordinate > to) {
          const at = firstWhere(spans.length, (index) => (spans[index] as Span).to >= coordinate);
          [after, from, to] = [spans[at - 1]?.to ?? -1, spans[at]?.from ?? Infinity, spans[at]?.to ?? Infinity];
        }
        outcomes[row] = outcomeOf(coordinate >= from);
      }
      return outcomes;
    },
  };
}

/** A variant is in a BED interval when any base that it changes is. */
export function inIntervals(intervals: RegionSet): RowTest {
  const byPosition = inSpans(intervals.regions.map(spanOfRegion));
  return {
    columns: VARIANT_COLUMNS,
    outcomes: (batch) => {
      const outcomes = byPosition.outcomes(batch);
      const variantAt = variantsIn(batch);
      const [longRefs, longAlts] = [REF_COLUMN, ALT_COLUMN].map((column) =>
        batch.texts(column).mapTo(Uint8Array, (allele) => Number(allele.length > 1), 0),
      );
      for (let row = 0; row < outcomes.length; row++)
        if (longRefs?.[row] || longAlts?.[row])
          outcomes[row] = outcomeOf(intervals.overlaps(changedRegion(variantAt(row))));
      return outcomes;
    },
  };
}
