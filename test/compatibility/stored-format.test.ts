import { expect, it, onTestFinished, vi } from 'vitest';
import { FIELD } from '../../src/fields/fields.ts';
import { migrate } from '../../src/import/migration.ts';
import { documentKeyOf } from '../../src/store/documents/codec.ts';
import { Store } from '../../src/store/store.ts';
import { Lease } from '../../src/store/writing/lease.ts';
import { formatRegion } from '../../src/variant/region.ts';
import { everythingIn } from '../import/support.ts';
import { runCommand, serveCommand, startCommand } from '../support/command.ts';
import { clinvar } from '../support/files.ts';
import { killedAtWrite } from '../support/killing.ts';
import { freshDatabase } from '../support/scratch.ts';
import { freshService } from '../support/service.ts';
import { restoreDump } from './dump.ts';

async function oldStore(dump) {
  const uri = freshDatabase();
  await restoreDump(dump, uri);
  const store = await Store.open(uri);
  onTestFinished(() => store.close());
  return store;
}

async function restored(dump, edit = () => undefined) {
  const store = await oldStore(dump);
  await edit(store.collections);
  await migrate(store, {});
  const batch = await store.collections.batches.findOne();
  return { service: await freshService({ MONGODB_URI: store.uri }), batchId: batch?._id };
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
  expect(await service.get('/v1/variants/1-112-GT-G/frequencies')).toMatchObject([{ source: 'favor', ac: 2 }]);
  expect(await service.ids('/v1/regions/1-1-1000?favor.ac[eq]=2')).toContain('1-112-GT-G');
  expect(await service.get('/v1/rsids/rs9?fields=REVEL')).toEqual([{ REVEL: 0.75 }]);
  expect(await service.record(`1-200-A${'C'.repeat(150)}-A`)).toMatchObject({ clnsig: 'Likely_pathogenic', pn: 'é' });
  expect(await service.ids('/v1/genes/UNO')).toEqual(['1-112-GT-G', '1-117-G-C']);
  expect(await service.get('/v1/regions/X-1010-1509?page=5')).toMatchObject({ count: 500, has_more: false });
  expect(await service.get(`/v1/batches/${batchId}/result`)).toMatchObject([merged]);

  const favor = (await service.store.meta()).imports.find(({ source }) => source === 'favor');
  expect(favor.columns.keep).toContainEqual(['REVEL', 'REVEL']);
  // The file has its deletion at 115, and no SIFT score.
  expect(favor.covers.map(formatRegion)).toEqual(['1-112-112', '1-115-200', 'X-1000-1519']);
  expect(favor.gives).toContain(FIELD.sift_val.slot);

  // FAVOR's own significance lost the merge, and comes back once ClinVar no longer covers the site.
  await service.load(clinvar([['1-117-G-C', 'CLNSIG=Benign']], { date: '2025-01-01' }), { replace: true });
  expect(await service.record('1-112-GT-G')).toMatchObject({ clnsig: 'Benign', rsid: 'rs9' });
  expect(await service.problems()).toEqual([]);
});

it('opens a store of format 2 whole, and can go on merging into it', async () => {
  const { service } = await restored('format-2.jsonl');
  expect(await service.problems()).toEqual([]);
  const { variants, meta } = service.store.collections;
  expect(await variants.indexExists('significance')).toBe(false);
  expect(JSON.stringify(await service.store.collections.copyColumns.options())).toContain('leaf_page_max=8KB');
  expect(JSON.stringify(await meta.findOne())).not.toContain('chromosome');
  const cadd = (await service.store.meta()).imports.find(({ source }) => source === 'cadd');
  expect(cadd.covers.map(formatRegion)).toEqual(['1-1210-1331']);
  expect(cadd.gives).toEqual([FIELD.cadd_rawscore.slot, FIELD.cadd_phred.slot]);
  const fields = 'hgvsp,clnsig,clinvar_id,cadd_rawscore,cohort_ac,cases.hom,controls.an';
  expect(Object.values(await service.get(`/v1/variants/TOY:c.4T>G?fields=${fields}`))).toEqual([
    'p.Cys2Gly',
    'Pathogenic',
    '2210',
    4.123456,
    3,
    1,
    6,
  ]);
  expect(await service.data('{ gene(name: "TOY") { constraint { pli } } }')).toEqual({
    gene: { constraint: { pli: 0.91 } },
  });
  expect(await service.ids('/v1/panels/toys')).toEqual(['1-1210-T-G']);
  expect((await service.get('/v1/variants/1-5210-T-G?assembly=GRCh37')).variant_vcf).toBe('1-1210-T-G');
  await service.load('variant_vcf\n1-1331-C-T\n');
  expect(await service.get('/v1/variants/1-1331-C-T?fields=hgvsp,cadd_phred')).toEqual({
    hgvsp: 'p.Gln9Ter',
    cadd_phred: 38,
  });
  expect(await service.problems()).toEqual([]);
});

