import type { ComponentChildren, VNode } from 'preact';

/** Lets a wide table scroll sideways on a narrow screen. */
export function Scroller({ label, children }: { label: string; children: ComponentChildren }): VNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard can scroll only what it can focus
    <section class="scroller" aria-label={label} tabIndex={0}>
      {children}
    </section>
  );
}
