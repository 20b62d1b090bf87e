import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { send, storedKey } from '../api/client.ts';
import { Problem } from './answer.tsx';

const KEEP_BLOB_MS = 60_000;

async function save(path: string): Promise<void> {
  const response = await send(path);
  const link = document.createElement('a');
  link.download = /filename="?([^";]+)/.exec(response.headers.get('content-disposition') ?? '')?.[1] ?? 'variants';
  link.href = URL.createObjectURL(await response.blob());
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEEP_BLOB_MS);
}

/** A plain link streams to disk, but cannot carry a key; with one, the file is fetched. */
export function Download({ path, label, primary }: { path: string; label: string; primary?: boolean }): VNode {
  const [state, setState] = useState<{ busy?: boolean; error?: string }>({});
  const style = primary ? 'button primary' : 'button';
  if (!storedKey())
    return (
      <a class={style} href={path} download="">
        {label}
      </a>
    );

  function start(): void {
    setState({ busy: true });
    save(path).then(
      () => setState({}),
      (error: Error) => setState({ error: error.message }),
    );
  }

  return (
    <>
      <button type="button" class={style} disabled={state.busy} onClick={start}>
        {label}
      </button>
      {state.error && <Problem message={state.error} />}
    </>
  );
}
