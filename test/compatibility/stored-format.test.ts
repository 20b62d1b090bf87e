import { readFileSync } from 'node:fs';
import { BSON, MongoClient } from 'mongodb';
import { expect, it } from 'vitest';
import { clinvar } from '../support/files.ts';
import { freshDatabase } from '../support/scratch.ts';
import { freshService } from '../support/service.ts';

/** The dump is of a store as format 1 wrote it. It must never be written again, or this would prove nothing. */
async function restored(dump) {
  const uri = freshDatabase();
  const client = await MongoClient.connect(uri);
  const lines = readFileSync(new URL(dump, import.meta.url), 'utf8')
    .trim()
    .split('\n');
  for (const { collection, index, document } of lines.map((line) => BSON.EJSON.parse(line))) {
    const target = client.db().collection(collection);
    await (index ? target.createIndexes([index]) : target.insertOne(document));
  }
  const batch = await client.db().collection('batches').findOne();
  await client.close();
  return { service: await freshService({ MONGODB_URI: uri }), batchId: batch._id };
}

it('opens a store of format 1 whole, and can go on merging into it', async () => {
  const { service, batchId } = await restored('format-1.jsonl');
  expect(await service.problems()).toEqual([]);
  expect(await service.get('/v1/dataset')).toMatchObject({ cohort_source: 'favor', counts: { snv: 521, indel: 2 } });
  const merged = {
    variant_vcf: '1-112-GT-G',
    clnsig: 'Pathogenic',
    rsid: 'rs2,rs9',
    cohort_ac: 2,
    cadd_phred: 25.5,
    gerp_s: -3.25,
    apc_mappability: 0.191008696452388,
  };
  expect(await service.record('chr1:g.116del')).toMatchObject(merged);
  expect(await service.get('/v1/rsids/rs9?fields=REVEL')).toEqual([{ REVEL: 0.75 }]);
  expect(await service.record(`1-200-A${'C'.repeat(150)}-A`)).toMatchObject({ clnsig: 'Likely_pathogenic', pn: 'é' });
  expect(await service.ids('/v1/genes/UNO')).toEqual(['1-112-GT-G', '1-117-G-C']);
  expect(await service.get('/v1/regions/X-1010-1509?page=5')).toMatchObject({ count: 500, has_more: false });
  expect(await service.get(`/v1/batches/${batchId}/result`)).toMatchObject([merged]);

  // FAVOR's own significance lost the merge, and comes back once ClinVar no longer covers the site.
  await service.load(clinvar([['1-117-G-C', 'CLNSIG=Benign']], { date: '2025-01-01' }), { replace: true });
  expect(await service.record('1-112-GT-G')).toMatchObject({ clnsig: 'Benign', rsid: 'rs9' });
  expect(await service.problems()).toEqual([]);
});
