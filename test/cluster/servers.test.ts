import { beforeEach, expect, it } from 'vitest';
import { withClient } from '../mongod/support.ts';
import { ended, eventually } from '../support/batch.ts';
import { serveCommand } from '../support/command.ts';
import { freshDatabase } from '../support/scratch.ts';
import { expectFinished, expectWholeResult, fill, stalledDownload, submitJob, underWay } from './support.ts';

const env = {};
beforeEach(async () => {
  env.MONGODB_URI = freshDatabase();
  await fill(env);
});

const storedJobs = () => withClient(env.MONGODB_URI, (client) => client.db().collection('batches').find().toArray());

it('shares one queue between two servers, and runs each job once', async () => {
  const [receiver, other] = await Promise.all([serveCommand([], env), serveCommand([], env)]);
  const jobs = await Promise.all([60_000, 60_000, 5_000, 5_000].map((size) => submitJob(receiver, size)));
  const hasWorked = ({ output }) => output.stderr.includes('batch ended');
  for (const job of jobs) await expectFinished(other, job);
  // On a fast machine the receiver can finish them all before the other server next looks.
  await eventually(async () => {
    if (!hasWorked(other)) await ended(receiver, (await submitJob(receiver, 60_000)).id);
    expect([receiver, other].map(hasWorked)).toEqual([true, true]);
  });
  expect(new Set((await storedJobs()).map(({ attempts }) => attempts))).toEqual(new Set([1]));
});

it.each([1, 2])('on SIGTERM finishes a download and gives its job back, with %i workers', async (workers) => {
  const server = await serveCommand(['--workers', String(workers)], env);
  const finished = await submitJob(server, 100_000);
  await ended(server, finished.id);
  // Its 20 MB do not fit in the sockets' buffers.
  const readRest = await stalledDownload(`${server.url}/v1/batches/${finished.id}/result`);
  const job = await submitJob(server, 100_000);
  await underWay(server, job);

  server.child.kill('SIGTERM');
  await eventually(() => expect(server.request('/v1/dataset')).rejects.toThrow());
  expect(server.child.exitCode).toBeNull();
  expectWholeResult(await readRest(), finished.size);
  expect((await server.finished).status).toBe(0);
  expect((await storedJobs()).find(({ _id }) => _id === job.id)).toMatchObject({ status: 'queued', attempts: 0 });
  if (workers === 1) await expectFinished(await serveCommand([], env), job);
});
