import { text } from 'node:stream/consumers';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { batchOfCells, ColumnBatch, everyRow, vectorOf } from '../../src/fields/columns/column-batch.ts';
import { InfoWriter } from '../../src/formats/output/info-writer.ts';
import { LineBuilder, wordsOf } from '../../src/formats/output/line-builder.ts';
import { OUTPUT_FORMATS } from '../../src/formats/output/output-formats.ts';
import { textColumns } from '../../src/formats/output/table-writers.ts';
import { decodeVector, encodeVector } from '../../src/store/vector-codec.ts';

const COLUMNS = textColumns(['a', 'b', 'c']);

it.each(['csv', 'tsv', 'jsonl'])("writes a %s from the column copy's bytes as it does from strings", async (format) => {
  const cell = fc.oneof(
    { arbitrary: fc.stringMatching(/^[-=+@'a][a1=]{0,9}$/), weight: 8 },
    fc.constantFrom('a,b', 'a\tb', '"a', 'a\\', 'é', 'a'.repeat(300)),
    fc.constant(undefined),
  );
  const written = (rows) => text(OUTPUT_FORMATS[format].write(COLUMNS, [rows]));
  const property = fc.asyncProperty(fc.array(fc.tuple(cell, cell, cell), { maxLength: 6 }), async (cells) => {
    const plain = batchOfCells(COLUMNS, cells);
    const stored = new ColumnBatch(cells.length, (column) =>
      decodeVector(encodeVector(plain.batch.vector(column)), cells.length),
    );
    expect(await written(everyRow(stored))).toBe(await written(plain));
  });
  await fc.assert(property, { seed: 3, numRuns: 200 });
});

it('escapes every ASCII character of a stored text in INFO as the specification spells it', () => {
  const texts = Array.from({ length: 128 }, (_, code) => `a${String.fromCharCode(code)}`);
  const [column] = COLUMNS;
  const writer = new InfoWriter([column]);
  const cells = writer.cellsOf(decodeVector(encodeVector(vectorOf(column, texts)), texts.length));
  for (const row of [...texts.keys(), ...texts.keys()]) writer.info([cells], row, row + 1, writer.length === 0);
  const entries = texts.map((text, code) =>
    code <= 32 || code === 127 || /[%,;=]/.test(text)
      ? `a=a%${code.toString(16).toUpperCase().padStart(2, '0')}`
      : `a=${text}`,
  );
  expect(String(writer.take())).toBe([...entries, ...entries].join(';'));
});

it('copies any UTF-8 unchanged, also the bytes that come nearest to spelling a NaN', () => {
  const letters = fc.array(fc.constantFrom('a', '\0', '\x7f', '\x80', '\ufffd', '\u{10ffff}', '🧬'), {
    maxLength: 120,
    size: 'max',
  });
  const property = fc.property(letters, letters, (before, copied) => {
    const [from, text] = [Buffer.byteLength(before.join('')), copied.join('')];
    const line = new LineBuilder();
    line.copy(wordsOf(before.join('') + text), from, from + Buffer.byteLength(text));
    line.repeat(0, line.length);
    expect(String(line.take())).toBe(text + text);
  });
  fc.assert(property, { seed: 4, numRuns: 2_000 });
});
