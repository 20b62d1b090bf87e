/** The shortest text that reads back as the same number, without an exponent: `0.00000755601`. */
export function plainDecimal(value: number): string {
  const text = String(value);
  const exponentAt = text.indexOf('e');
  if (exponentAt < 0) return text;
  const sign = value < 0 ? '-' : '';
  const digits = text.slice(sign.length, exponentAt).replace('.', '');
  const exponent = Number(text.slice(exponentAt + 1));
  return exponent < 0 ? `${sign}0.${'0'.repeat(-exponent - 1)}${digits}` : sign + digits.padEnd(exponent + 1, '0');
}
