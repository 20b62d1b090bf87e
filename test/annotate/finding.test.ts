import { buffer } from 'node:stream/consumers';
import { expect, it, vi } from 'vitest';
import { Annotator } from '../../src/annotate/annotator.ts';
import { resultText } from '../../src/annotate/result.ts';
import { annotatedVcf } from '../../src/annotate/vcf-result.ts';
import { batchOfRecords } from '../../src/fields/columns/column-batch.ts';
import { GENE_KEYS, GENE_VIEWS, NEIGHBOUR_KEYS } from '../../src/fields/columns/row-columns.ts';
import { valueAt } from '../../src/fields/columns/vector.ts';
import { inListOrder, randomRows } from '../support/brute-force.ts';
import { clinvar, csv, vcf } from '../support/files.ts';
import { freshService, inputOf, sharedService } from '../support/service.ts';
import { TOY_BASES, TOY_FASTA, toyGtf, toySnv } from '../support/toy-gene.ts';

const ROWS = inListOrder(randomRows(1_500, 11));
const service = sharedService((it) => it.load(csv(ROWS), { source: 'lab' }));

async function annotate(ids, queriesPerStep) {
  const annotator = await Annotator.create(service.store, { firstPosition: 1, fields: ['all'] });
  const queries = ids.map((input, index) => ({ line: index + 1, input }));
  let text = '';
  const commands = await service.commandsDuring(async () => {
    for await (const piece of resultText(annotator, 'json', [queries], () => {}, { queriesPerStep })) text += piece;
  });
  const keys = commands.flatMap(({ find, filter }) => (find === 'variants' ? (filter._id.$in ?? filter._id) : []));
  return { rows: JSON.parse(text), keysLookedUp: keys.length };
}

it('takes the same values from chunks as from documents, in every field', async () => {
  const some = ROWS.slice(0, 150);
  const ids = some.flatMap(({ variant_vcf }) => [variant_vcf, variant_vcf.replace(/-\D+$/, '-T-TGACCA')]);
  const fromChunks = await annotate(ids, ids.length);
  const fromDocuments = await annotate(ids, 15);
  expect([fromChunks.keysLookedUp, fromDocuments.keysLookedUp]).toEqual([0, ids.length]);
  expect(fromChunks.rows).toEqual(fromDocuments.rows);
  expect(fromChunks.rows.map(({ status, cadd_phred }) => [status, cadd_phred])).toEqual(
    some.flatMap(({ cadd_phred = null }) => [
      ['found', cadd_phred],
      ['not_found', null],
    ]),
  );
});

it('looks up no variant at a position where none is stored', async () => {
  const sites = ROWS.map(({ variant_vcf }) => variant_vcf.split('-', 2));
  const taken = new Set(sites.map(String));
  const free = sites.slice(0, 500).map(([chromosome, position]) => [chromosome, Number(position) + 1]);
  const absent = free.filter((site) => !taken.has(String(site))).map((site) => `${site.join('-')}-A-C`);
  const stored = ROWS.slice(0, 5).map(({ variant_vcf }) => variant_vcf);
  const { rows, keysLookedUp } = await annotate([...absent, ...stored], 4_000);
  expect(absent.length).toBeGreaterThan(100);
  expect(keysLookedUp).toBe(stored.length);
  expect(rows.filter(({ status }) => status === 'found').map(({ input }) => input)).toEqual(stored);
});

/** Overlapping genes, a gene with only a span, and SNVs and indels all along them. */
async function crowdedStore() {
  const { load, store } = await freshService();
  const intronic = (gene, id, strand, exons) =>
    exons
      .map(
        ([start, end]) =>
          `1\tt\texon\t${start}\t${end}\t.\t${strand}\t.\tgene_id "${gene}"; gene_name "${gene}"; transcript_id "${id}";\n`,
      )
      .join('');
  await load([
    TOY_FASTA,
    toyGtf() +
      intronic('OVER', 'ENST02.1', '-', [
        [1_100, 1_150],
        [2_000, 2_050],
      ]) +
      intronic('BESIDE', 'ENST03.1', '+', [
        [1_700, 1_750],
        [2_400, 2_450],
      ]),
    'symbol,Ensembl_nuc,RefSeq_nuc,MANE_status,GRCh38_chr,chr_start,chr_end\nSPAN,ENST09.1,NM_09.1,MANE Select,1,2200,3700\n',
  ]);
  const indel = (at) =>
    at % 2
      ? `1-${at}-${TOY_BASES.slice(at - 1, at + 2)}-${TOY_BASES[at - 1]}`
      : `1-${at}-${TOY_BASES[at - 1]}-${TOY_BASES.slice(at - 1, at + 1)}`;
  const ids = Array.from({ length: 1_500 }, (_, at) => 3 + at * 2 + (at % 3)).map((at) =>
    at % 5 ? toySnv(at) : indel(at),
  );
  return { load, store, ids };
}

