import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { acquireMongod } from '../../src/mongod/managed.ts';

/** One real mongod for the whole run, and a private build for the tests that run the command line. */
export default async function setup(project) {
  const scratch = mkdtempSync(join(tmpdir(), 'vargate-test-'));
  const build = mkdtempSync(resolve('.test-build-'));
  const removeFolders = () => {
    for (const folder of [scratch, build]) rmSync(folder, { recursive: true, force: true });
  };
  try {
    execFileSync('node', ['scripts/build.js', build], { stdio: 'inherit' });
    const mongod = await acquireMongod({ dataDir: scratch, mongodPath: process.env.MONGOD_PATH, log: console.error });
    project.provide('mongoUri', mongod.uri);
    project.provide('scratch', scratch);
    project.provide('cli', join(build, 'src/cli/main.js'));
    return async () => {
      await mongod.release();
      removeFolders();
    };
  } catch (error) {
    removeFolders();
    throw error;
  }
}
