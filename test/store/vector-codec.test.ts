import fc from 'fast-check';
import { expect, it } from 'vitest';
import { vectorOf } from '../../src/fields/columns/column-batch.ts';
import { valueAt } from '../../src/fields/columns/vector.ts';
import { decodeVector, encodeVector } from '../../src/store/vector-codec.ts';

const sparse = (value, maxLength) =>
  fc.array(fc.option(value, { nil: undefined }), { minLength: 1, maxLength, size: 'max' });
const ascii = fc.oneof(fc.constantFrom('A', 'Benign', 'x'.repeat(255), 'y'.repeat(700)), fc.nat(2_000).map(String));

it('gives the values of any wanted rows of a column', () => {
  const column = fc.oneof(
    fc.tuple(fc.constant('text'), sparse(ascii, 1_200)),
    fc.tuple(fc.constant('text'), sparse(fc.oneof(ascii, fc.constantFrom('Sjögren', '遺伝子', '🧬')), 60)),
    fc.tuple(
      fc.constant('float'),
      sparse(
        fc.integer().map((digits) => digits / 100),
        60,
      ),
    ),
    fc.tuple(fc.constant('float'), sparse(fc.double({ min: 1, noNaN: true }), 60)),
  );
  fc.assert(
    fc.property(column, fc.integer({ min: 1, max: 40 }), fc.nat(5), ([type, values], step, first) => {
      const wanted = Uint16Array.from([...values.keys()].filter((row) => row >= first && row % step === 0));
      const picked = decodeVector(encodeVector(vectorOf({ type }, values)), values.length, wanted);
      expect([...wanted].map((_, at) => valueAt(picked, at))).toEqual([...wanted].map((row) => values[row]));
    }),
    { seed: 2, numRuns: 300 },
  );
});

it.each([1, 254, 255, 256, 257])(
  'gives back a column of %i distinct texts, around the limit of one-byte codes',
  (count) => {
    const values = Array.from({ length: 900 }, (_, row) => (row % 300 === 299 ? undefined : `t${row % count}`));
    const bytes = encodeVector(vectorOf({ type: 'text' }, values));
    for (const wanted of [undefined, Uint16Array.from(values.keys())]) {
      const vector = decodeVector(bytes, values.length, wanted);
      expect(values.map((_, row) => valueAt(vector, row))).toEqual(values);
    }
  },
);
