import { Agent, get } from 'node:http';

const agent = new Agent({ keepAlive: true });

export function fetchText(url: string): Promise<string> {
  return new Promise((resolve, reject) => {
    get(url, { agent }, (response) => {
      const chunks: Buffer[] = [];
      response.on('data', (chunk: Buffer) => chunks.push(chunk)).on('error', reject);
      response.on('end', () => {
        const text = Buffer.concat(chunks).toString();
        if (response.statusCode === 200) resolve(text);
        else reject(new Error(`${url} answered ${response.statusCode}: ${text}`));
      });
    }).on('error', reject);
  });
}

export async function fetchJson<Body>(url: string): Promise<Body> {
  return JSON.parse(await fetchText(url)) as Body;
}

export function percentile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))] ?? Number.NaN;
}

export function median(values: readonly number[]): number {
  return percentile(values, 0.5);
}

export async function millisecondsOf(work: () => Promise<unknown>): Promise<number> {
  const startedAt = performance.now();
  await work();
  return performance.now() - startedAt;
}

/** The median milliseconds of each job for a lone client. The jobs take turns, so that noise hits them alike. */
export async function medianTimes(jobs: readonly (() => Promise<unknown>)[], rounds: number): Promise<number[]> {
  const times = jobs.map((): number[] => []);
  const warmUpRounds = Math.ceil(rounds / 3);
  for (let round = -warmUpRounds; round < rounds; round++) {
    for (const [index, job] of jobs.entries()) {
      const time = await millisecondsOf(job);
      if (round >= 0) times[index]?.push(time);
    }
  }
  return times.map(median);
}

export function figure(value: number): string {
  return value.toLocaleString('en-US', value < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 });
}

export function verdict(isMet: boolean): string {
  return isMet ? 'met' : 'MISSED';
}

export function printTable(header: readonly string[], rows: readonly (readonly string[])[]): void {
  for (const cells of [header, header.map(() => '---'), ...rows]) console.log(`| ${cells.join(' | ')} |`);
  console.log();
}
