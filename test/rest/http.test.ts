import { Validator } from '@seriousme/openapi-schema-validator';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { expect, it } from 'vitest';
import { ROUTES } from '../../src/rest/routes/routes.ts';
import { ended, submit } from '../support/batch.ts';
import { demoSample, exampleRequest, saveExamplePanel } from '../support/demo.ts';
import { sharedService } from '../support/service.ts';

const service = sharedService(async ({ load, store }) => {
  await load(demoSample());
  await saveExamplePanel(store);
});

it('publishes a valid OpenAPI 3.1 document that real responses obey', async () => {
  const document = await service.get('/v1/openapi.json');
  expect(await new Validator().validate(structuredClone(document))).toEqual({ valid: true });
  const ajv = new Ajv2020({ strict: false, validateFormats: false });
  // A picked record would let any row pass.
  ajv.addSchema({ components: { schemas: { ...document.components.schemas, PickedRecord: false } } }, 'api');
  const check = (path, method, { status, headers, body }) => {
    const { responses } = document.paths[path][method];
    const { schema } = (responses[status] ?? responses.default).content[headers.get('content-type').split(';')[0]];
    expect(ajv.validate({ $ref: `api${schema.$ref}` }, body), `${path}: ${ajv.errorsText()}`).toBe(true);
  };

  for (const route of ROUTES.filter(({ isVolatile }) => !isVolatile)) {
    const response = await service.request((await exampleRequest(service, route)).url);
    expect(response.status).toBe(200);
    check(route.path, 'get', response);
  }
  check('/v1/genes/{geneName}', 'get', await service.request('/v1/genes/BRAC1'));
  const accepted = await submit(service, 'rs1\n');
  check('/v1/variants', 'post', accepted);
  await ended(service, accepted.body.id);
  check('/v1/batches/{id}', 'get', await service.request(`/v1/batches/${accepted.body.id}`));
});

it('compresses on request, and answers HEAD without a body', async () => {
  const ask = (encoding, method) =>
    service.request('/v1/genes/BRCA1', { method, headers: { 'accept-encoding': encoding } });
  const [plain, gzipped, head] = [await ask('identity'), await ask('gzip'), await ask('identity', 'HEAD')];
  expect([plain, gzipped].map(({ headers }) => headers.get('content-encoding'))).toEqual([null, 'gzip']);
  expect(gzipped.text).toBe(plain.text);
  expect([head.status, head.text, head.headers.get('content-length')]).toEqual([
    200,
    '',
    plain.headers.get('content-length'),
  ]);
});

it('answers 304 until the data changes', async () => {
  const path = '/v1/genes/BRCA1/snv/summary';
  const headers = { 'if-none-match': (await service.request(path)).headers.get('etag') };
  expect((await service.request(path, { headers })).status).toBe(304);
  expect((await service.request('/v1/genes/NOPE')).headers.get('etag')).toBeNull();
  await service.load('variant_vcf\n1-5-A-T\n');
  expect((await service.request(path, { headers })).status).toBe(200);
});

it('lists for the reclassifications just the formats that they can be downloaded in', async () => {
  const { parameters } = (await service.get('/v1/openapi.json')).paths['/v1/changes'].get;
  const { enum: formats } = parameters.find(({ name }) => name === 'format').schema;
  expect(formats).toEqual(['csv', 'tsv', 'json', 'jsonl', 'xlsx', 'parquet']);
});
