import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { useQuery } from '../api/use-query.ts';
import { SearchDocument } from '../generated/operations.ts';
import { Answer, Nothing } from '../parts/answer.tsx';
import { Share } from '../parts/share.tsx';
import { linkTo, useTitle } from '../route.ts';

export function SearchResults({ q }: { q: string }): VNode {
  const query = useQuery(SearchDocument, { q });
  const hits = query.data?.search ?? [];
  const meant = hits.length === 1 ? hits[0] : hits.find(({ id }) => id.toUpperCase() === q.toUpperCase());
  useTitle(q);
  useEffect(() => {
    if (meant) location.replace(linkTo(meant.type, meant.id));
  }, [meant]);

  return (
    <Answer query={query}>
      {() =>
        hits.length === 0 ? (
          <Nothing title={`Nothing found for “${q}”`}>
            Try a gene symbol, an rsID, a variant as chromosome-position-ref-alt, or a region as chromosome-start-end.
          </Nothing>
        ) : (
          <>
            <div class="heading">
              <h1>Matches for “{q}”</h1>
              <Share path={`v1/search?q=${encodeURIComponent(q)}`} operation={SearchDocument} variables={{ q }} />
            </div>
            <ul class="card hits">
              {hits.map(({ type, id, detail }) => (
                <li key={id}>
                  <span class="tag">{type}</span> <a href={linkTo(type, id)}>{id}</a>{' '}
                  <span class="muted">{detail}</span>
                </li>
              ))}
            </ul>
          </>
        )
      }
    </Answer>
  );
}
