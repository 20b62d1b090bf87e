import { expect, it } from 'vitest';
import { Gate, scanGate } from '../../src/store/scan-gate.ts';
import { eventually, submit } from '../support/batch.ts';
import { sharedService } from '../support/service.ts';
import { MULTIPART, part, rawRequest, VARIANTS } from './support.ts';

const service = sharedService(({ load }) => load(VARIANTS), { VARGATE_UPLOAD_TIMEOUT: '1' });

function unfinished(path, headers, start) {
  const { outgoing, answer } = rawRequest(service.url, path, { method: 'POST', headers });
  outgoing.write(start);
  return { outgoing, answer: answer.finally(() => outgoing.destroy()) };
}

it('cuts off bodies that stall or trickle, and keeps nothing of them', async () => {
  const file = part('file', 'rs1\n', 'a.txt');
  const operations = JSON.stringify({
    query: 'mutation ($f: Upload!) { submit_batch(file: $f) { id } }',
    variables: { f: null },
  });
  const mutation = [part('operations', operations), part('map', '{"file":["variables.f"]}'), file].join('\r\n');
  const requests = [
    unfinished('/v1/variants', MULTIPART, file),
    unfinished('/v1/variants', MULTIPART, file),
    unfinished('/graphql', MULTIPART, mutation),
    unfinished('/graphql', { 'content-type': 'application/json' }, '{"query":'),
  ];
  const trickle = setInterval(() => requests[0].outgoing.write('rs1\n'), 50);
  const answers = await Promise.all(requests.map(({ answer }) => answer)).finally(() => clearInterval(trickle));
  expect(answers.map(({ status, text }) => [status, JSON.parse(text).code])).toEqual(
    Array(4).fill([408, 'request_timeout']),
  );
  await eventually(async () => expect(await service.store.collections.batches.countDocuments()).toBe(0));
  expect(service.logs.filter(({ err }) => err)).toEqual([]);
});

it('refuses an upload by its announced size', async () => {
  const { answer } = unfinished('/v1/variants', { ...MULTIPART, 'content-length': 65 * 2 ** 20 }, '--b');
  expect(await answer).toMatchObject({ status: 413, text: expect.stringContaining('64 MiB') });
});

it('refuses a batch while the queue is full', async () => {
  const { batches } = service.store.collections;
  const lease = { token: 'elsewhere', renewedAt: new Date(Date.now() + 3_600_000) };
  await batches.insertMany(Array.from({ length: 100 }, (_, n) => ({ _id: `job${n}`, status: 'running', lease })));
  const { status, headers, body } = await submit(service, 'rs1\n');
  expect([status, headers.get('retry-after'), body.message]).toEqual([
    429,
    '10',
    expect.stringContaining('100 batches'),
  ]);
  await batches.deleteOne({ _id: 'job0' });
  expect((await submit(service, 'rs1\n')).status).toBe(202);
});

it('answers lookups and plain lists while scans wait their turn', async () => {
  const gate = scanGate(1);
  await Promise.all(Array.from({ length: 16 }, () => gate.enter()));
  let isAnswered = false;
  const scan = service.get('/v1/genes/HIDDEN1?sort=position').finally(() => (isAnswered = true));
  try {
    for (let round = 0; round < 5; round++) await service.get('/v1/genes/HIDDEN1');
    await service.record('1-5-A-T');
    expect(isAnswered).toBe(false);
  } finally {
    for (let place = 0; place < 16; place++) gate.leave();
  }
  expect((await scan).count).toBe(1);
});

it('gives back the place of every scan and download', async () => {
  const paths = ['?sort=position', '?format=csv', '?format=csv&sort=position'].flatMap((path) => Array(20).fill(path));
  await Promise.all(paths.map((path) => service.get(`/v1/genes/HIDDEN1${path}`)));
});

it('gives a time limit to its queries on variants and counts', async () => {
  const paths = [
    'rsids/rs1',
    'variants/1-5-A-T',
    'genes/HIDDEN1?sort=position',
    'regions/1-1-9/summary',
    'search?q=HID',
  ];
  const commands = await service.commandsDuring(() => Promise.all(paths.map((path) => service.request(`/v1/${path}`))));
  expect(new Set(commands.map(({ maxTimeMS }) => maxTimeMS))).toEqual(new Set([20_000]));
});

it('refuses past the waiting line, and drops from it a caller that has left', async () => {
  const gate = new Gate('tasks', 1, 1);
  const leaving = new AbortController();
  await gate.enter();
  const abandoned = gate.enter(leaving.signal);
  await expect(gate.enter()).rejects.toMatchObject({ code: 'busy' });
  leaving.abort();
  await expect(abandoned).rejects.toMatchObject({ name: 'AbortError' });
  const next = gate.run(async () => 'done');
  gate.leave();
  expect(await next).toBe('done');
});
