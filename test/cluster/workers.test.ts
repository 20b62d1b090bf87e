import { expect, it } from 'vitest';
import { isRunning } from '../mongod/support.ts';
import { ask } from '../server/support.ts';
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

it("gives every worker's metrics in one scrape", async () => {
  const server = await serveCommand(['--workers', '2'], { MONGODB_URI: freshDatabase() });
  // Each on a connection of its own, which the workers get in turn.
  for (let request = 0; request < 6; request++) await ask(server, '/v1/dataset');
  await eventually(async () => {
    const text = await server.get('/metrics');
    const counts = [...text.matchAll(/^vargate_http_requests_total\{.*\/v1\/dataset.*\} (\d+)$/gm)];
    expect(counts.reduce((sum, [, count]) => sum + Number(count), 0)).toBe(6);
    expect(text.match(/^process_resident_memory_bytes\{worker="\d"\}/gm)).toHaveLength(2);
    expect(text.match(/^vargate_store_up.*/gm)).toEqual(['vargate_store_up 1']);
  });
});
