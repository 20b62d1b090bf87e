import { figure, printTable, verdict } from './measure.ts';

/** One line of the scoreboard. Its ratio is ours over the other's for a rate, and the other's over ours for a cost. */
export interface Score {
  readonly work: string;
  readonly ours: number;
  readonly other: number;
  readonly isRate?: true;
  /** The least ratio that meets the target; absent for a figure that is only reported. */
  readonly needs?: number;
}

export function printScores(scores: readonly Score[]): void {
  const rows = scores.map(({ work, ours, other, isRate, needs }) => {
    const ratio = isRate ? ours / other : other / ours;
    return [
      work,
      figure(ours),
      figure(other),
      `${figure(ratio)}×`,
      needs ? `${figure(needs)}×: ${verdict(ratio >= needs)}` : '',
    ];
  });
  printTable(['Work', 'vargate', 'Baseline', 'Better by', 'Target'], rows);
}
