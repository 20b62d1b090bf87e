import fc from 'fast-check';
import { expect, it, vi } from 'vitest';
import { HeaderWindows } from '../../src/store/copy/header-windows.ts';
import { LAYOUT } from '../../src/store/copy/layout.ts';
import { sharedService } from '../support/service.ts';

// Chunks of 70 coordinates, with 30 between each two.
const HEADERS = Array.from({ length: 700 }, (_, at) => ({ _id: 100 * at + 79, from: 100 * at + 10, layout: LAYOUT }));
const service = sharedService(({ store }) => store.collections.copyHeaders.insertMany(HEADERS));

const overlapping = (headers, { from, to }) => headers.filter((header) => header._id >= from && header.from <= to);

it('gives the headers over any span in any order, or at least the first so many', async () => {
  const asks = fc.array(
    fc.tuple(fc.nat(72_000), fc.oneof(fc.nat(300), fc.nat(40_000)), fc.integer({ min: 1, max: 300 })),
  );
  const property = fc.asyncProperty(asks, async (all) => {
    const windows = new HeaderWindows(service.store.copy);
    for (const [from, length, most] of all) {
      const span = { from, to: from + length };
      const given = overlapping(await windows.over(span, most), span);
      expect(given).toEqual(overlapping(HEADERS, span).slice(0, Math.max(most, given.length)));
    }
  });
  await fc.assert(property, { numRuns: 25, seed: 3 });
});

it('reads once for many steps of a sorted file', async () => {
  const read = vi.spyOn(service.store.copy, 'headersOver');
  const windows = new HeaderWindows(service.store.copy);
  for (let from = 0; from < 15_000; from += 150) await windows.over({ from, to: from + 149 }, 600);
  expect(read.mock.calls.length).toBeLessThan(10);
});
