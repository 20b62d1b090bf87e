// This file loads little, so that mongod can start while a command's own code is loading.

import { resolve } from 'node:path';
import { givenSettings } from '../environment.ts';
import { holdsDatabase } from '../mongod/folders.ts';
import { type AcquireOptions, acquireMongod, type ManagedMongod } from '../mongod/managed.ts';

type Place = { readonly VARGATE_DATA_DIR: string; readonly MONGOD_PATH?: string | undefined };
type Log = (line: string) => void;

/** A mongod that was asked for before anyone could listen to it. */
let early: { readonly mongod: Promise<ManagedMongod>; readonly listen: (log: Log) => void } | undefined;

const optionsOf = ({ VARGATE_DATA_DIR, MONGOD_PATH }: Place): Omit<AcquireOptions, 'log'> => ({
  dataDir: resolve(VARGATE_DATA_DIR),
  mongodPath: MONGOD_PATH,
});

/** Starts the managed mongod of these settings, or shares the one that runs. */
export function managedMongod(settings: Place, log: Log): Promise<ManagedMongod> {
  const started = early;
  early = undefined;
  started?.listen(log);
  return started?.mongod ?? acquireMongod({ ...optionsOf(settings), log });
}

/** These read a store, and are often so short that mongod's start is much of their time. */
const QUICK_COMMANDS = ['annotate', 'export'];

const isQuick = (args: readonly string[]): boolean =>
  QUICK_COMMANDS.includes(args[0] ?? '') && !args.some((arg) => arg === '-h' || arg === '--help');

/** For a quick command, starts an existing store's mongod first, so that the program loads while it starts. */
export async function withHeadStart(args: readonly string[], program: () => Promise<unknown>): Promise<unknown> {
  const settings = givenSettings(process.env);
  if (!isQuick(args) || settings.MONGODB_URI || !holdsDatabase(settings.VARGATE_DATA_DIR)) return program();
  const unheard: string[] = [];
  let goOn = (): void => undefined;
  const mayGoOn = new Promise<void>((go) => {
    goOn = go;
  });
  let tell: Log = (line) => {
    unheard.push(line);
    goOn();
  };
  const mongod = acquireMongod({ ...optionsOf(settings), log: (line) => tell(line), onAsked: goOn });
  // A failure is reported by whoever asks for it.
  const settled = mongod.catch(() => undefined);
  early = {
    mongod,
    listen: (log) => {
      tell = log;
      for (const line of unheard) log(line);
    },
  };
  try {
    await Promise.race([mayGoOn, settled]);
    return await program();
  } finally {
    await (await settled)?.release();
  }
}
