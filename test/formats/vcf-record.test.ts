import { Readable } from 'node:stream';
import { expect, it } from 'vitest';
import { AnnotatedLines } from '../../src/annotate/vcf-lines.ts';
import { openText } from '../../src/formats/input/lines.ts';
import { openVcf } from '../../src/formats/vcf/vcf.ts';

const HEADER = '##fileformat=VCFv4.2\n#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO\tFORMAT\tS1\n';
const CELLS = ['chr7', '117', 'rs5', 'AT', 'A,ATT', '50', 'PASS', 'NOTE=Sjögren', 'GT', '1/2'];
const LINE = CELLS.join('\t');

async function read(lines, bytesPerChunk) {
  const bytes = Buffer.from(HEADER + lines.join('\n'));
  const chunks = [];
  for (let at = 0; at < bytes.length; at += bytesPerChunk) chunks.push(bytes.subarray(at, at + bytesPerChunk));
  const groups = [];
  for await (const some of (await openVcf(await openText(Readable.from(chunks)), () => {}, 100)).records)
    groups.push(some);
  return { groups, records: groups.flatMap((some) => [...some]) };
}

const cellsOf = ({ contig, position, id, ref, alts, quality, filter, info, genotypes }) =>
  [contig, position, id, ref, alts.join(), quality, filter, info, genotypes].join('\t');

it.each([1, 7, 1_000])('reads every spelling of a line alike, from chunks of %i bytes', async (size) => {
  const quoted = LINE.replace('A,ATT', '"A,ATT"');
  const lines = [
    LINE,
    CELLS.join('  '),
    '',
    quoted,
    '\t\t\t\t\t\t\t\t',
    `\ufeff${LINE}\r`,
    '# a remark',
    ` ${LINE}`,
    LINE,
  ];
  const { records } = await read(lines, size);
  expect(records.map(cellsOf)).toEqual(Array(6).fill(LINE));
  expect(records.map(({ line }) => line)).toEqual([3, 4, 6, 8, 10, 11]);
  expect(records[2].text).toBe(quoted);
});

it('rewrites only the line that has quotes', async () => {
  const { groups } = await read([LINE, LINE.replace('PASS', '"PASS"'), LINE], 1_000);
  expect(groups.flatMap(({ irregular }) => [...irregular.keys()])).toEqual([1]);
});

it("does not take the next line's columns for those that a line lacks", async () => {
  const { records } = await read(['chr1\t5\t.\tA\tC', 'chr10\t6\t.\tA\tC\t.\t.\tX=1', LINE], 1_000);
  expect(records.map(({ contig, columns, info, genotypes }) => [contig, columns, info, genotypes])).toEqual([
    ['chr1', 5, '.', ''],
    ['chr10', 8, 'X=1', ''],
    ['chr7', 8, 'NOTE=Sjögren', 'GT\t1/2'],
  ]);
});

it('finds a key of an earlier run wherever it lies in a long stretch of lines', () => {
  const lines = new AnnotatedLines([{ key: 'gene', name: 'gene' }], new Set());
  const holdsAt = (at, key) => lines.mayHaveOurKeys({ bytes: Buffer.from(`${'X'.repeat(at)};${key}=A\n`) });
  const places = Array.from({ length: 12 }, (_, at) => 2 ** 16 - 10 + at);
  expect(places.map((at) => [holdsAt(at, 'gene'), holdsAt(at, 'genes')])).toEqual(places.map(() => [true, false]));
});
