import { CHROMOSOMES, type Chromosome, chromosomeIndex } from './chromosomes.ts';
import type { Region } from './region.ts';
import { MAX_POSITION, type Site } from './variant.ts';

/** Coordinates lay the chromosomes end to end on one number line, this far apart. */
export const CHROMOSOME_SPAN = 2 ** 30;

/** A stretch of coordinates, with both ends included. */
export interface Span {
  readonly from: number;
  readonly to: number;
}

export const WHOLE_GENOME: Span = { from: 0, to: CHROMOSOMES.length * CHROMOSOME_SPAN - 1 };

export function coordinateOf({ chromosome, position }: Site): number {
  return chromosomeIndex(chromosome) * CHROMOSOME_SPAN + position;
}

export function siteAt(coordinate: number): Site {
  const index = Math.floor(coordinate / CHROMOSOME_SPAN);
  return { chromosome: CHROMOSOMES[index] as Chromosome, position: (coordinate - index * CHROMOSOME_SPAN) | 0 };
}

export function spanOfRegion({ chromosome, start, end }: Region): Span {
  const origin = chromosomeIndex(chromosome) * CHROMOSOME_SPAN;
  return { from: origin + Math.min(start, MAX_POSITION + 1), to: origin + Math.min(end, MAX_POSITION) };
}

/** The span must lie on one chromosome. One region with a double in it would make V8 box the ends of every region. */
export function regionOfSpan({ from, to }: Span): Region {
  const chromosome = CHROMOSOMES[Math.floor(from / CHROMOSOME_SPAN)] as Chromosome;
  return { chromosome, start: (from % CHROMOSOME_SPAN) | 0, end: (to % CHROMOSOME_SPAN) | 0 };
}

export function intersectSpans(a: Span, b: Span): Span {
  return { from: Math.max(a.from, b.from), to: Math.min(a.to, b.to) };
}

/** Regions that hold these coordinates, and `flank` bases after each. Those that follow within `gap` bases share one. */
export function regionsAround(coordinates: Float64Array, gap: number, flank = 0): Region[] {
  const regions: Region[] = [];
  for (let at = 0; at < coordinates.length; ) {
    const from = coordinates[at] as number;
    let to = from;
    for (; at < coordinates.length; at++) {
      const coordinate = coordinates[at] as number;
      if (coordinate < from || coordinate > to + gap) break;
      if (coordinate > to) to = coordinate;
    }
    const { chromosome, position } = siteAt(from);
    regions.push({ chromosome, start: position, end: (position + (to - from) + flank) | 0 });
  }
  return regions;
}

export function coordinatesOf(sites: readonly Site[]): Float64Array {
  const coordinates = new Float64Array(sites.length);
  for (let at = 0; at < sites.length; at++) coordinates[at] = coordinateOf(sites[at] as Site);
  return coordinates;
}

/** The numbers of the bins of this width that a region lies in. */
export function binsOf(region: Region, width: number): number[] {
  const { from, to } = spanOfRegion(region.start < 1 ? { ...region, start: 1 } : region);
  const bins = [Math.floor(from / width)];
  for (let bin = (bins[0] as number) + 1; bin * width <= to; bin++) bins.push(bin);
  return bins;
}
