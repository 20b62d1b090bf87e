import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { median } from './measure.ts';

export interface Load {
  readonly rate: number;
  readonly p99: number;
}

export interface LoadTarget {
  readonly url: string;
  /** A file with a request a line. */
  readonly requests: string;
}

const SCRIPT = fileURLToPath(new URL('requests.lua', import.meta.url));
const ROUNDS = 3;
const SECONDS = 3;
/** Each round goes on to keys that no earlier one has warmed. */
const KEYS_PER_ROUND = 25_000;

async function wrk({ url, requests }: LoadTarget, round: number): Promise<Load> {
  const flags = [
    '-t1',
    '-c32',
    `-d${SECONDS}s`,
    '--timeout',
    '60s',
    '-s',
    SCRIPT,
    url,
    '--',
    requests,
    String(round * KEYS_PER_ROUND),
  ];
  const { stdout } = await promisify(execFile)('wrk', flags);
  const { errors, ...load } = JSON.parse(stdout.trim().split('\n').at(-1) ?? '') as Load & { errors: number };
  assert.equal(errors, 0, `${url} failed under load`);
  return load;
}

/** Medians at 32 connections. The targets take turns, after a round to warm up. */
export async function loadsOf(targets: readonly LoadTarget[]): Promise<Load[]> {
  const loads = targets.map((): Load[] => []);
  for (let round = 0; round <= ROUNDS; round++) {
    for (const [index, target] of targets.entries()) {
      const load = await wrk(target, round);
      if (round > 0) loads[index]?.push(load);
      // Lets the requests that wrk abandoned end before the next side is measured.
      await fetch(`${target.url}/v1/genes/SYNLARGE`).then((response) => response.arrayBuffer());
    }
  }
  return loads.map((rounds) => ({
    rate: median(rounds.map(({ rate }) => rate)),
    p99: median(rounds.map(({ p99 }) => p99)),
  }));
}
