import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { inject, onTestFinished } from 'vitest';
import { clientOf } from './client.ts';
import { scratchFolder } from './scratch.ts';

/** The environment without the developer's own settings, which could point a test at real data. */
export function cleanEnvironment() {
  return Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^(?:VARGATE_|MONGODB_URI|SMTP_URL)/.test(name)),
  );
}

/** Starts the built command line, and kills it when the test ends. `command` runs another copy of it instead. */
export function startCommand(args, env, { command = [process.execPath, inject('cli')], cwd = scratchFolder() } = {}) {
  const [program, ...leading] = command;
  const child = spawn(program, [...leading, ...args], {
    cwd,
    env: { ...cleanEnvironment(), VARGATE_DATA_DIR: cwd, ...env },
  });
  const output = { stdout: '', stderr: '' };
  child.stdout.setEncoding('utf8').on('data', (text) => (output.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text) => (output.stderr += text));
  child.stdin.on('error', () => undefined);
  const finished = once(child, 'close').then(([status, signal]) => ({ status, signal, ...output }));
  onTestFinished(async () => {
    child.kill('SIGKILL');
    await finished;
  });
  return { child, output, finished, cwd };
}

export function runCommand(args, env, { stdin, ...options } = {}) {
  const { child, finished } = startCommand(args, env, options);
  child.stdin.end(stdin);
  return finished;
}

/** Starts `serve` on a free port and waits until it says that it is ready. */
export async function serveCommand(args, env, options) {
  const running = startCommand(['serve', '--port', '0', ...args], env, options);
  const url = await new Promise((resolve, reject) => {
    running.child.stderr.on('data', () => {
      const match = /curl (http:\/\/[^/]+)/.exec(running.output.stderr);
      if (match) resolve(match[1]);
    });
    running.finished.then(({ stderr }) => reject(new Error(`serve ended early: ${stderr}`)));
  });
  return { ...running, ...clientOf(url) };
}
