import { parseChromosome } from './chromosomes.ts';
import { quote, UserError } from './errors.ts';
import { COORDINATE, SEPARATOR } from './region.ts';
import { makeVariant, parsePosition, type Variant } from './variant.ts';

const ALLELE_SEPARATOR = `(?:${SEPARATOR}|/)`;
// A symbolic allele holds separators of its own, so ALT is the whole rest.
const PLAIN_ID = new RegExp(
  `^([a-z\\d]+)${SEPARATOR}(${COORDINATE})(?:${SEPARATOR})?([a-z*.]+)${ALLELE_SEPARATOR}([a-z*.<[\\]]\\S*)$`,
  'i',
);

/** Reads chromosome-position-ref-alt in any accepted spelling. The result is not yet normalised. */
export function parseVariantId(text: string): Variant {
  const [, contig, position, ref, alt] = PLAIN_ID.exec(text.trim()) ?? [];
  if (!contig || !position || !ref || !alt) {
    throw new UserError(
      'invalid_variant',
      `${quote(text)} is not a variant id: write it as chromosome-position-ref-alt, like 17-43045712-T-C`,
    );
  }
  const chromosome = parseChromosome(contig);
  if (!chromosome) throw new UserError('invalid_variant', `${quote(contig)} is not a chromosome (1 to 22, X, Y, MT)`);
  return makeVariant(chromosome, parsePosition(position), ref, alt);
}
