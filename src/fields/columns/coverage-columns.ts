import type { Silence } from '../../coverage/coverage.ts';
import { Coverage, type Givers, reaches } from '../../coverage/coverage.ts';
import { siteAt } from '../../variant/coordinates.ts';
import type { Site } from '../../variant/variant.ts';
import { type Column, type ColumnContext, listedBy, type VectorSource } from './column.ts';
import { COORDINATE, LISTED_BY } from './row-columns.ts';
import { NO_TEXT, type TextVector, VectorBuilder } from './vector.ts';

/** What `atEachRow` reads. */
export const COVERAGE_COLUMNS: readonly Column[] = [COORDINATE, LISTED_BY];

/** Gives a function of a row, which asks a question of the row's variant. A row without one gives `undefined`. */
export function atEachRow<Answer>(
  vectorOf: VectorSource,
  ask: (site: Site, listedBy: readonly number[]) => Answer,
): (row: number) => Answer | undefined {
  const coordinates = vectorOf(COORDINATE) as Float64Array;
  const { codes, textOf } = vectorOf(LISTED_BY) as TextVector;
  const lists: (readonly number[])[] = [];
  lists[NO_TEXT] = [];
  return (row) => {
    const coordinate = coordinates[row] as number;
    const code = codes[row] as number;
    if (Number.isNaN(coordinate)) return undefined;
    lists[code] ??= textOf(code).split(' ').map(Number);
    return ask(siteAt(coordinate), lists[code]);
  };
}

/** Absent for a column that needs no source, such as the position. */
export function giversOf({ givers, reads }: Column, coverage: Coverage): Givers | undefined {
  const slots = reads.filter((part) => typeof part === 'number');
  return givers?.(coverage) ?? (slots.length > 0 ? coverage.giversOf(slots) : undefined);
}

/** Tells of any row whether its variant would have had a value from these givers, had there been one. */
export function isLoadedIn(vectorOf: VectorSource, givers: Givers): (row: number) => boolean | undefined {
  return atEachRow(vectorOf, (site, generations) => reaches(givers, site, generations));
}

const knownGivers = new WeakMap<Coverage, Map<string, Givers | undefined>>();

/** Explains, by name, why these columns are blank at a variant. */
export function blanksAt(
  columns: readonly Column[],
  coverage: Coverage,
  site: Site,
  generations: readonly number[],
): Record<string, Silence> {
  const known = knownGivers.get(coverage) ?? new Map<string, Givers | undefined>();
  knownGivers.set(coverage, known);
  return Object.fromEntries(
    columns.flatMap((column) => {
      if (!known.has(column.key)) known.set(column.key, giversOf(column, coverage));
      const givers = known.get(column.key);
      return givers ? [[column.name, coverage.silenceAt(givers, site, generations)]] : [];
    }),
  );
}

export function notLoadedColumn(context: ColumnContext): Column {
  let coverage: Coverage | undefined;
  const namesAt = (site: Site, generations: readonly number[]): string | undefined => {
    coverage ??= Coverage.of(context);
    return coverage.namesNotLoadedAt(site, generations);
  };
  return {
    key: 'not_loaded',
    name: 'not_loaded',
    type: 'text',
    group: 'Coverage',
    description: 'The sources that are not loaded at the variant, joined by commas. Their blanks mean nothing.',
    separators: ',',
    reads: ['contributions'],
    read: (record) => namesAt(record.variant, listedBy(record)),
    computed: {
      from: COVERAGE_COLUMNS,
      vector: (vectorOf) => {
        const coordinates = vectorOf(COORDINATE) as Float64Array;
        const { codes } = vectorOf(LISTED_BY) as TextVector;
        const namesOf = atEachRow(vectorOf, namesAt);
        const vector = new VectorBuilder(true, coordinates.length);
        let from = 0;
        let to = -1;
        let code = NO_TEXT;
        let names = undefined as string | undefined;
        for (let row = 0; row < coordinates.length; row++) {
          const coordinate = coordinates[row] as number;
          if (Number.isNaN(coordinate)) continue;
          // Neighbours that the same imports list lack the same sources, until a source's coverage begins or ends.
          if (coordinate < from || coordinate > to || codes[row] !== code) {
            const site = siteAt(coordinate);
            names = namesOf(row);
            code = codes[row] as number;
            from = coordinate;
            to = coordinate - site.position + Coverage.of(context).sameUpTo(site);
          }
          if (names) vector.set(row, names);
        }
        return vector.build();
      },
    },
  };
}
