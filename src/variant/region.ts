import { quote, UserError } from '../errors.ts';
import { type Chromosome, chromosomeIndex, parseChromosome } from './chromosomes.ts';
import { MAX_POSITION, type Site, type Variant } from './variant.ts';

/** 1-based, with both ends included. */
export interface Region {
  readonly chromosome: Chromosome;
  readonly start: number;
  readonly end: number;
}

/** What may stand between the parts of a variant id or region. */
export const SEPARATOR = String.raw`[-:_>\s\u2010-\u2015\u2212]+`;
export const COORDINATE = String.raw`\d{1,3}(?:,\d{3})+|\d+`;

const REGION = new RegExp(`^([a-z\\d]+)${SEPARATOR}(${COORDINATE})(?:${SEPARATOR}|\\.\\.)(${COORDINATE})$`, 'i');

export function parseRegion(text: string): Region {
  const refuse = (reason: string): UserError =>
    new UserError('invalid_region', `${quote(text)} is not a region: ${reason}`);
  const [, name, startText, endText] = REGION.exec(text.trim()) ?? [];
  if (!name || !startText || !endText) throw refuse('write it as chromosome-start-end, like 17-43044295-43125364');
  const chromosome = parseChromosome(name);
  if (!chromosome) throw refuse('chromosomes are 1 to 22, X, Y and MT');
  const start = Number(startText.replaceAll(',', ''));
  const end = Number(endText.replaceAll(',', ''));
  if (start < 1) throw refuse('positions start at 1');
  if (start > end) throw refuse('its start is after its end');
  if (!Number.isSafeInteger(end)) throw refuse('its end is too large');
  return { chromosome, start, end };
}

export function formatRegion({ chromosome, start, end }: Region): string {
  return `${chromosome}-${start}-${end}`;
}

export function wholeChromosome(chromosome: Chromosome): Region {
  return { chromosome, start: 1, end: MAX_POSITION };
}

export function regionHolds(region: Region, site: Site): boolean {
  return region.chromosome === site.chromosome && region.start <= site.position && site.position <= region.end;
}

export function intersectRegions(a: Region, b: Region): Region | undefined {
  const start = Math.max(a.start, b.start);
  const end = Math.min(a.end, b.end);
  return a.chromosome === b.chromosome && start <= end ? { chromosome: a.chromosome, start, end } : undefined;
}

/** The same positions as sorted regions that do not overlap. */
export function uniteRegions(regions: readonly Region[]): Region[] {
  const sorted = regions.toSorted(
    (a, b) => chromosomeIndex(a.chromosome) - chromosomeIndex(b.chromosome) || a.start - b.start,
  );
  const united: Region[] = [];
  for (const { chromosome, start, end } of sorted) {
    const last = united.at(-1);
    if (last?.chromosome === chromosome && start <= last.end)
      united[united.length - 1] = { ...last, end: Math.max(last.end, end) };
    else united.push({ chromosome, start, end });
  }
  return united;
}

/** For each chromosome, from the first of these positions to the last. */
export function hullsOf(regions: readonly Region[]): Region[] {
  const hulls = new Map<Chromosome, Region>();
  for (const { chromosome, start, end } of uniteRegions(regions))
    hulls.set(chromosome, { chromosome, start: hulls.get(chromosome)?.start ?? start, end });
  return [...hulls.values()];
}

/** The bases of its REF. */
export function regionOfVariant({ chromosome, position, ref }: Variant): Region {
  return { chromosome, start: position, end: position + ref.length - 1 };
}

/** The bases that a variant changes, without those that only anchor it. For an insertion they are its two neighbours. */
export function changedRegion({ chromosome, position, ref, alt }: Variant): Region {
  const shorter = Math.min(ref.length, alt.length);
  let before = 0;
  let after = 0;
  while (before < shorter && ref[before] === alt[before]) before++;
  while (before + after < shorter && ref.at(-1 - after) === alt.at(-1 - after)) after++;
  const start = position + before;
  const end = position + ref.length - 1 - after;
  return start <= end ? { chromosome, start, end } : { chromosome, start: Math.max(1, end), end: start };
}
