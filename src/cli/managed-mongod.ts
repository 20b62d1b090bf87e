// This file loads little, so that mongod can start while a command's own code is loading.

import { holdsDatabase } from '../mongod/folders.ts';
import { type AcquireOptions, acquireMongod, type ManagedMongod } from '../mongod/managed.ts';
import { readSettings, type Settings } from '../settings.ts';

type Log = (line: string) => void;

/** A mongod that was asked for before anyone could listen to it. */
let early: { readonly mongod: Promise<ManagedMongod>; readonly listen: (log: Log) => void } | undefined;

const optionsOf = ({ VARGATE_DATA_DIR, MONGOD_PATH }: Settings): Omit<AcquireOptions, 'log'> => ({
  dataDir: VARGATE_DATA_DIR,
  mongodPath: MONGOD_PATH,
});

/** Starts the managed mongod of these settings, or shares the one that runs. */
export function managedMongod(settings: Settings, log: Log): Promise<ManagedMongod> {
  const started = early;
  early = undefined;
  started?.listen(log);
  return started?.mongod ?? acquireMongod({ ...optionsOf(settings), log });
}

/** Starts an existing store's mongod first, so that the command's code loads while it starts. */
export async function withHeadStart(command: () => Promise<void>): Promise<void> {
  const settings = readSettings(process.env);
  if (settings.MONGODB_URI || !holdsDatabase(settings.VARGATE_DATA_DIR)) return command();
  const unheard: string[] = [];
  let goOn = (): void => undefined;
  const mayGoOn = new Promise<void>((resolve) => {
    goOn = resolve;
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
    await command();
  } finally {
    await (await settled)?.release();
  }
}
