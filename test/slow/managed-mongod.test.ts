import { existsSync, mkdirSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { locateMongod } from '../../src/mongod/install/locate.ts';
import { acquireMongod } from '../../src/mongod/managed.ts';
import {
  eventually,
  isRunning,
  parentOf,
  refusalOf,
  serverPid,
  startHolder,
  temporaryFolder,
  withClient,
  writeScript,
} from '../mongod/support.ts';

const log = (): void => {};
let realMongod: string;

beforeAll(async () => {
  realMongod = await locateMongod({ log });
});

function addRow(uri: string): Promise<unknown> {
  return withClient(uri, (client) =>
    client
      .db('t')
      .collection('rows')
      .insertOne({}, { writeConcern: { j: true } }),
  );
}

function countRows(uri: string): Promise<number> {
  return withClient(uri, (client) => client.db('t').collection('rows').countDocuments());
}

/** A wrapper that runs `prelude` before the real server. */
function wrappedMongod(prelude: string): string {
  const real = `exec "${realMongod}" "$@"`;
  return writeScript(join(temporaryFolder(), 'mongod'), `[ "$1" = --version ] && ${real}\n${prelude}\n${real}`);
}

describe.concurrent('the managed mongod', () => {
  test('is private, stops on release and keeps its data, under a long and odd path', async () => {
    const dataDir = join(temporaryFolder(), `My Däta, 基因 %41 ${'x'.repeat(120)}`);
    const first = await acquireMongod({ dataDir, log });
    await addRow(first.uri);
    const pid = await serverPid(first.uri);
    const { parsed } = await withClient(first.uri, (client) => client.db().admin().command({ getCmdLineOpts: 1 }));
    expect(parsed.net).toEqual({
      bindIp: expect.stringMatching(/^[^,]*\.sock$/),
      unixDomainSocket: { enabled: false },
    });
    const socketFolder = dirname(decodeURIComponent(new URL(first.uri).host));
    expect(statSync(socketFolder).mode & 0o777).toBe(0o700);
    await Promise.all([first.release(), first.release()]);
    expect(isRunning(pid)).toBe(false);

    const alias = join(temporaryFolder(), 'alias');
    symlinkSync(dataDir, alias);
    const second = await acquireMongod({ dataDir: alias, log });
    expect(second.uri).toBe(first.uri);
    expect(await countRows(second.uri)).toBe(1);
    await second.release();
    rmSync(socketFolder);
  });

  test('is shared by processes that start together, and ends when the last is killed', async () => {
    const dataDir = temporaryFolder();
    const [one, two, three] = await Promise.all([startHolder(dataDir), startHolder(dataDir), startHolder(dataDir)]);
    expect([two.uri, three.uri]).toEqual([one.uri, one.uri]);
    const pid = await serverPid(one.uri);
    const supervisor = parentOf(pid);
    expect(await one.finish()).toBe(0);
    await two.interrupt('SIGKILL');
    expect(await serverPid(three.uri)).toBe(pid);
    await three.interrupt('SIGKILL');
    await eventually(() => !isRunning(pid) && !isRunning(supervisor));
    expect(readFileSync(join(dataDir, 'mongodb/mongod.log'), 'utf8').match(/"MongoDB starting"/g)).toHaveLength(1);
  });

  test("survives Ctrl-C in its starter's terminal", async () => {
    const dataDir = temporaryFolder();
    const starter = await startHolder(dataDir);
    const mongod = await acquireMongod({ dataDir, log });
    const pid = await serverPid(mongod.uri);
    await starter.interrupt('SIGINT');
    expect(await serverPid(mongod.uri)).toBe(pid);
    await mongod.release();
    await eventually(() => !isRunning(pid));
  });

  test('serves a user who arrives while it shuts down', async () => {
    const dataDir = temporaryFolder();
    const first = await acquireMongod({ dataDir, log });
    const pid = await serverPid(first.uri);
    const [, second] = await Promise.all([first.release(), acquireMongod({ dataDir, log })]);
    expect(await serverPid(second.uri)).not.toBe(pid);
    await second.release();
  });

  test('comes back at the same URI after a crash, backing off while it cannot start', async () => {
    const [broken, mended] = ['broken', 'mended'].map((name) => join(temporaryFolder(), name));
    const mongodPath = wrappedMongod(
      `[ -e "${broken}" ] && [ ! -e "${mended}" ] && { printf . >>"${broken}"; echo "out of order" >&2; exit 1; }`,
    );
    const lines: string[] = [];
    const mongod = await acquireMongod({
      dataDir: temporaryFolder(),
      mongodPath,
      log: (text) => lines.push(text),
    });
    // A slow start says so.
    lines.length = 0;
    await addRow(mongod.uri);
    const pid = await serverPid(mongod.uri);
    writeFileSync(broken, '');
    const killedAt = Date.now();
    process.kill(pid, 'SIGKILL');
    await eventually(() => readFileSync(broken, 'utf8').length >= 3);
    writeFileSync(mended, '');
    expect(Date.now()).toBeGreaterThan(killedAt + 600);
    await eventually(() => lines.at(-1) === 'mongod is running again.');
    expect(lines).toEqual([
      expect.stringMatching(/stopped unexpectedly.*SIGKILL/),
      expect.stringContaining('out of order'),
      'mongod is running again.',
    ]);
    expect(await countRows(mongod.uri)).toBe(1);
    await mongod.release();
  });

  test('replaces a killed supervisor and leaves no orphan', async () => {
    const dataDir = temporaryFolder();
    const mongod = await acquireMongod({ dataDir, log });
    await addRow(mongod.uri);
    const pid = await serverPid(mongod.uri);
    process.kill(parentOf(pid), 'SIGKILL');
    await eventually(() => !isRunning(pid));
    const successor = await serverPid(mongod.uri);
    expect(await countRows(mongod.uri)).toBe(1);
    await mongod.release();
    expect(isRunning(successor)).toBe(false);
  });

  test('starts over the sockets and lock that a power cut leaves', async () => {
    const dataDir = temporaryFolder();
    const holder = await startHolder(dataDir);
    await addRow(holder.uri);
    const pid = await serverPid(holder.uri);
    const supervisor = parentOf(pid);
    process.kill(supervisor, 'SIGSTOP');
    await holder.interrupt('SIGKILL');
    process.kill(pid, 'SIGKILL');
    process.kill(supervisor, 'SIGKILL');
    await eventually(() => !isRunning(pid) && !isRunning(supervisor));
    expect(existsSync(join(dataDir, 'mongodb/run/mongod.sock'))).toBe(true);

    const [one, two] = await Promise.all([acquireMongod({ dataDir, log }), acquireMongod({ dataDir, log })]);
    expect(await countRows(two.uri)).toBe(1);
    await Promise.all([one.release(), two.release()]);
  });
});

describe.concurrent('a failed start', () => {
  test('names data files that another mongod holds, and leaves that one alone', async () => {
    const [owned, intruding] = [temporaryFolder(), temporaryFolder()];
    const owner = await acquireMongod({ dataDir: owned, log });
    mkdirSync(join(intruding, 'mongodb'));
    symlinkSync(join(owned, 'mongodb/db'), join(intruding, 'mongodb/db'));
    expect(await refusalOf(acquireMongod({ dataDir: intruding, log }))).toMatch(
      /Unable to lock.*Stop the other mongod/,
    );
    expect(await countRows(owner.uri)).toBe(0);
    await owner.release();
  });

  test('names damaged data files', async () => {
    const dataDir = temporaryFolder();
    mkdirSync(join(dataDir, 'mongodb/db'), { recursive: true });
    writeFileSync(join(dataDir, 'mongodb/db/storage.bson'), 'these are not the bytes of a document');
    expect(await refusalOf(acquireMongod({ dataDir, log }))).toMatch(/metadata file.*Restore.*mongod\.log/);
  });

  test('quotes a binary that exits, to everyone who waits', async () => {
    const options = { dataDir: temporaryFolder(), mongodPath: wrappedMongod('echo "no AVX here" >&2; exit 1'), log };
    const refusals = await Promise.all([refusalOf(acquireMongod(options)), refusalOf(acquireMongod(options))]);
    for (const refusal of refusals) expect(refusal).toMatch(/no AVX here.*MONGOD_PATH/);
  });

  test('names a wrong MONGOD_PATH whether or not mongod runs, and keeps no hold on it', async () => {
    const wrong = {
      dataDir: temporaryFolder(),
      mongodPath: writeScript(join(temporaryFolder(), 'other'), 'echo hi'),
      log,
    };
    expect(await refusalOf(acquireMongod(wrong))).toMatch(/MONGOD_PATH.*not a MongoDB server/);
    const running = await acquireMongod({ dataDir: wrong.dataDir, log });
    const pid = await serverPid(running.uri);
    expect(await refusalOf(acquireMongod(wrong))).toMatch(/MONGOD_PATH.*not a MongoDB server/);
    await running.release();
    expect(isRunning(pid)).toBe(false);
  });

  test('names a data folder that cannot be made', async () => {
    const file = join(temporaryFolder(), 'file');
    writeFileSync(file, '');
    expect(await refusalOf(acquireMongod({ dataDir: file, log }))).toMatch(/ENOTDIR.*VARGATE_DATA_DIR/);
  });
});
