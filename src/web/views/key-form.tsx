import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { storedKey, storeKey } from '../api/client.ts';

export function KeyForm({ onStored }: { onStored: () => void }): VNode {
  const [key, setKey] = useState('');

  function submit(event: Event): void {
    event.preventDefault();
    storeKey(key.trim());
    onStored();
  }

  return (
    <form class="card narrow stack" onSubmit={submit}>
      <h1>This server needs a key</h1>
      {storedKey() && (
        <p class="notice problem" role="alert">
          That key was not accepted.
        </p>
      )}
      <label>
        API key
        <input
          type="password"
          required
          pattern="[ -~]+"
          value={key}
          onInput={(event) => setKey(event.currentTarget.value)}
        />
      </label>
      <p class="muted">It is kept until you close this tab.</p>
      <button type="submit" class="primary">
        Continue
      </button>
    </form>
  );
}
