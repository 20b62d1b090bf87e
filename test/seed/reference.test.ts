import { expect, it } from 'vitest';
import { syntheticSequence } from '../../seed/reference.ts';

const sequence = syntheticSequence({ chromosome: '17', start: 1, end: 20_000 });

it('gives the same bases to overlapping calls, and others to another chromosome', () => {
  expect(sequence).toMatch(/^[ACGT]{20000}$/);
  expect(syntheticSequence({ chromosome: '17', start: 778, end: 1500 })).toBe(sequence.slice(777, 1500));
  expect(syntheticSequence({ chromosome: '18', start: 1, end: 100 })).not.toBe(sequence.slice(0, 100));
});

it('holds homopolymers and tandem repeats', () => {
  expect(sequence).toMatch(/(.)\1{14}/);
  expect(sequence).toMatch(/((.)(?!\2).)\1{7}/);
});
