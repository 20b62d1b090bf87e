import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { shorten } from '../format.ts';

const SHOWN_AT_FIRST = 160;

export function LongText({ text }: { text: string }): VNode {
  const [isWhole, setWhole] = useState(false);
  // Lines break after the colons of transcript:c.change:p.change, not inside a change.
  const pieces = (isWhole ? text : shorten(text, SHOWN_AT_FIRST)).split(/(?<=[:,])/);
  return (
    <>
      {pieces.map((piece) => (
        <>
          {piece}
          <wbr />
        </>
      ))}{' '}
      {text.length > SHOWN_AT_FIRST && (
        <button type="button" class="chip" aria-expanded={isWhole} onClick={() => setWhole(!isWhole)}>
          {isWhole ? 'Show less' : 'Show all'}
        </button>
      )}
    </>
  );
}
