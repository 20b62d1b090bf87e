import { expect, it } from 'vitest';
import { isRunning } from '../mongod/support.ts';
import { eventually } from '../support/batch.ts';
import { serveCommand } from '../support/command.ts';
import { freshDatabase, scratchFolder } from '../support/scratch.ts';
import { workersOf } from './support.ts';

it('serves the demo from a managed mongod, announces once, and replaces workers that die', async () => {
  const server = await serveCommand(['--workers', '2', '--demo'], { VARGATE_DATA_DIR: scratchFolder() });
  const expectServing = async () => expect((await server.get('/v1/dataset')).counts.variants).toBe(50_000);
  await Promise.all([expectServing(), expectServing(), expectServing()]);
  const first = workersOf(server);
  expect(first).toHaveLength(2);

  for (const pid of first) process.kill(pid, 'SIGKILL');
  await eventually(() => expect(workersOf(server).filter((pid) => !first.includes(pid))).toHaveLength(2));
  await eventually(expectServing);

  const second = workersOf(server);
  server.child.kill('SIGTERM');
  const { status, stderr } = await server.finished;
  expect([status, second.filter(isRunning)]).toEqual([0, []]);
  expect(stderr.match(/vargate is serving/g)).toHaveLength(1);
  expect(stderr.match(/worker ended/g)).toHaveLength(2);
}, 120_000);

it('leaves no worker behind when the primary is killed', async () => {
  const server = await serveCommand(['--workers', '2'], { MONGODB_URI: freshDatabase() });
  const workers = workersOf(server);
  expect(workers).toHaveLength(2);
  server.child.kill('SIGKILL');
  await eventually(() => expect(workers.filter(isRunning)).toEqual([]));
});
