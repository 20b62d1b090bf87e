const FIRST_DELAY_MS = 100;
const LONGEST_DELAY_MS = 30_000;

export function retryDelay(earlierFailures: number): number {
  return Math.min(LONGEST_DELAY_MS, FIRST_DELAY_MS * 2 ** earlierFailures);
}
