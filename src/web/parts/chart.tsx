import { type Plot, type PlotOptions, plot } from '@observablehq/plot';
import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';

interface Props {
  /** What a screen reader says in place of the picture. */
  label: string;
  /** The chart is drawn again only when one of these or its width changes. */
  data: readonly unknown[];
  hasLinks?: boolean;
  options: (width: number) => PlotOptions;
  onDrawn?: (figure: Element & Plot) => void;
}

export function Chart({ label, data, hasLinks, options, onDrawn }: Props): VNode {
  const box = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);

  useEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(Math.floor(entry?.contentRect.width ?? 0)));
    if (box.current) observer.observe(box.current);
    return () => observer.disconnect();
  }, []);

  // Drawn before the paint, so that a picture is never seen under another's caption.
  useLayoutEffect(() => {
    if (width === 0) return;
    const figure = plot({ width, style: { fontSize: '12px', fontFamily: 'inherit' }, ...options(width) });
    // Plot labels its groups, which ARIA does not allow without a role.
    for (const group of figure.querySelectorAll('[aria-label]')) group.removeAttribute('aria-label');
    // Hundreds of tab stops would bury the rest of the page.
    for (const link of figure.querySelectorAll('a')) link.setAttribute('tabindex', '-1');
    box.current?.replaceChildren(figure);
    onDrawn?.(figure);
  }, [...data, width]);

  // biome-ignore lint/a11y/useAriaPropsSupportedByRole: both roles take a label
  return <div class="chart" role={hasLinks ? 'group' : 'img'} aria-label={label} ref={box} />;
}
