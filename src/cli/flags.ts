import { InvalidArgumentError } from 'commander';
import { type Assembly, assemblyNamedIn } from '../variant/chromosomes.ts';

export function wholeNumber(lowest: number, highest: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= lowest && Number(text) <= highest) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from ${lowest} to ${highest}.`);
  };
}

export function assembly(text: string): Assembly {
  const named = assemblyNamedIn(text);
  if (!named) throw new InvalidArgumentError('It must be GRCh38 or GRCh37.');
  return named;
}

export function sourceName(text: string): string {
  if (!/^[\p{L}\p{N}][\p{L}\p{N} ._-]{0,63}$/u.test(text)) {
    throw new InvalidArgumentError('Use up to 64 letters, digits, blanks, dots, hyphens and underscores.');
  }
  return text;
}
