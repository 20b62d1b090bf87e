// Each kind of job spares V8 some needless work. None of this changes an answer.

import { executionAsyncResource } from 'node:async_hooks';
import { setFlagsFromString } from 'node:v8';

const keptTicks: object[] = [];

export function tuneForServing(): void {
  // A scan's short-lived arrays count against the heap's limit. With a tight one, a scan of the genome would cause three
  // full collections.
  setFlagsFromString('--heap-growing-percent=200');
  // Node makes an object for each process.nextTick. If none is alive when an idle server's heap is collected, V8 forgets
  // their shape and makes them slowly ever after, which costs a lookup 2%.
  process.nextTick(() => keptTicks.push(executionAsyncResource()));
}

/** A command that streams many variants, on a machine whose other core mongod needs. */
export function tuneForStreaming(): void {
  // With V8's own budget of 920, compiling keeps that core busy, for hardly quicker code.
  setFlagsFromString('--max-inlined-bytecode-size-cumulative=200');
  // An inlined `map` makes another kind of array than a called one, so all that reads it is compiled again.
  setFlagsFromString('--no-turbo-inline-array-builtins');
  spareFullCollections();
}

export function tuneForImporting(): void {
  // An import's first group is large and lives long. V8 would conclude that all rows do, and keep them until a full collection.
  setFlagsFromString('--no-allocation-site-pretenuring');
}

/** V8 counts passing buffers against a small heap's limit. A restore would spend a third of its time on full collections. */
export function spareFullCollections(): void {
  setFlagsFromString('--heap-growing-percent=500');
}