it('opens a store of format 3 whole, and can go on merging into it', async () => {
  const { service } = await restored('format-3.jsonl');
  expect(await service.problems()).toEqual([]);
  const values = async (path) => Object.values(await service.get(path));
  expect(await values('/v1/variants/1-1210-T-A?fields=gene,clnsig,cases.ac,world.an')).toEqual([
    'NEXT',
    'Pathogenic',
    3,
    1_000,
  ]);
  expect((await service.get('/v1/genes/TOY?fields=hgvsp,refseq&clnsig=pathogenic')).data).toEqual([
    { hgvsp: 'p.Cys2Ser', refseq: 'NM_000011.5' },
  ]);
  expect(JSON.stringify(await service.get('/v1/changes'))).toMatch(/1-1210-T-A.*Uncertain_significance.*Pathogenic/);
  expect(await service.ids('/v1/panels/toys')).toEqual(['1-1213-G-T']);
  await service.load('variant_vcf\n1-1331-C-T\n');
  expect(await values('/v1/variants/1-1331-C-T?fields=hgvsp,cadd_phred,world.ac')).toEqual(['p.Gln9Ter', 38, 7]);
  expect(await service.problems()).toEqual([]);
});

const QUESTIONS = [
  '/v1/regions/1-1-1000?fields=all',
  '/v1/regions/X-1-2000?limit=1000',
  '/v1/regions/X-1010-1509/summary',
  '/v1/genes/UNO/summary',
  '/v1/rsids/rs9',
  '/v1/variants/chr1:g.116del',
];
const answers = (service) => Promise.all(QUESTIONS.map(service.get));

it('finishes the work that format 2 left queued, and still shows its import as unfinished', async () => {
  const { service } = await restored('format-2.jsonl', async ({ meta, variants }) => {
    const sweeps = [{ region: { chromosome: '1', start: 1210, end: 1210 } }];
    await meta.updateOne({}, { $set: { writing: true, sweeps } });
    const hgvsp = documentKeyOf(FIELD.hgvsp.slot);
    const { modifiedCount } = await variants.updateMany({ [hgvsp]: 'p.Cys2Gly' }, { $unset: { [hgvsp]: true } });
    expect(modifiedCount).toBe(1);
  });
  expect(await service.get('/v1/variants/1-1210-T-G?fields=hgvsp')).toEqual({ hgvsp: 'p.Cys2Gly' });
  expect((await service.get('/v1/dataset')).unfinished).toBe(true);
});

it('reads nothing from an old store, and refuses a dry run without changing it', async () => {
  const store = await oldStore('format-1.jsonl');
  const before = await everythingIn({ store, uri: store.uri });
  await expect(store.meta()).rejects.toThrow('vargate migrate');
  const { status, stderr } = await runCommand(['remove', 'favor', '--dry-run'], { MONGODB_URI: store.uri });
  expect([status, stderr]).toEqual([1, expect.stringMatching(/format 1 .*dry run.*vargate migrate/)]);
  expect(await everythingIn({ store, uri: store.uri })).toBe(before);
});

it('is migrated by one of the processes that open it at once, while the others wait', async () => {
  const store = await oldStore('format-1.jsonl');
  const env = { MONGODB_URI: store.uri };
  const lease = await Lease.acquire(store.written.leases, 'import slow.vcf');
  const [serving, status] = [serveCommand([], env), startCommand(['status'], env)];
  await vi.waitFor(() => expect(status.output.stderr).toContain('waiting for "import slow.vcf"'), 20_000);
  await lease.release();
  const [server, { stdout, stderr }] = await Promise.all([serving, status.finished]);
  expect(stdout).toContain('523 variants');
  expect((await server.record('1-112-GT-G')).clnsig).toBe('Pathogenic');
  expect((stderr + server.output.stderr).match(/migrating the store from format 1 to 3/g)).toHaveLength(1);
});

it('gives the same answers after a migration that is killed at each of its writes', async () => {
  const { service: unbroken } = await restored('format-1.jsonl');
  const store = await oldStore('format-1.jsonl');
  const { counts, genes, leases, meta } = store.collections;
  await genes.dropIndex('keys_1');
  let kills = 0;
  while ((await killedAtWrite(kills + 1, ['status'], store.uri)).signal === 'SIGKILL') {
    kills++;
    await leases.deleteMany({});
    // An older release refuses format 3, so it is locked out before anything else changes.
    if (await counts.findOne({ width: 38 })) expect((await meta.findOne()).format).toBe(3);
  }
  expect(kills).toBeGreaterThan(2);
  const { format, migration, writing, sweeps } = await meta.findOne();
  expect([format, migration, writing, sweeps]).toEqual([3, undefined, false, []]);
  expect(await counts.countDocuments({ width: { $ne: 38 } })).toBe(0);
  expect(await genes.indexExists('keys_1')).toBe(true);
  const service = await freshService({ MONGODB_URI: store.uri });
  expect(await service.get('/v1/variants/1-112-GT-G?fields=hgvsg')).toEqual({ hgvsg: 'NC_000001.11:g.116del' });
  expect(await answers(service)).toEqual(await answers(unbroken));
  expect(await service.problems()).toEqual([]);
});
