import { buffer } from 'node:stream/consumers';
import { expect, it, onTestFinished, vi } from 'vitest';
import { Random } from '../../seed/random.ts';
import { Annotator } from '../../src/annotate/annotator.ts';
import { resultText } from '../../src/annotate/result.ts';
import { repairStore } from '../../src/import/sweep.ts';
import { TILE_LENGTH, TileReader, tileId } from '../../src/store/genome/tiles.ts';
import { Store } from '../../src/store/store.ts';
import { sharedService } from '../support/service.ts';

// A thousand genes, 600 bases apart, on a slice of the reference that crosses from one tile into the next.
const random = new Random(5);
const [FIRST, GENES, APART] = [TILE_LENGTH - 300_100, 1_000, 600];
const randomBases = (length) => Array.from({ length }, () => random.pick('ACGT')).join('');
const BASES = `${randomBases(150_000)}${'N'.repeat(90)}${randomBases(GENES * APART - 150_000)}`;
const startOf = (gene) => FIRST + gene * APART + 20;

function gtfOf(gene) {
  const names = `gene_id "G${gene}"; gene_name "G${gene}"; transcript_id "ENST${gene + 1}.1";`;
  const line = (type, from, to) =>
    `1\tt\t${type}\t${startOf(gene) + from}\t${startOf(gene) + to}\t.\t${'+-'[gene % 2]}\t0\t${names}\n`;
  return (
    line('gene', 0, 179) + line('exon', 0, 59) + line('exon', 120, 179) + line('CDS', 9, 59) + line('CDS', 120, 170)
  );
}

const maneOf = (gene, refseq) =>
  'symbol,Ensembl_nuc,RefSeq_nuc,MANE_status,GRCh38_chr,chr_start,chr_end\n' +
  `G${gene},ENST${gene + 1}.1,${refseq},MANE Select,1,${startOf(gene)},${startOf(gene) + 179}\n`;

function idAt(position, deleted = 0) {
  const ref = BASES.slice(position - FIRST, position - FIRST + 1 + deleted);
  return `1-${position}-${ref}-${deleted ? ref[0] : ref === 'A' ? 'C' : 'A'}`;
}

const service = sharedService((it) =>
  it.load([
    `>1:${FIRST}-${FIRST + BASES.length - 1}\n${BASES}\n`,
    Array.from({ length: GENES }, (_, gene) => gtfOf(gene)).join(''),
    maneOf(3, 'NM_3.1'),
  ]),
);

/** As a new process would, which has read nothing yet. */
async function annotate(ids) {
  const store = await Store.open(service.uri, { monitorCommands: true });
  onTestFinished(() => store.close());
  const read = new Set();
  store.client.on('commandStarted', ({ command }) => read.add(command.find));
  const annotator = await Annotator.create(store, { firstPosition: 1, fields: ['all'], predicts: true });
  const queries = ids.map((input, index) => ({ line: index + 1, input }));
  const rows = JSON.parse(String(await buffer(resultText(annotator, 'json', [queries], () => {}))));
  return { rows, sources: ['bases', 'genes', 'tiles', 'transcripts'].filter((name) => read.has(name)) };
}

it('predicts a coding variant from its tile alone', async () => {
  const { rows, sources } = await annotate([idAt(startOf(3) + 130)]);
  expect(sources).toEqual(['tiles']);
  // The gene is on the minus strand, and its CDS starts at 170.
  expect(rows).toMatchObject([{ gene: 'G3', refseq: 'NM_3.1', hgvsc: expect.stringMatching(/^c\.41[ACGT]>/) }]);
});

it('gives the same answers without the tiles, in every field', async () => {
  const around = (centre) => Array.from({ length: 300 }, (_, at) => centre - 450 + 3 * at);
  const anywhere = Array.from({ length: 400 }, () => FIRST + random.integer(0, BASES.length - 10));
  const ids = [...around(TILE_LENGTH), ...around(FIRST + 150_000), ...anywhere].map((position, at) =>
    idAt(position, at % 4 === 0 ? 1 + (at % 5) : 0),
  );
  const withTiles = await annotate(ids);
  await service.store.collections.tiles.deleteMany({});
  const without = await annotate(ids);
  await repairStore(service.store, {});
  expect([withTiles.sources, without.sources]).toEqual([
    ['bases', 'tiles'],
    ['bases', 'genes', 'tiles', 'transcripts'],
  ]);
  expect(withTiles.rows.filter(({ hgvsp }) => hgvsp).length).toBeGreaterThan(100);
  expect(withTiles.rows).toEqual(without.rows);
});

it('reads ahead of a sorted file, and gives each tile its own part', async () => {
  const tiles = service.store.db.collection('some_tiles');
  const genesOf = (tile) => (tile % 7 === 3 ? undefined : `genes of ${tile}`);
  const all = Array.from({ length: 60 }, (_, tile) => tile);
  await tiles.insertMany(all.filter(genesOf).map((tile) => ({ _id: tileId('s', tile), genes: genesOf(tile) })));
  const reader = new TileReader(tiles, 's');
  const asks = [...all.map((tile) => [tile]), [5, 40], [41, 2]];
  const command = vi.spyOn(tiles.db, 'command');
  for (const some of asks) expect(await reader.read('genes', some)).toEqual(some.map(genesOf));
  // One for the first tile, four for 17 each, and one for each of the jumps.
  expect(command).toHaveBeenCalledTimes(7);
  command.mockRestore();
});

it('never reads a tile from before a new table or new bases, even where it was left', async () => {
  const { tiles } = service.store.collections;
  const [old, position] = [await tiles.find().toArray(), startOf(3) + 130];
  const other = BASES[position - FIRST] === 'G' ? 'T' : 'G';
  await service.load([maneOf(3, 'NM_3.2'), `>1:${position}-${position}\n${other}\n`]);
  expect(await tiles.countDocuments()).toBe(old.length);
  await tiles.insertMany(old);
  const { rows, sources } = await annotate([`1-${position}-${other}-A`]);
  expect([sources, rows]).toMatchObject([['tiles'], [{ status: 'predicted', refseq: 'NM_3.2' }]]);
});

it('finds a damaged tile in verify, and makes it again on a rebuild', async () => {
  await service.store.collections.tiles.updateMany({ genes: /"G999"/ }, { $set: { genes: '[]' } });
  expect(await service.problems()).toEqual([expect.stringContaining(`1-${TILE_LENGTH}-${2 * TILE_LENGTH - 1}`)]);
  await repairStore(service.store, {}, true);
  expect(await service.problems()).toEqual([]);
});