it('gives the variants that share a pattern what each gets alone, in every field', async () => {
  const { load, store, ids } = await crowdedStore();
  const some = (step) => ids.filter((_, at) => at % step === 0).map((id) => id.split('-'));
  await load(
    csv(some(7).map(([chromosome, position, ref, alt]) => ({ chromosome, position, ref, alt, cadd_phred: 7 }))),
    { scores: true },
  );
  const counted = some(11).map(
    ([chromosome, position, ref, alt]) => `${chromosome} ${position} . ${ref} ${alt} . PASS AC=3;AN=100`,
  );
  await load(vcf(['##INFO=<ID=AC,Number=A>', '##INFO=<ID=AN,Number=1>'], counted), { track: true, source: 'world' });
  const annotator = await Annotator.create(store, { firstPosition: 1, fields: ['all', 'kind'], predicts: true });
  const rows = await annotator.answer(ids.map((input, line) => ({ line, input })));
  expect(rows.filter(({ answer }) => answer.pattern?.transcripts.length > 1).length).toBeGreaterThan(100);
  expect(rows.filter(({ answer }) => answer.placement).length).toBeGreaterThan(100);
  const alone = await Promise.all(rows.map(async ({ variant }) => (await store.predictor.records([variant]))[0]));
  const columns = [...annotator.columns, GENE_VIEWS];
  const cellsOf = (batch) =>
    columns.map((column) => [column.name, rows.map((_, at) => valueAt(batch.vector(column), at))]);
  expect(cellsOf(annotator.batchOf(rows))).toEqual(cellsOf(batchOfRecords(alone, columns)));
});

it("knows a predicted variant's genes without working out its view in each", async () => {
  const { store, ids } = await crowdedStore();
  const columns = [GENE_KEYS, NEIGHBOUR_KEYS];
  const options = { firstPosition: 1, fields: ['gene'], predicts: true, isVcf: true, alsoReads: columns };
  const annotator = await Annotator.create(store, options);
  const rows = await annotator.answer(ids.map((input, line) => ({ line, input })));
  const whole = await store.predictor.records(rows.map(({ variant }) => variant));
  const cellsOf = (batch) => rows.map((_, at) => columns.map((column) => valueAt(batch.vector(column), at)));
  const cells = cellsOf(annotator.batchOf(rows));
  expect(cells).toEqual(cellsOf(batchOfRecords(whole, columns)));
  expect(cells.map(([genes]) => genes)).toContain('BESIDE\nOVER\nTOY');
});

async function written(store, lines, fields, sifts = true) {
  const annotator = await Annotator.create(store, { firstPosition: 1, fields, predicts: true, isVcf: true });
  if (!sifts) vi.spyOn(annotator, 'sifterSources', 'get').mockReturnValue(undefined);
  const answer = vi.spyOn(annotator, 'answer');
  const bytes = inputOf(vcf(['##reference=GRCh38'], lines, ['S'])).bytes();
  const text = String(await buffer(annotatedVcf(annotator, bytes, { expected: 'GRCh38' }, () => {})));
  const { rows, refs, notLoaded } = annotator.tally;
  return { text, tally: [rows, refs, notLoaded], asked: answer.mock.calls.flat(2).length };
}

it('writes the stored lines of a VCF as it does any other line, in every field', async () => {
  const { load, store, ids } = await crowdedStore();
  const withOtherRef = (id) => id.replace(/-A-C$/, '-T-C');
  const stored = [
    ...ids.filter((_, at) => at % 9 !== 4).map((id, at) => (at % 13 ? id : withOtherRef(id))),
    ...ids.slice(0, 400).map((id) => id.replace(/^1/, '2')),
    ...ids.slice(0, 200).map((id) => `${id}GG`),
  ];
  await load([
    clinvar(stored.slice(300, 900).map((id, at) => [id, `CLNSIG=Benign;CLNDN=${at % 2 ? 'Sjögren' : 'a,b'}`])),
    csv(stored.map((variant_vcf, at) => ({ variant_vcf, cadd_phred: at / 8 }))),
  ]);
  const lines = [...stored, ...ids.slice(0, 300)].map((id, at) => {
    const [chromosome, position, ref, alt] = id.split('-');
    return `${chromosome} ${position} . ${at % 50 ? ref : ref.toLowerCase()} ${at % 70 ? alt : `${alt},*`} . . ${at % 2 ? '.' : 'DP=3'} GT 0/1`;
  });
  for (const fields of [['all', 'not_loaded'], ['revel']]) {
    const [quick, plain] = [await written(store, lines, fields), await written(store, lines, fields, false)];
    expect(quick.asked).toBeLessThan(plain.asked - 1_000);
    expect(quick.text).toBe(plain.text);
    expect(quick.tally).toEqual(plain.tally);
  }
});

it('writes the quiet lines of a VCF as it does any other line', async () => {
  const { load, store, ids } = await crowdedStore();
  // The column copy, which shows what is not stored, needs a thousand variants.
  const stored = [...ids.filter((_, at) => at % 9 === 4), ...ids.map((id) => id.replace(/^1/, '2'))];
  await load([
    clinvar(
      ids
        .slice(300, 900)
        .filter((_, at) => at % 40 === 0)
        .map((id) => [id, 'CLNSIG=Benign']),
    ),
    csv(stored.map((variant_vcf) => ({ variant_vcf, cadd_phred: 2 }))),
  ]);
  // Enough for several blocks, whose memory is freed while later ones are under way.
  const lines = Array(24)
    .fill(ids)
    .flat()
    .map((id, at) => {
      const [chromosome, position, ref, alt] = id.split('-');
      return `${chromosome} ${position} . ${at % 50 ? ref : 'N'} ${at % 70 ? alt : `${alt},*`} . . ${at % 2 ? '.' : 'DP=3'} GT 0/1`;
    });
  const fields = ['report', 'genes', 'genecode_comprehensive_exonic_info'];
  const [quick, plain] = [await written(store, lines, fields), await written(store, lines, fields, false)];
  expect(quick.asked).toBeLessThan(plain.asked - 12_000);
  expect(quick.text).toBe(plain.text);
  expect(quick.tally).toEqual(plain.tally);
});
