import { type Plot, type PlotOptions, plot } from '@observablehq/plot';
import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';

interface Props {
  /** What a screen reader says in place of the picture. */
  label: string;
  /** The chart is drawn again only when this or its width changes. */
  data: unknown;
  options: (width: number) => PlotOptions;
  onDrawn?: (figure: Element & Plot) => void;
}

export function Chart({ label, data, options, onDrawn }: Props): VNode {
  const box = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);

  useEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(Math.floor(entry?.contentRect.width ?? 0)));
    if (box.current) observer.observe(box.current);
    return () => observer.disconnect();
  }, []);

  useEffect(() => {
    if (width === 0) return;
    const figure = plot({ width, style: { fontSize: '12px', fontFamily: 'inherit' }, ...options(width) });
    // Plot labels its groups, which ARIA does not allow without a role.
    for (const group of figure.querySelectorAll('[aria-label]')) group.removeAttribute('aria-label');
    box.current?.replaceChildren(figure);
    onDrawn?.(figure);
  }, [data, width]);

  return <div class="chart" role="img" aria-label={label} ref={box} />;
}
