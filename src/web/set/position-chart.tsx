import type { Plot } from '@observablehq/plot';
import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { countOf, formatCount } from '../format.ts';
import { Chart } from '../parts/chart.tsx';
import { type Bin, type Marked, trackPlot, widthOf } from './tracks.ts';

const SHORTEST_DRAG = 6;

interface Props {
  chromosome: string;
  histogram: readonly Bin[];
  /** The table's variants, if they are few enough to have a mark each. */
  marked: readonly Marked[] | undefined;
  onZoom: (region: string) => void;
}

export function PositionChart({ chromosome, histogram, marked, onZoom }: Props): VNode {
  const figure = useRef<Plot | null>(null);
  const anchor = useRef<number | null>(null);
  const [brush, setBrush] = useState<{ left: number; width: number }>();
  const isHere = (item: Bin | Marked): boolean => item.chromosome === chromosome;
  const bins = histogram.filter(isHere);
  const { start } = bins[0] as Bin;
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
    if (event.buttons === 0) stopDrag();
    if (anchor.current === null) return;
    const offset = offsetOf(event);
    if (!brush && Math.abs(anchor.current - offset) < SHORTEST_DRAG) return;
    // Not before, or a click would never reach a mark's link.
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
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
          <span class="muted">
            {marked
              ? 'A mark for each variant in the table. Click one to open it. Drag to zoom where they overlap.'
              : `All variants, unfiltered, ${countOf(widthOf(bins[0] as Bin), 'base')} a bar. Drag to zoom.`}
          </span>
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
      {/* biome-ignore lint/a11y/noStaticElementInteractions: the keyboard has the zoom buttons and the table */}
      <div
        class="zoomable"
        onPointerDown={(event) => {
          if (event.button === 0) anchor.current = offsetOf(event);
        }}
        onPointerMove={drag}
        onPointerUp={drop}
        onPointerCancel={stopDrag}
        onDragStart={(event) => event.preventDefault()}
      >
        <Chart
          label={`Variants by position and clinical class, from ${formatCount(start)} to ${formatCount(end)}`}
          data={[histogram, marked]}
          hasLinks={Boolean(marked)}
          options={(width) => trackPlot(bins, marked?.filter(isHere), width)}
          onDrawn={(drawn) => {
            figure.current = drawn;
          }}
        />
        {brush && <div class="brush" style={{ left: `${brush.left}px`, width: `${brush.width}px` }} />}
      </div>
    </section>
  );
}
