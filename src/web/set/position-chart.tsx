import { axisFy, frame, type Plot, type PlotOptions, rectY, text } from '@observablehq/plot';
import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { CLASSES, UNCLASSIFIED } from '../clinical-classes.ts';
import { countOf, formatCount } from '../format.ts';
import type { OverviewFragment } from '../generated/operations.ts';
import { Chart } from '../parts/chart.tsx';

type Bin = OverviewFragment['histogram'][number];

const SHORTEST_DRAG = 6;
const TRACK_HEIGHT = 30;
/** So that one variant stays visible beside thousands. */
const LOWEST_BAR = 0.12;

/** One track for each class that occurs, each on its own scale, since the grave classes are the rare ones. */
function tracksOf(bins: readonly Bin[]): { label: string; colour: string; counts: number[]; highest: number }[] {
  const unclassified = ({ summary }: Bin): number =>
    CLASSES.reduce((rest, { key }) => rest - summary[key], summary.total);
  return [
    ...CLASSES.map(({ key, label, colour }) => ({ label, colour, counts: bins.map(({ summary }) => summary[key]) })),
    { ...UNCLASSIFIED, counts: bins.map(unclassified) },
  ]
    .map((track) => ({ ...track, highest: Math.max(...track.counts) }))
    .filter(({ highest }) => highest > 0);
}

function optionsFor(bins: readonly Bin[], domain: [number, number], width: number): PlotOptions {
  const tracks = tracksOf(bins);
  const bars = tracks.flatMap(({ label, colour, counts, highest }) =>
    bins.flatMap(({ start, end }, index) => {
      const count = counts[index];
      if (!count) return [];
      const title = `${label}: ${countOf(count, 'variant')} at ${formatCount(start)}–${formatCount(end)}`;
      return { label, colour, start, after: end + 1, height: Math.max(LOWEST_BAR, count / highest), title };
    }),
  );
  const isNarrow = width < 600;
  return {
    height: tracks.length * TRACK_HEIGHT + 30,
    marginTop: 2,
    marginBottom: 28,
    marginLeft: isNarrow ? 88 : 124,
    marginRight: isNarrow ? 24 : 96,
    x: {
      domain,
      label: null,
      ticks: Math.min(domain[1] - domain[0], Math.max(2, Math.floor(width / 170))),
      tickFormat: formatCount,
    },
    y: { axis: null, domain: [0, 1] },
    fy: { domain: tracks.map(({ label }) => label), padding: 0.16 },
    color: { type: 'identity' },
    marks: [
      axisFy({ anchor: 'left', label: null, lineWidth: isNarrow ? 6 : 12 }),
      frame({ fill: '#f4f6f8' }),
      rectY(bars, {
        x1: 'start',
        x2: 'after',
        y: 'height',
        fy: 'label',
        fill: 'colour',
        title: 'title',
        insetRight: isNarrow ? 0 : 1,
      }),
      text(isNarrow ? [] : tracks, {
        fy: 'label',
        text: ({ highest }) => `max ${formatCount(highest)}`,
        frameAnchor: 'right',
        textAnchor: 'start',
        dx: 6,
        fill: '#59616c',
      }),
    ],
  };
}

interface Props {
  /** Of one chromosome, in order. */
  bins: readonly Bin[];
  onZoom: (region: string) => void;
}

export function PositionChart({ bins, onZoom }: Props): VNode {
  const figure = useRef<Plot | null>(null);
  const anchor = useRef<number | null>(null);
  const [brush, setBrush] = useState<{ left: number; width: number }>();
  const { chromosome, start, end: firstEnd } = bins[0] as Bin;
  const { end } = bins.at(-1) as Bin;
  const quarter = (end - start + 1) / 4;

  const zoom = (from: number, to: number): void =>
    onZoom(`${chromosome}-${Math.max(1, Math.floor(from))}-${Math.floor(to)}`);
  const offsetOf = (event: PointerEvent): number =>
    event.clientX - (event.currentTarget as Element).getBoundingClientRect().left;
  const positionAt = (offset: number): number =>
    Math.min(end, Math.max(start, figure.current?.scale('x')?.invert?.(offset)));

  function stopDrag(): void {
    anchor.current = null;
    setBrush(undefined);
  }

  function drag(event: PointerEvent): void {
    if (anchor.current === null) return;
    const offset = offsetOf(event);
    setBrush({ left: Math.min(anchor.current, offset), width: Math.abs(anchor.current - offset) });
  }

  function drop(event: PointerEvent): void {
    const [from, to] = [anchor.current, offsetOf(event)];
    stopDrag();
    if (from === null || Math.abs(to - from) < SHORTEST_DRAG) return;
    zoom(positionAt(Math.min(from, to)), positionAt(Math.max(from, to)));
  }

  return (
    <section class="card">
      <div class="heading">
        <h2>
          Along chromosome {chromosome}{' '}
          <span class="muted">{countOf(firstEnd - start + 1, 'base')} a bar. Drag to zoom.</span>
        </h2>
        <div class="row">
          <button type="button" disabled={quarter < 2} onClick={() => zoom(start + quarter, end - quarter)}>
            Zoom in
          </button>
          <button type="button" onClick={() => zoom(start - 2 * quarter, end + 2 * quarter + 1)}>
            Zoom out
          </button>
        </div>
      </div>
      <div
        class="zoomable"
        onPointerDown={(event) => {
          if (event.button !== 0) return;
          anchor.current = offsetOf(event);
          event.currentTarget.setPointerCapture(event.pointerId);
        }}
        onPointerMove={drag}
        onPointerUp={drop}
        onPointerCancel={stopDrag}
      >
        <Chart
          label={`Variants by position and clinical class, from ${formatCount(start)} to ${formatCount(end)}`}
          data={bins[0]}
          options={(width) => optionsFor(bins, [start, end + 1], width)}
          onDrawn={(drawn) => {
            figure.current = drawn;
          }}
        />
        {brush && <div class="brush" style={{ left: `${brush.left}px`, width: `${brush.width}px` }} />}
      </div>
    </section>
  );
}
