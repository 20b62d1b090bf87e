import { chromosomeIndex } from '../src/variant/chromosomes.ts';
import { kindOf, type Variant } from '../src/variant/variant.ts';
import { Random } from './random.ts';

/** Thirteen digits, far beyond any number that dbSNP has given out. */
const FIRST_NUMBER = 9_900_000_000_000;
/** More than the length of any chromosome. */
const NUMBERS_PER_RANGE = 2 ** 28;
const SECOND_ID_OFFSET = 50_000_000_000;
const SECOND_ID_SHARE = 0.02;

/** The SNVs at a position share their rsIDs, and so do its indels. `share` of positions have any. */
export function inventRsids(variant: Variant, share: number): string | undefined {
  const range = chromosomeIndex(variant.chromosome) * 2 + (kindOf(variant) === 'SNV' ? 0 : 1);
  // An odd multiplier permutes the range: neighbours get unrelated numbers, as in dbSNP, and no two collide.
  const scattered = Math.imul(variant.position, 0x9e3779b1) & (NUMBERS_PER_RANGE - 1);
  const number = FIRST_NUMBER + range * NUMBERS_PER_RANGE + scattered;
  const random = new Random(number);
  if (!random.chance(share)) return undefined;
  return random.chance(SECOND_ID_SHARE) ? `rs${number},rs${number + SECOND_ID_OFFSET}` : `rs${number}`;
}
