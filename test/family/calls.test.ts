import { describe, expect, it, vi } from 'vitest';
import { runCommand } from '../support/command.ts';
import { clinvar, vcf } from '../support/files.ts';
import { scratchFile } from '../support/scratch.ts';
import { sharedService } from '../support/service.ts';
import { TOY_FASTA, toyGtf, toySnv } from '../support/toy-gene.ts';
import { judged, TRIO, TRIO_PED } from './support.ts';

const service = sharedService(({ load }) =>
  load([TOY_FASTA, toyGtf(), clinvar([[toySnv(1_210), 'CLNSIG=Pathogenic']])]),
);
const OF_KID = ['gt', 'zygosity', 'dp', 'gq', 'ab'].map((field) => `KID:${field}`);

// biome-ignore format: a table
it.each([
  ['GATK', '2 5', 'C', 'GT:AD:DP:GQ:PL 0/1:30,10:42:99:9,0,9', [['0/1', 'het', 42, 99, 0.25]]],
  ['GATK, at a reference block', '2 5', 'C', 'GT:MIN_DP:RGQ 0/0:17:45', [['0/0', 'ref', 17, 45, null]]],
  ['GATK, with a spanning deletion', '2 5', 'C,*', 'GT:AD 1/2:0,6,2', [['1/2', 'het', 8, null, 0.75]]],
  ['DRAGEN, on MT', 'MT 5', 'C', 'GT:SQ:AF:DP 0/1:60.2:0.12:900', [['0/1', 'het', 900, null, 0.12]]],
  ['DRAGEN, with local alleles', '2 5', 'C,G', 'GT:LAD:LAA 0/2:12,4:2', [['0/2', 'ref', 16, null, 0], ['0/2', 'het', 16, null, 0.25]]],
  ['DeepVariant', '2 5', 'C', 'GT:GQ:DP:VAF 1/1:31:20:0.95', [['1/1', 'hom', 20, 31, 0.95]]],
  ['GLnexus, at half a call', '2 5', 'C,G', 'GT:DP:AD:GQ:RNC ./1:9:.,4,0:12:O.', [['./1', 'het', 9, 12, 1], ['./1', '', 9, 12, 0]]],
  ['freebayes', '2 5', 'C,G', 'GT:GQ:DP:RO:AO 1/2:41.5:21:0:15,5', [['1/2', 'het', 21, 41.5, 0.75], ['1/2', 'het', 21, 41.5, 0.25]]],
  ['freebayes, without a call', '2 5', 'C', 'GT:GQ:DP:RO:AO .', [['', '', null, null, null]]],
  ['a haploid male', 'X 5000000', 'C', 'GT:AD 1:0,0', [['1', 'hemi', 0, null, null]]],
  ['VCF 4.4', '2 5', 'C', 'GT |0|1', [['|0|1', 'het', null, null, null]]],
])('reads a call of %s', async (_caller, site, alts, call, expected) => {
  const rows = await judged(service, vcf([], [`${site} . A ${alts} 50 PASS . ${call}`], ['KID']), { fields: OF_KID });
  expect(rows.map((row) => OF_KID.map((field) => row[field]))).toEqual(expected);
});

it('predicts nothing for a line that the child lacks, and counts it as any other', async () => {
  const calls = ['0/0 0/1 0/0', '0/1 0/1 0/0', './. 0/1 0/0', '0/0 1/1 0/1'];
  const sites = calls.map((_, at) => toySnv(1_213 + at).split('-'));
  const records = sites.map(([, position, ref, alt], at) => `1 ${position} . ${ref} ${alt} 50 PASS . GT ${calls[at]}`);
  const predict = vi.spyOn(service.store.predictor, 'recordsToBatch');
  const rows = await judged(service, vcf([], records, TRIO), { ped: TRIO_PED, fields: ['position', 'gene'] });
  expect(predict.mock.calls.flatMap(([variants]) => variants.map(({ position }) => position))).toEqual([1_214, 1_215]);
  predict.mockRestore();
  expect(rows.map(({ position, gene }) => [position, gene])).toEqual([['1214', 'TOY']]);
  expect(rows.annotator.tally).toMatchObject({
    rows: { predicted: 4 },
    verdicts: { notCarried: 2, missing: 1, passed: 1 },
  });
});

it('calls a male hemizygous on X and Y, but not where they are alike', async () => {
  const records = ['X 5000000', 'X 700000', 'Y 9000000'].map((site) => `${site} . A C 50 PASS . GT 1/1 0/0 0/1`);
  const rows = await judged(service, vcf([], records, TRIO), { ped: TRIO_PED, fields: ['KID:zygosity'] });
  expect(rows.map((row) => row['KID:zygosity'])).toEqual(['hemi', 'hom', 'hemi']);
});

it.each([
  ['2 5', '0/1:16,4:20:20 0/0:49,1:50:99 0/0:6,0:6:20', ''],
  ['2 5', '0/1:17,4:21:99 0/0:48,1:49:99 0/0:5,0:5:99', 'KID,DAD,MUM'],
  ['2 5', '0/1:4,17:21:99 0/0:30,0:30:19 ./.', 'KID,DAD,MUM'],
  ['MT 5', '0/1:900,100:1000:99 0/0:900,0:900:99 0/0:900,50:950:99', 'MUM'],
  ['Y 9000000', '1:0,20:20:99 1:0,20:20:99 ./.', ''],
])('doubts at %s of %s: %s', async (site, calls, doubt) => {
  const text = vcf([], [`${site} . A C 50 PASS . GT:AD:DP:GQ ${calls}`], TRIO);
  expect((await judged(service, text, { ped: TRIO_PED, fields: ['doubt'] }))[0].doubt).toBe(doubt);
});

