import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { upload } from '../api/client.ts';
import { SubmitBatchDocument } from '../generated/operations.ts';
import { Problem } from '../parts/answer.tsx';
import { linkTo, navigate, useTitle } from '../route.ts';
import { useSite } from '../site.ts';

export function BatchForm(): VNode {
  const { assembly, examples } = useSite().dataset;
  const picker = useRef<HTMLInputElement>(null);
  const [state, setState] = useState<{ busy?: boolean; error?: string }>({});
  useTitle('Batch');

  function takeDrop(event: DragEvent): void {
    if (!picker.current || !event.dataTransfer?.files.length) return;
    event.preventDefault();
    picker.current.files = event.dataTransfer.files;
  }

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    const form = new FormData(event.currentTarget as HTMLFormElement);
    const text = (name: string): string => String(form.get(name));
    const chosen = picker.current?.files?.[0];
    const isPasted = text('ids').trim() !== '';
    if (isPasted === Boolean(chosen)) {
      setState({ error: chosen ? 'give a file or pasted ids, not both' : 'choose a file or paste some ids' });
      return;
    }
    setState({ busy: true });
    upload(SubmitBatchDocument, {
      file: chosen ?? new File([text('ids')], 'pasted.txt'),
      email: text('email') || undefined,
      output: text('output'),
      coordinates: text('coordinates'),
    }).then(
      ({ submit_batch }) => navigate(linkTo('batch', submit_batch.id)),
      (error: Error) => setState({ error: error.message }),
    );
  }

  return (
    <form class="card narrow stack" onSubmit={submit} onDrop={takeDrop} onDragOver={(event) => event.preventDefault()}>
      <h1>Annotate many variants</h1>
      <p class="muted">Up to 100,000 on {assembly}: ids, rsIDs, a table of coordinates or a VCF, plain or gzipped.</p>
      <label class="drop">
        Drop a file here, or choose one <input type="file" ref={picker} />
      </label>
      <label>
        Or paste ids, one a line
        <textarea
          name="ids"
          rows={7}
          spellcheck={false}
          placeholder={[examples.variant, examples.rsid].join('\n').trim()}
        />
      </label>
      <div class="columns">
        <label>
          Result format
          <select name="output">
            <option value="text/csv">CSV</option>
            <option value="text/tsv">TSV</option>
          </select>
        </label>
        <label>
          Positions start at
          <select name="coordinates">
            <option value="1-base">1, as in VCF</option>
            <option value="0-base">0</option>
          </select>
        </label>
        <label>
          Mail the link to (optional) <input type="email" name="email" />
        </label>
      </div>
      {state.error && <Problem message={state.error} />}
      <div class="row">
        <button type="submit" class="primary" disabled={state.busy}>
          {state.busy ? 'Uploading…' : 'Annotate'}
        </button>
        <button type="reset" onClick={() => setState({})}>
          Clear
        </button>
      </div>
    </form>
  );
}
