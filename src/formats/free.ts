import { MessageChannel } from 'node:worker_threads';

const { port1: CLOSED_PORT } = new MessageChannel();
CLOSED_PORT.close();

/**
 * Frees a large buffer at once, by handing it to a port that is closed. Left to the garbage collector, every 64 MB of
 * them set off a full collection. Nothing may share its memory.
 */
export function free({ buffer, byteLength }: ArrayBufferView): void {
  // A short one is a part of Node's pool.
  if (byteLength >= Buffer.poolSize) CLOSED_PORT.postMessage(undefined, [buffer as ArrayBuffer]);
}
