import { expect, it } from 'vitest';
import { eventually } from '../support/batch.ts';
import { freshService, sharedService } from '../support/service.ts';
import { ask, VARIANTS } from './support.ts';

const service = sharedService(({ load }) => load(VARIANTS));

it('counts requests by route template', async () => {
  for (const id of ['1-5-A-T', 'chr1-5-A-T', '1-6-A-T']) await ask(service, `/v1/variants/${id}`);
  await ask(service, '/made-up');
  const text = await service.get('/metrics');
  expect(text.split('\n')).toEqual(
    expect.arrayContaining([
      'vargate_http_requests_total{route="/v1/variants/{variant_vcf}",status="200"} 2',
      'vargate_http_requests_total{route="/v1/variants/{variant_vcf}",status="404"} 1',
      'vargate_http_request_duration_seconds_count{route="other"} 1',
      'vargate_store_up 1',
      expect.stringMatching(/^process_resident_memory_bytes \d+/),
    ]),
  );
  expect(text).not.toMatch(/1-5-A-T|made-up/);
});

it('logs a refusal under the id that its answer carries', async () => {
  const own = await ask(service, '/v1/variants/nonsense', { 'x-request-id': 'not an id' });
  await ask(service, '/v1/variants/nonsense', { 'x-request-id': 'proxy-1' });
  const line = { route: '/v1/variants/{variant_vcf}', method: 'GET', status: 400, code: 'invalid_variant' };
  expect(own.headers['x-request-id']).toMatch(/^\w+-\d+$/);
  await eventually(() =>
    expect(service.logs.filter(({ status }) => status === 400)).toMatchObject([
      { ...line, request_id: own.headers['x-request-id'] },
      { ...line, request_id: 'proxy-1' },
    ]),
  );
});

it('logs an unforeseen GraphQL error once, under the id of its request', async () => {
  const damaged = await freshService();
  await damaged.load(VARIANTS);
  await damaged.store.collections.variants.updateMany({}, { $set: { l: true } });
  const body = JSON.stringify({ query: '{ variant(id: "1-5-A-T") { cadd_phred } }' });
  // The later ones find the query compiled.
  const ids = ['a', 'b', 'c', 'd', 'e'];
  for (const id of ids) {
    const headers = { 'content-type': 'application/json', 'x-request-id': id };
    const answer = await damaged.request('/graphql', { method: 'POST', headers, body });
    expect(answer.body.errors).toMatchObject([{ path: ['variant'], extensions: { code: 'internal_error' } }]);
    expect(answer.text).not.toContain('BSON');
  }
  expect(damaged.logs.filter(({ error }) => error).map((line) => line.request_id)).toEqual(ids);
});

it('is alive but not ready without its store', async () => {
  const cutOff = await freshService();
  expect((await ask(cutOff, '/readyz')).status).toBe(200);
  await cutOff.store.close();
  await eventually(async () => expect((await ask(cutOff, '/readyz')).status).toBe(503));
  expect((await ask(cutOff, '/healthz')).status).toBe(200);
  expect(await cutOff.get('/metrics')).toContain('\nvargate_store_up 0');
});
