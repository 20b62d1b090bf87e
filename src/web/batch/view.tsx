import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { useLoaded, useQuery } from '../api/use-query.ts';
import { countOf, formatCount } from '../format.ts';
import { BatchStatusDocument, type BatchStatusQuery } from '../generated/operations.ts';
import { Answer, Nothing, Problem } from '../parts/answer.tsx';
import { Download } from '../parts/download.tsx';
import { Scroller } from '../parts/scroller.tsx';
import { Share } from '../parts/share.tsx';
import { useTitle } from '../route.ts';
import { readMisses } from './misses.ts';

type Batch = NonNullable<BatchStatusQuery['batch']>;

const POLL_MS = 500;
const NO_MAIL = "This server sends no mail. Keep this page's address to come back.";
const MISSES_SHOWN = 200;

function Misses({ path, count }: { path: string; count: number }): VNode {
  const query = useLoaded(path, (signal) => readMisses(path, Math.min(count, MISSES_SHOWN), signal));
  return (
    <section class="card">
      <h2>What was not found, and why</h2>
      {count > MISSES_SHOWN && (
        <p class="muted">
          The first {MISSES_SHOWN} of {formatCount(count)}. The result has them all.
        </p>
      )}
      <Answer query={query}>
        {(misses) => (
          <Scroller label="Rows without an answer">
            <table class="misses">
              <thead>
                <tr>
                  <th>Line</th>
                  <th>Input</th>
                  <th>Status</th>
                  <th>Why</th>
                </tr>
              </thead>
              <tbody>
                {misses.map(({ line, input, status, note }, index) => (
                  <tr key={index}>
                    <td>{line}</td>
                    <td>
                      <code>{input}</code>
                    </td>
                    <td>{status.replace('_', '\u00a0')}</td>
                    <td>{note || 'None of the loaded sources has it.'}</td>
                  </tr>
                ))}
              </tbody>
            </table>
          </Scroller>
        )}
      </Answer>
    </section>
  );
}

function Outcome({ batch, path }: { batch: Batch; path: string }): VNode {
  const { status, counts, progress, expires_at, sources } = batch;
  if (status === 'failed') return <Problem message={batch.error ?? 'the batch failed'} />;
  if (batch.expired) return <p class="notice">This result has expired.</p>;
  if (status !== 'done' || !counts) {
    return (
      <section class="card stack">
        <p role="status">
          {status === 'queued'
            ? 'Waiting for its turn…'
            : `${formatCount(progress.done)} of ${countOf(progress.total, 'variant')}`}
        </p>
        <progress aria-label="Progress" value={progress.done} max={progress.total} />
      </section>
    );
  }
  const missed = counts.not_found + counts.invalid + counts.unsupported;
  return (
    <>
      <section class="card stack">
        <dl class="figures">
          <div>
            <dt>Found</dt>
            <dd>{formatCount(counts.found)}</dd>
          </div>
          <div>
            <dt>Not found</dt>
            <dd>{formatCount(counts.not_found)}</dd>
          </div>
          <div>
            <dt>Invalid</dt>
            <dd>{formatCount(counts.invalid)}</dd>
          </div>
          <div>
            <dt>Unsupported</dt>
            <dd>{formatCount(counts.unsupported)}</dd>
          </div>
        </dl>
        <div class="row">
          <Download path={path} label="Download the result" primary />
        </div>
        <p class="muted">
          Answered from {sources.join(', ') || 'an empty store'}. Anyone with this page's address can download it until{' '}
          {expires_at?.slice(0, 10)}.
        </p>
      </section>
      {missed > 0 && <Misses path={path} count={missed} />}
    </>
  );
}

export function BatchView({ id }: { id: string }): VNode {
  const query = useQuery(BatchStatusDocument, { id });
  const status = query.data?.batch?.status;
  const path = `v1/batches/${encodeURIComponent(id)}`;
  useTitle('Batch');
  useEffect(() => {
    if (status !== 'queued' && status !== 'running') return;
    const timer = setTimeout(query.reload, POLL_MS);
    return () => clearTimeout(timer);
  }, [query.data]);

  return (
    <Answer query={{ ...query, loading: false }}>
      {({ batch }) => {
        if (!batch) return <Nothing title="Batch not found">Check that the address is whole.</Nothing>;
        return (
          <div class="narrow">
            <div class="heading">
              <h1>Batch of {countOf(batch.progress.total, 'variant')}</h1>
              <div class="row">
                <a href="#/batch">Start another</a>
                <Share path={path} operation={BatchStatusDocument} variables={{ id }} />
              </div>
            </div>
            {[batch.notice && NO_MAIL, ...batch.warnings].map(
              (text) =>
                text && (
                  <p key={text} class="notice">
                    {text}
                  </p>
                ),
            )}
            <Outcome batch={batch} path={`${path}/result`} />
          </div>
        );
      }}
    </Answer>
  );
}
