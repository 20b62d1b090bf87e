import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { get } from 'node:http';
import { expect, onTestFinished } from 'vitest';
import { ended, eventually, submit } from '../support/batch.ts';
import { runCommand } from '../support/command.ts';
import { csv } from '../support/files.ts';
import { Deployment } from './mongo.ts';

export const STORED = 2_000;
const idAt = (position) => `1-${position}-A-T`;
const scoreAt = (position) => position % 50;
const positions = (count) => Array.from({ length: count }, (_, index) => index + 1);

/** For one test. */
export function freshDeployment() {
  const deployment = new Deployment();
  onTestFinished(() => deployment.stop());
  return deployment;
}

/** Loads variants whose every answer follows from their position. */
export async function fill(env) {
  const rows = positions(STORED).map((position) => ({ variant_vcf: idAt(position), cadd_phred: scoreAt(position) }));
  expect(await runCommand(['import', '-', '--source', 'lab'], env, { stdin: csv(rows) })).toMatchObject({ status: 0 });
}

/** Asks for a variant, a page or a summary by turns. The answer must be the right one or a 503. */
export async function ask(client, turn) {
  const at = ((turn * 37) % (STORED - 10)) + 1;
  const [path, expected] = [
    [`variants/${idAt(at)}`, { variant_vcf: idAt(at), cadd_phred: scoreAt(at) }],
    [`regions/1-${at}-9999?limit=1&page=3`, { count: STORED - at + 1, data: [{ variant_vcf: idAt(at + 2) }] }],
    [`regions/1-1-${at}/snv/summary`, { total: at }],
  ][turn % 3];
  const { status, body } = await client.request(`/v1/${path}`);
  expect(body, path).toMatchObject(status === 503 ? { code: 'store_unavailable' } : expected);
  return status;
}

export async function submitJob(client, size) {
  const { status, body, text } = await submit(client, positions(size).map(idAt).join('\n'));
  expect(status, text).toBe(202);
  return { id: body.id, size };
}

export function underWay(client, { id }) {
  return eventually(async () => expect((await client.get(`/v1/batches/${id}`)).status).toBe('running'));
}

export function expectWholeResult(text, size) {
  const rows = text.trimEnd().split('\n').slice(1);
  const expected = positions(size).map((at) => `${at},${idAt(at)},${at <= STORED ? 'found' : 'not_found'}`);
  expect(rows.map((row) => row.split(',', 3).join()).join('\n') === expected.join('\n')).toBe(true);
}

export async function expectFinished(client, { id, size }) {
  expect(await ended(client, id)).toMatchObject({ status: 'done' });
  expectWholeResult(await client.get(`/v1/batches/${id}/result`), size);
}

/** Starts a download and reads none of it until the returned function is called. */
export async function stalledDownload(url) {
  const [response] = await once(get(url, { agent: false }), 'response');
  return async () => Buffer.concat(await response.toArray()).toString();
}

/** The workers of a `serve`, which are its children with its own command line. */
export function workersOf({ child }) {
  const processes = execFileSync('ps', ['-A', '-ww', '-o', 'pid=,ppid=,args='], { encoding: 'utf8' });
  return [...processes.matchAll(/^ *(\d+) +(\d+) .* --workers /gm)]
    .filter(([, , parent]) => Number(parent) === child.pid)
    .map(([, pid]) => Number(pid));
}
