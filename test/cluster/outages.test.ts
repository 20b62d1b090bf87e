import { expect, it, onTestFinished } from 'vitest';
import { acquireMongod } from '../../src/mongod/managed.ts';
import { parentOf, serverPid } from '../mongod/support.ts';
import { eventually } from '../support/batch.ts';
import { runCommand, serveCommand } from '../support/command.ts';
import { scratchFolder } from '../support/scratch.ts';
import { ask, expectFinished, fill, freshDeployment, submitJob, underWay } from './support.ts';

const askAll = (server) => Promise.all([0, 1, 2].map((turn) => ask(server, turn)));
const recovered = (server) => eventually(async () => expect(await askAll(server)).toEqual([200, 200, 200]));

it('answers 503 while an external mongod is dead, then recovers and finishes its batch', async () => {
  const mongod = await freshDeployment().mongod();
  const env = { MONGODB_URI: `mongodb://${mongod.host}` };
  const [server] = await Promise.all([serveCommand([], env), fill(env)]);
  const job = await submitJob(server, 60_000);
  await underWay(server, job);
  await mongod.kill();
  const [statuses, { errors }] = await Promise.all([askAll(server), server.graphql('{ dataset { revision } }')]);
  expect([statuses, errors[0].extensions.code]).toEqual([[503, 503, 503], 'store_unavailable']);

  await mongod.start();
  await recovered(server);
  await expectFinished(server, job);
}, 120_000);

it('ends an import in one line when mongod dies under its write, and completes it the next time', async () => {
  const mongod = await freshDeployment().mongod('--setParameter=enableTestCommands=1');
  const env = { MONGODB_URI: `mongodb://${mongod.host}` };
  // Holds the write, so that the kill meets it.
  const data = { failCommands: ['insert'], namespace: 'vargate.variants', blockConnection: true, blockTimeMS: 60_000 };
  const { count } = await mongod.command({ configureFailPoint: 'failCommand', mode: 'alwaysOn', data });
  const importing = runCommand(['import', '-', '--source', 'lab'], env, { stdin: 'variant_vcf,gc\n1-1-A-T,0.5\n' });
  await mongod.command({ waitForFailPoint: 'failCommand', timesEntered: count + 1, maxTimeMS: 45_000 });
  await mongod.kill();
  expect(await importing).toMatchObject({ status: 1, stderr: expect.stringMatching(/^.*the store is unreachable\n$/) });

  await mongod.start();
  await fill(env);
  expect(await runCommand(['verify'], env)).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('2,000 variants'),
  });
});

it('answers 503 while mongod hangs with its connections open', async () => {
  const mongod = await freshDeployment().mongod();
  const env = { MONGODB_URI: `mongodb://${mongod.host}` };
  const [server] = await Promise.all([serveCommand([], env), fill(env)]);
  await recovered(server);
  mongod.signal('SIGSTOP');
  expect(await askAll(server)).toEqual([503, 503, 503]);
  mongod.signal('SIGCONT');
  await recovered(server);
});

it('restarts a managed mongod that is killed', async () => {
  const env = { VARGATE_DATA_DIR: scratchFolder() };
  const server = await serveCommand([], env);
  await fill(env);
  const mongod = await acquireMongod({ dataDir: env.VARGATE_DATA_DIR, log: () => undefined });
  onTestFinished(() => mongod.release());
  const pid = await serverPid(mongod.uri);

  // The restart is so quick that requests would only wait, so the supervisor is held back.
  const supervisor = parentOf(pid);
  process.kill(supervisor, 'SIGSTOP');
  try {
    process.kill(pid, 'SIGKILL');
    expect(await askAll(server)).toEqual([503, 503, 503]);
  } finally {
    process.kill(supervisor, 'SIGCONT');
  }
  await recovered(server);
  expect(server.output.stderr).toMatch(/mongod stopped unexpectedly/);
  server.child.kill('SIGTERM');
  expect((await server.finished).status).toBe(0);
});

it("gives no wrong answer and loses no job when a replica set's primary is killed", async () => {
  const replicaSet = await freshDeployment().replicaSet('trio', 3);
  const env = { MONGODB_URI: replicaSet.uri };
  const [server] = await Promise.all([serveCommand([], env), fill(env)]);
  await recovered(server);
  const primary = await replicaSet.primary();
  let isLoading = true;
  let turn = 0;
  const load = Array.from({ length: 4 }, async () => {
    while (isLoading) await ask(server, turn++);
  });
  const failover = async () => {
    const running = await submitJob(server, 60_000);
    await underWay(server, running);
    const justAccepted = await submitJob(server, 3_000);
    await primary.kill();
    await recovered(server);
    const later = await submitJob(server, 3_000);
    for (const job of [running, justAccepted, later]) await expectFinished(server, job);
  };
  await Promise.all([...load, failover().finally(() => (isLoading = false))]);
  expect(await replicaSet.primary()).not.toBe(primary);
}, 120_000);
