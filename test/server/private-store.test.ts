import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { endianness } from 'node:os';
import { promisify } from 'node:util';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { removeSource } from '../../src/import/replacing/replacement.ts';
import { clientUserIn, isOwnersSocket } from '../../src/server/socket-owner.ts';
import { eventually, formOf } from '../support/batch.ts';
import { serveCommand } from '../support/command.ts';
import { clinvar, vcf } from '../support/files.ts';
import { freshService } from '../support/service.ts';
import { VARIANTS } from './support.ts';

const NOBODY = 65_534;
const isRoot = process.geteuid() === 0;
/** Root's client can become another user. Anyone else stays the client, and the server is told that it is someone else. */
const [CLIENT, OWNER] = isRoot ? [NOBODY, 0] : [process.geteuid(), process.geteuid() + 1];
/** A system without Linux's tables cannot tell users apart. */
const REFUSED = existsSync('/proc/net/tcp') ? 401 : 200;

const PATIENT = vcf([], ['1 5 . A T . PASS . GT 0/1'], ['S1']);
const VARIANT = '/v1/variants/1-5-A-T';

function runAs(uid) {
  const spy = vi.spyOn(process, 'geteuid').mockReturnValue(uid);
  onTestFinished(() => spy.mockRestore());
}

/** Asks from a process of the user CLIENT, each path twice over a connection of its own. */
async function askAsClient({ url }, ...paths) {
  const script = `
    const { Agent, get } = require('node:http');
    const { text } = require('node:stream/consumers');
    if (process.geteuid() === 0) process.setuid(${CLIENT});
    const ask = (url, agent) => new Promise((resolve) => get(url, { agent }, async (response) =>
      resolve({ status: response.statusCode, challenge: response.headers['www-authenticate'], text: (await text(response)).slice(0, 9999) })));
    const twice = async (url) => {
      const agent = new Agent({ keepAlive: true, maxSockets: 1 });
      return [await ask(url, agent), await ask(url, agent)];
    };
    Promise.all(process.argv.slice(1).map(twice)).then((pairs) => console.log(JSON.stringify(pairs)));`;
  const { stdout } = await promisify(execFile)(process.execPath, ['-e', script, ...paths.map((path) => url + path)]);
  return JSON.parse(stdout).map(([first, second]) => {
    expect(first.status).toBe(second.status);
    return second;
  });
}

const statusesOf = async (server, ...paths) => (await askAsClient(server, ...paths)).map(({ status }) => status);

it("keeps a patient's variants from another user, from the import until the removal", async () => {
  runAs(OWNER);
  const service = await freshService();
  await service.load(clinvar([['1-5-A-T', 'CLNSIG=Benign']]));
  expect(await statusesOf(service, VARIANT)).toEqual([200]);

  await service.load(PATIENT, { name: 'patient.vcf', source: 'mine' });
  const paths = [VARIANT, '/v1/dataset', '/metrics', '/graphql?query={dataset{assembly}}'];
  const answers = await askAsClient(service, ...paths);
  expect(answers.map(({ status }) => status)).toEqual(paths.map(() => REFUSED));
  for (const { text, challenge } of answers.filter(({ status }) => status === 401)) {
    expect(text).toMatch(/only the Unix user who runs it.*serve --open/);
    expect(challenge).toBe('Unix-User realm="vargate"');
  }
  expect(await statusesOf(service, '/healthz', '/readyz', '/v1/openapi.json')).toEqual([200, 200, 200]);

  await removeSource(service.store, 'mine', {});
  expect(await statusesOf(service, VARIANT)).toEqual([200]);
});

it.each([
  ['a table', VARIANTS, {}, REFUSED],
  ['a VCF without its counts', PATIENT, { counts: false }, REFUSED],
  ["a VCF under a public source's name", PATIENT, { source: 'clinvar' }, REFUSED],
  ["the lab's own scores", 'variant_vcf,assay\n1-5-A-T,0.5\n', { scores: true }, REFUSED],
  ["CADD's scores", '#Chrom\tPos\tRef\tAlt\tRawScore\tPHRED\n1\t5\tA\tT\t1.5\t15\n', {}, 200],
])('judges whether %s is private', async (_what, file, options, status) => {
  runAs(OWNER);
  const service = await freshService();
  await service.load(file, options);
  expect(await statusesOf(service, '/v1/dataset')).toEqual([status]);
});

