import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { expect, it, onTestFinished } from 'vitest';
import { isUnavailable } from '../../src/store/failures.ts';
import { Store } from '../../src/store/store.ts';
import { freshDatabase } from '../support/scratch.ts';

async function storeWithSockets() {
  const sockets = [];
  const note = ({ socket }) => sockets.push(socket);
  subscribe('net.client.socket', note);
  const store = await Store.open(freshDatabase()).finally(() => unsubscribe('net.client.socket', note));
  onTestFinished(() => store.close());
  return { store, sockets };
}

it.each([
  ['is gone', (socket) => socket.destroy()],
  ['takes no more', (socket) => Object.assign(socket, { write: () => breakOff(socket) })],
])('fails a command whose socket %s before the driver has heard of it', async (_name, spoil) => {
  const { store, sockets } = await storeWithSockets();
  for (const socket of sockets) spoil(socket);
  await expect(store.db.command({ ping: 1 })).rejects.toSatisfy(isUnavailable);
});

/** As a write does when the other end has died. */
function breakOff(socket) {
  socket.destroy(Object.assign(new Error('write EPIPE'), { code: 'EPIPE', syscall: 'write' }));
  return false;
}
