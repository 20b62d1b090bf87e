import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { request } from '../api/client.ts';
import { SearchDocument, type SearchQuery } from '../generated/operations.ts';
import { linkTo, navigate } from '../route.ts';

const TYPING_PAUSE_MS = 120;

export function SearchBox(): VNode {
  const [text, setText] = useState('');
  const [suggestions, setSuggestions] = useState<SearchQuery['search']>([]);
  const [active, setActive] = useState(-1);
  const [open, setOpen] = useState(false);
  const q = text.trim();
  const hits = open && q ? suggestions : [];

  useEffect(() => {
    if (!q) return setSuggestions([]);
    const controller = new AbortController();
    const show = (found: SearchQuery['search']): void => {
      if (controller.signal.aborted) return;
      setSuggestions(found);
      // The highlight was on one of the old suggestions.
      setActive(-1);
    };
    // A failure is explained by the search view, once the text is submitted.
    const suggest = (): Promise<void> =>
      request(SearchDocument, { q }, controller.signal).then(
        ({ search }) => show(search),
        () => show([]),
      );
    const timer = setTimeout(suggest, TYPING_PAUSE_MS);
    return () => {
      clearTimeout(timer);
      controller.abort();
    };
  }, [q]);

  function go(hit: SearchQuery['search'][number] | undefined): void {
    if (!q) return;
    navigate(hit ? linkTo(hit.type, hit.id) : linkTo('search', q));
    setText('');
    setActive(-1);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'Escape') {
      setOpen(false);
      setActive(-1);
    }
    if (event.key !== 'ArrowDown' && event.key !== 'ArrowUp') return;
    event.preventDefault();
    setOpen(true);
    const next = event.key === 'ArrowDown' ? active + 1 : Math.max(active, 0) - 1 + hits.length;
    if (hits.length > 0) setActive(next % hits.length);
  }

  return (
    <search class="search">
      <form
        onSubmit={(event) => {
          event.preventDefault();
          go(hits[active]);
        }}
      >
        <input
          type="text"
          role="combobox"
          aria-label="Gene, variant, rsID or region"
          placeholder="Gene, variant, rsID or region"
          aria-autocomplete="list"
          aria-controls="suggestions"
          aria-expanded={hits.length > 0}
          aria-activedescendant={hits[active] && `suggestion-${active}`}
          autocomplete="off"
          spellcheck={false}
          value={text}
          onInput={(event) => {
            setText(event.currentTarget.value);
            setActive(-1);
            setOpen(true);
          }}
          onKeyDown={onKeyDown}
          onBlur={() => setOpen(false)}
        />
        <button type="submit" class="primary">
          Search
        </button>
      </form>
      <div id="suggestions" role="listbox" aria-label="Suggestions" hidden={hits.length === 0}>
        {hits.map((hit, index) => (
          <div
            key={hit.id}
            id={`suggestion-${index}`}
            role="option"
            tabIndex={-1}
            aria-selected={index === active}
            onMouseDown={(event) => {
              event.preventDefault();
              go(hit);
            }}
          >
            <span class="tag">{hit.type}</span> <b>{hit.id}</b> <span class="muted">{hit.detail}</span>
          </div>
        ))}
      </div>
    </search>
  );
}