it('answers its own user, and a mailed link to anyone', async () => {
  runAs(CLIENT);
  const service = await freshService();
  await service.load(VARIANTS);
  expect(await statusesOf(service, VARIANT)).toEqual([200]);
  // This process is now root, or the server's user.
  const { id } = (await service.request('/v1/variants', { method: 'POST', body: formOf('1-5-A-T\n') })).body;
  runAs(OWNER);
  await eventually(async () =>
    expect((await askAsClient(service, `/v1/batches/${id}/result`))[0].text).toContain('HIDDEN1'),
  );
  expect(await statusesOf(service, `/v1/batches/${id}`)).toEqual([REFUSED]);
});

it('answers anyone about the demo', async () => {
  runAs(OWNER);
  const service = await freshService();
  await service.load(VARIANTS);
  await service.store.collections.meta.updateOne({}, { $set: { synthetic: true } });
  expect(await statusesOf(service, '/v1/dataset')).toEqual([200]);
});

it.each([
  [[], REFUSED],
  [['--open'], 200],
])('guards every worker alike, given %j', async (flags, status) => {
  const service = await freshService();
  await service.load(PATIENT);
  const env = { MONGODB_URI: service.uri, NODE_OPTIONS: `--import=data:text/javascript,process.geteuid=()=>${OWNER}` };
  const server = await serveCommand(['--workers', '2', ...flags], env);
  expect(await statusesOf(server, ...Array(4).fill(VARIANT))).toEqual(Array(4).fill(status));
  expect(server.output.stderr.includes('answers only you and root')).toBe(flags.length === 0);
});

describe("the owner of a client's socket", () => {
  const word = (hex) => (endianness() === 'LE' ? hex.match(/../g).reverse().join('') : hex);
  const [V4, ZERO] = [word('7F000001'), '00000000'];
  const [V6, MAPPED] = [ZERO.repeat(3) + word('00000001'), ZERO.repeat(2) + word('0000FFFF') + V4];
  const row = (address, from, to, uid, inode = 77) =>
    `   1: ${address}:${from} ${address}:${to} 01 00000000:00000000 00:00000000 00000000  ${uid}        0 ${inode} 1\n`;
  const ends = (address) => ({ localAddress: address, localPort: 0x0fa0, remoteAddress: address, remotePort: 0xc350 });

  it.each([
    ['127.0.0.1', V4],
    ['::ffff:127.0.0.1', V4],
    ['127.0.0.1', MAPPED],
    ['::1', V6],
  ])('is found for %s, listed as %s', (address, listed) => {
    const tables =
      row(listed, '0FA0', 'C350', 1000) + row(listed, 'C350', '0050', 1001) + row(listed, 'C350', '0FA0', 1002);
    expect(clientUserIn(tables, ends(address))).toBe(1002);
  });

  it('is not taken from another address, or from a closed socket', () => {
    expect(clientUserIn(row(V6, 'C350', '0FA0', 1000), ends('127.0.0.1'))).toBeUndefined();
    expect(clientUserIn(row(V4, 'C350', '0FA0', 0, 0), ends('127.0.0.1'))).toBeUndefined();
  });

  it('is not taken from a row that is cut short', () => {
    const whole = row(V4, 'C350', '0FA0', 1000);
    expect(clientUserIn(whole.slice(0, whole.indexOf(' 1000') + 3), ends('127.0.0.1'))).toBeUndefined();
  });

  it('is nobody on another machine', async () => {
    expect(await isOwnersSocket({ ...ends('192.0.2.1'), remoteAddress: '192.0.2.2' })).toBe(false);
  });
});
