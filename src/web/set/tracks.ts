import { axisFy, dot, frame, type Markish, type PlotOptions, rectY, ruleX, text } from '@observablehq/plot';
import { CLASSES, classOf, UNCLASSIFIED } from '../clinical-classes.ts';
import { countOf, formatCount, formatValue, shorten } from '../format.ts';
import type { MarksFragment, OverviewFragment } from '../generated/operations.ts';
import { linkTo } from '../route.ts';

export type Bin = OverviewFragment['histogram'][number];
export type Marked = MarksFragment['variants']['data'][number];

interface Track {
  readonly label: string;
  readonly colour: string;
  /** One for each bin. */
  readonly counts: number[];
  readonly variants: Marked[];
}

const TRACK_HEIGHT = 40;
/** So that one variant stays visible beside thousands. */
const LOWEST_BAR = 0.12;
const HEAD_RADIUS = 4;
const STEM_HEIGHTS = [0.38, 0.62, 0.86, 0.14];

export const widthOf = ({ start, end }: Bin): number => end - start + 1;

/** One track for each class that occurs, so that the grave classes, which are the rare ones, are never covered. */
function tracksOf(bins: readonly Bin[], marked: readonly Marked[]): Track[] {
  const unclassified = ({ summary }: Bin): number =>
    CLASSES.reduce((rest, { key }) => rest - summary[key], summary.total);
  return [
    ...CLASSES.map(({ key, label, colour }) => ({ label, colour, counts: bins.map(({ summary }) => summary[key]) })),
    { ...UNCLASSIFIED, counts: bins.map(unclassified) },
  ]
    .map((track) => ({
      ...track,
      variants: marked.filter(({ clnsig }) => classOf(clnsig ?? '').label === track.label),
    }))
    .filter(({ counts, variants }) => variants.length > 0 || counts.some(Boolean));
}

/** The last bin may be too short to see, so it is drawn as wide as the others. */
function bars(tracks: readonly Track[], bins: readonly Bin[], gap: number): Markish {
  const width = widthOf(bins[0] as Bin);
  const data = tracks.flatMap(({ label, colour, counts }) =>
    bins.flatMap(({ start, end }, index) => {
      const count = counts[index];
      if (!count) return [];
      const title = `${label}: ${countOf(count, 'variant')} at ${formatCount(start)}–${formatCount(end)}`;
      const height = Math.max(LOWEST_BAR, count / Math.max(...counts));
      return { label, colour, start, after: start + width, height, title };
    }),
  );
  return rectY(data, {
    x1: 'start',
    x2: 'after',
    y: 'height',
    fy: 'label',
    fill: 'colour',
    title: 'title',
    insetRight: gap,
  });
}

/** Each head takes the first height with room for it, or else the one with the most. `headWidth` is in bases. */
function lollipops(tracks: readonly Track[], headWidth: number): Markish {
  const data = tracks.flatMap(({ label, colour, variants }) => {
    const lastAt = STEM_HEIGHTS.map(() => -Infinity);
    return variants.map(({ variant_vcf: id, position, clnsig }) => {
      const free = lastAt.findIndex((last) => position - last >= headWidth);
      const level = free < 0 ? lastAt.indexOf(Math.min(...lastAt)) : free;
      lastAt[level] = position;
      const title = [shorten(id, 60), clnsig && formatValue('clnsig', clnsig)].filter(Boolean).join(': ');
      return { label, colour, middle: position + 0.5, height: STEM_HEIGHTS[level], title, link: linkTo('variant', id) };
    });
  });
  const place = { x: 'middle', y: 'height', fy: 'label' };
  return [
    ruleX(data, { ...place, stroke: 'colour', strokeOpacity: 0.6 }),
    dot(data, {
      ...place,
      r: HEAD_RADIUS,
      fill: 'colour',
      stroke: '#1b2430',
      strokeOpacity: 0.35,
      strokeWidth: 0.75,
      title: 'title',
      href: 'link',
    }),
  ];
}

/** A chromosome's bins as bars, each track on its own scale, or the `marked` variants on the same tracks. */
export function trackPlot(bins: readonly Bin[], marked: readonly Marked[] | undefined, width: number): PlotOptions {
  const tracks = tracksOf(bins, marked ?? []);
  const first = bins[0] as Bin;
  const length = bins.length * widthOf(first);
  const isNarrow = width < 600;
  const [marginLeft, marginRight] = isNarrow ? [88, 38] : [124, 96];
  const note = ({ counts, variants }: Track): string =>
    marked
      ? `${variants.length} of ${formatCount(counts.reduce((sum, count) => sum + count))}`
      : `max ${formatCount(Math.max(...counts))}`;
  return {
    height: tracks.length * TRACK_HEIGHT + 30,
    marginTop: 2,
    marginBottom: 28,
    marginLeft,
    marginRight,
    x: {
      domain: [first.start, first.start + length],
      label: null,
      ticks: Math.min(length, Math.max(2, Math.floor(width / 170))),
      tickFormat: formatCount,
    },
    y: { axis: null, domain: [0, 1] },
    fy: { domain: tracks.map(({ label }) => label), padding: 0.12 },
    color: { type: 'identity' },
    marks: [
      axisFy({ anchor: 'left', label: null, lineWidth: isNarrow ? 6 : 12 }),
      frame({ fill: '#f4f6f8' }),
      marked
        ? lollipops(tracks, (2 * HEAD_RADIUS * length) / (width - marginLeft - marginRight))
        : bars(tracks, bins, isNarrow ? 0 : 1),
      text(isNarrow ? [] : tracks, {
        fy: 'label',
        text: note,
        frameAnchor: 'right',
        textAnchor: 'start',
        dx: 8,
        fill: '#59616c',
      }),
    ],
  };
}
