import { UserError } from '../errors.ts';
import { inGroups } from '../in-groups.ts';
import type { VariantFinder } from '../store/finding/finder.ts';
import { type Query, questionOf } from './query.ts';

/** A file is answered in steps of many queries. The server's are so small that other requests wait only milliseconds. */
export const QUERIES_PER_STEP = { server: 400, command: 4_000 };
/** MongoDB works on this many steps while one is written out. */
export const STEPS_AHEAD = 2;

/** A step ends early once its alleles have this many bases, which take some five bytes each while it is answered. */
const BASES_PER_STEP = 2_000_000;

/** How many bases a query's alleles have once they are written out. A short id may stand for very many. */
export function basesOf(query: Query, finder: VariantFinder): number | Promise<number> {
  if (query.site) return query.site[2].length + query.site[3].length;
  try {
    const question = questionOf(query, 0);
    return question.rsid === undefined ? finder.basesOf(question) : 0;
  } catch (error) {
    // Its row says why it is refused.
    if (error instanceof UserError) return 0;
    throw error;
  }
}

/** Cuts queries into steps of at most `size`, and of fewer where their alleles are long. */
export async function* inSteps(
  groups: AsyncIterable<Query[]> | Query[][],
  size: number,
  finder: VariantFinder,
): AsyncGenerator<Query[]> {
  for await (const group of groups) {
    for (const queries of inGroups(group, size)) {
      const lengths = await Promise.all(queries.map((query) => basesOf(query, finder)));
      let first = 0;
      let bases = 0;
      for (const [index, length] of lengths.entries()) {
        bases += length;
        if (bases < BASES_PER_STEP && index + 1 < queries.length) continue;
        yield queries.slice(first, index + 1);
        [first, bases] = [index + 1, 0];
      }
    }
  }
}