it('leaves a test untested where the line cannot have the value, and lets a call rule out a symbolic allele', async () => {
  const records = [
    '2 1 . A C 50 PASS . GT:GQ 0/1:50',
    '2 2 . A C 50 . . GT 0/1',
    '2 3 . A C 50 PASS . GT:GQ 0/1:.',
    '2 4 . A C 50 LowQual;SB . GT 0/1',
    '2 5 . A <DEL> 50 PASS END=9 GT:GQ 0/1:5',
    '2 6 . A C 50 PASS . GT:GQ 0/3:50',
    '2 7 . A C 50 PASS . GT:GQ',
    '2 8 . A C 50 PASS . GQ 50',
  ];
  const filters = ['call.filter=PASS', 'KID:gq[gte]=20'];
  const rows = await judged(service, vcf([], records, ['KID']), { names: ['KID'], filters, fields: ['untested'] });
  expect(
    rows.map(({ line, untested, note }) => [line - 2, untested, /^the (?:genotype|line)/.test(note) && note]),
  ).toEqual([
    [1, '', false],
    [2, 'call.filter,KID:gq', false],
    [6, 'call.filter,KID:gq,genotype', 'the genotype "0/3" of KID names an ALT that the line lacks'],
    [7, 'call.filter,KID:gq,genotype', 'the line has the calls of 0 samples, but the header names 1'],
    [8, 'genotype', false],
  ]);
  expect(rows.annotator.tally.verdicts).toMatchObject({ passed: 1, untested: 4, failed: 2, missing: 1 });
});

describe('the pedigree is held to the calls', () => {
  const lines = (chromosome, genotypes) =>
    Array.from({ length: 12 }, (_, at) => `${chromosome} ${5_000_000 + at} . A C 50 PASS . GT:GQ ${genotypes}`);
  const warningsOf = async (records) =>
    (
      await judged(service, vcf([], records, TRIO), { ped: TRIO_PED, fields: ['doubt'] })
    ).annotator.samples.check.warnings();

  it('is silent where they agree, or are weak', async () => {
    expect(
      await warningsOf([
        ...lines('X', '1:50 0:50 0/1:50'),
        ...lines('2', '0/1:50 1/1:50 0/0:50'),
        ...lines('3', '1/1:50 0/0:3 0/1:50'),
      ]),
    ).toEqual([]);
  });

  it('names a wrong sex and a wrong parent', async () => {
    expect(await warningsOf([...lines('X', '0/1:50 0/0:50 1:50'), ...lines('2', '1/1:50 0/0:50 0/1:50')])).toEqual([
      expect.stringMatching(/KID is male.*12 of 12/),
      expect.stringMatching(/MUM is female.*0 of 12/),
      expect.stringMatching(/KID is the child of DAD, but 12 of 12/),
    ]);
  });
});

describe('the command', () => {
  const [, position, ref, alt] = toySnv(1_210).split('-');
  const records = [
    `1 ${position} . ${ref} ${alt},* 50 PASS . GT:DP:GQ 0/1:30:99 0/0:31:98 0/0:32:97`,
    '2 9 . A C,G 50 PASS . GT 0/0 0/2 ./.',
  ];
  const run = (...args) =>
    runCommand(['annotate', scratchFile('trio.vcf', vcf([], records, TRIO)), ...args], { MONGODB_URI: service.uri });
  const ped = () => scratchFile('trio.ped', TRIO_PED);

  it('gives a family its default columns, in a table and in a VCF, and accounts for each allele', async () => {
    const [table, asVcf, ofDad] = await Promise.all([
      run('--ped', ped(), '--format', 'tsv'),
      run('--ped', ped(), '--inheritance', 'de-novo', '--format', 'vcf'),
      run('--sample', 'DAD', '--format', 'tsv'),
    ]);
    const [names, cells, ...rest] = table.stdout
      .trimEnd()
      .split('\n')
      .map((line) => line.split('\t'));
    expect(rest).toEqual([]);
    expect(names.slice(4, 6)).toEqual(['variant_vcf', 'gene']);
    expect(names.slice(-13).join(' ')).toBe(
      'inheritance partners doubt call.filter KID:zygosity KID:dp KID:gq DAD:zygosity DAD:dp DAD:gq MUM:zygosity MUM:dp MUM:gq',
    );
    expect(cells.slice(-13).join(' ')).toBe('de-novo,dominant   PASS het 30 99 ref 31 98 ref 32 97');
    expect(table.stderr).toMatch(/1 of 4 rows kept.*2 not carried.*1 are no variants/s);
    expect(asVcf.stdout.match(/^[^#].*/gm)).toEqual([
      expect.stringContaining('passed=1,0;inheritance=de-novo%2Cdominant,.\tGT'),
    ]);
    expect(ofDad.stdout).toMatch(/call.filter\tDAD:zygosity\tDAD:dp\tDAD:gq\n4\t2-9-A-G\t.*PASS\thet\t\t\n$/);
  });

  it('refuses what it cannot do, and says why', async () => {
    const refusals = [
      [['--sample', 'kid'], 'the file has no sample "kid"; its samples are KID, DAD, MUM'],
      [['--filter', 'KID:zygosity=heterozygous'], /heterozygous.*het/],
      [['--inheritance', 'de-novo'], '--inheritance needs --ped'],
      [['--ped', scratchFile('other.ped', 'F A 0 0 1 2\n')], 'other.ped: it names no sample of the VCF'],
    ];
    await Promise.all(
      refusals.map(async ([args, cause]) =>
        expect(await run(...args)).toMatchObject({ status: 1, stdout: '', stderr: expect.stringMatching(cause) }),
      ),
    );
  });
});
