import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { curlCommand, graphiqlLink } from '../api/snippets.ts';

interface Props {
  /** The REST request that answers the same question. */
  path: string;
  operation: { toString(): string };
  variables: Record<string, unknown>;
}

export function Share({ path, operation, variables }: Props): VNode {
  const [last, setLast] = useState<{ command: string; copied: boolean }>();
  const command = curlCommand(path);

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(command);
      setLast({ command, copied: true });
    } catch {
      // Browsers keep the clipboard from pages served over plain HTTP.
      setLast({ command, copied: false });
    }
  }

  return (
    <div class="share">
      <button type="button" onClick={copy}>
        Copy as curl
      </button>
      <a class="button" href={graphiqlLink(String(operation), variables)} target="_blank" rel="noreferrer">
        Open in GraphiQL
      </a>
      <p role="status">
        {last?.command === command && (
          <>
            {last.copied ? 'Copied: ' : 'Copy this: '}
            <code>{command}</code>
          </>
        )}
      </p>
    </div>
  );
}
