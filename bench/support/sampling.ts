import { createReadStream } from 'node:fs';
import { createInterface } from 'node:readline';

/** A seeded stream of whole numbers below a limit (Lehmer's generator). */
export function randomBelow(seed: number): (limit: number) => number {
  let state = seed;
  return (limit) => {
    state = (state * 48_271) % 2_147_483_647;
    return state % limit;
  };
}

/** Distinct ids from all over a generated CSV, in random order. */
export async function randomIds(csvPath: string, count: number): Promise<string[]> {
  const below = randomBelow(1);
  const sample: string[] = [];
  let seen = -1;
  for await (const line of createInterface({ input: createReadStream(csvPath) })) {
    if (seen++ < 0) continue;
    const at = below(seen);
    if (at >= count) continue;
    if (sample.length < count) sample.push(sample[at] as string);
    // A copy, since a slice would keep its whole line alive.
    sample[at] = Buffer.from(line.slice(0, line.indexOf(','))).toString();
  }
  return sample;
}
