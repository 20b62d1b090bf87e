import type { Variant } from './variant.ts';

/** Drops the bases that both alleles share, trailing ones first, and keeps at least one base in each. */
export function trim(variant: Variant): Variant {
  const { ref, alt } = variant;
  const shortest = Math.min(ref.length, alt.length);
  let trailing = 0;
  while (trailing < shortest - 1 && ref[ref.length - 1 - trailing] === alt[alt.length - 1 - trailing]) trailing++;
  let leading = 0;
  while (leading < shortest - trailing - 1 && ref[leading] === alt[leading]) leading++;
  if (trailing === 0 && leading === 0) return variant;
  return {
    chromosome: variant.chromosome,
    position: variant.position + leading,
    ref: ref.slice(leading, ref.length - trailing),
    alt: alt.slice(leading, alt.length - trailing),
  };
}
