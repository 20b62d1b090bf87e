// Doubles hold powers of ten exactly up to 1e22, so dividing by one gives the double that prints as the short decimal.
const POWERS_OF_TEN: readonly number[] = Array.from({ length: 23 }, (_, exponent) => Number(`1e${exponent}`));

export function toDecimals(value: number, places: number): number {
  const scale = POWERS_OF_TEN[places] ?? 1e22;
  // Adding zero turns -0, which no file would spell, into 0.
  return Math.round(value * scale) / scale + 0;
}

export function toSignificant(value: number, digits: number): number {
  if (value === 0) return 0;
  return toDecimals(value, Math.max(0, digits - 1 - Math.floor(Math.log10(Math.abs(value)))));
}

export function clamp(value: number, low: number, high: number): number {
  return Math.min(high, Math.max(low, value));
}

/** The PHRED score of a rank between 0 (top) and 1, with the 15 digits of FAVOR's full download. */
export function phred(rank: number): number {
  return toSignificant(-10 * Math.log10(rank), 15);
}
