import { acquireMongod } from '../mongod/managed.ts';
import { readSettings, type Settings } from '../server/settings.ts';
import { Store } from '../store/store.ts';
import { say } from './terminal.ts';

type Command<Result> = (store: Store, settings: Settings, mongoUri: string) => Promise<Result>;

async function run<Result>(command: Command<Result>, hasTimeLimit: boolean): Promise<Result> {
  const settings = readSettings(process.env);
  const mongod = settings.MONGODB_URI
    ? { uri: settings.MONGODB_URI, release: async (): Promise<void> => undefined }
    : await acquireMongod({ dataDir: settings.VARGATE_DATA_DIR, mongodPath: settings.MONGOD_PATH, log: say });
  try {
    const timeLimitMs = hasTimeLimit ? settings.VARGATE_QUERY_TIMEOUT * 1_000 : undefined;
    const store = await Store.open(mongod.uri, { timeLimitMs });
    try {
      return await command(store, settings, mongod.uri);
    } finally {
      await store.close();
    }
  } finally {
    await mongod.release();
  }
}

/** Runs a command against the store at MONGODB_URI, or else against the managed mongod. */
export function withStore<Result>(command: Command<Result>): Promise<Result> {
  return run(command, true);
}

/** The same without a time limit: a query may pass over the whole store, and an import must outlast a stalled disk. */
export function withStoreForMaintenance<Result>(command: Command<Result>): Promise<Result> {
  return run(command, false);
}
