import { spawn } from 'node:child_process';
import type { Socket } from 'node:net';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf, UserError } from '../errors.ts';
import { type Folders, shortPathTo } from './folders.ts';
import { describeExit, oneLine, scriptArguments } from './programs.ts';
import { connectToSupervisor, type Message } from './supervisor/control.ts';

/** One open connection to the supervisor, which keeps mongod running. */
export interface Hold {
  /** Settles when the connection has closed, for whatever reason. */
  closed: Promise<void>;
  release(): Promise<void>;
}

export interface HoldOptions {
  folders: Folders;
  /** Not called if mongod is running already. */
  findBinary(): Promise<string>;
  log(line: string): void;
  /** Called when only mongod is still awaited, so that other work no longer holds its start up. */
  onAsked?: (() => void) | undefined;
}

/** An attempt is lost only when it meets a supervisor in the moment that it exits. */
const ATTEMPTS = 10;
const ATTEMPT_PAUSE_MS = 25;

/** Joins the data folder's supervisor, starting it if need be, and resolves when mongod is ready. */
export async function takeHold({ folders, findBinary, log, onAsked }: HoldOptions): Promise<Hold> {
  try {
    const run = shortPathTo(folders.run);
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      let socket = await connectToSupervisor(run);
      if (!socket) {
        await startSupervisor(findBinary(), folders);
        socket = await connectToSupervisor(run);
      }
      const joining = socket && join(socket, log);
      onAsked?.();
      const hold = await joining;
      if (hold) return hold;
      await sleep(ATTEMPT_PAUSE_MS);
    }
    throw new Error('its supervisor keeps exiting');
  } catch (error) {
    if (error instanceof UserError) throw error;
    throw new UserError(
      'store_unavailable',
      `mongod could not start in ${JSON.stringify(folders.root)} (${messageOf(error)}). ` +
        'Set VARGATE_DATA_DIR to a writable folder on a local disk with free space.',
      { cause: error },
    );
  }
}

/** Resolves when the new supervisor listens, or has given way to another. It starts up while the binary is still being examined. */
function startSupervisor(binary: Promise<string>, folders: Folders): Promise<void> {
  return new Promise((resolve, reject) => {
    const child = spawn(process.execPath, [...scriptArguments('supervisor/supervisor-main'), folders.root], {
      // Outside the terminal's process group, Ctrl-C does not reach it.
      detached: true,
      // A debugger or heap size meant for this process does not suit that one, and reading certificates doubles its start.
      env: { ...process.env, NODE_OPTIONS: '', NODE_EXTRA_CA_CERTS: undefined },
    });
    // If it has exited already, 'close' tells why.
    child.stdin.on('error', () => {});
    binary.then(
      (path) => child.stdin.end(path),
      (error: unknown) => {
        child.stdin.end();
        reject(error);
      },
    );
    let complaint = '';
    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      complaint += text;
    });
    child.stdout.once('data', () => {
      child.stdout.destroy();
      child.stderr.destroy();
      child.unref();
      resolve();
    });
    child.on('error', reject);
    child.on('close', (code, signal) => {
      if (code === 0) resolve();
      else reject(new Error(oneLine(complaint) || describeExit(code, signal)));
    });
  });
}

/** Resolves to undefined if the supervisor exits without an answer. */
function join(socket: Socket, log: (line: string) => void): Promise<Hold | undefined> {
  const closed = new Promise<void>((resolve) => socket.once('close', () => resolve()));
  const release = (): Promise<void> => {
    socket.ref().end();
    return closed;
  };
  return new Promise((resolve, reject) => {
    const lines = createInterface({ input: socket });
    // Every error is followed by 'close'.
    for (const emitter of [socket, lines]) emitter.on('error', () => {});
    lines.on('line', (line) => {
      const message: Message = JSON.parse(line);
      if (message.kind === 'ready') {
        socket.unref();
        resolve({ closed, release });
      } else if (message.kind === 'failed') {
        socket.destroy();
        reject(new UserError('store_unavailable', message.text));
      } else {
        log(message.text);
      }
    });
    void closed.then(() => resolve(undefined));
    socket.write('hold\n');
  });
}
