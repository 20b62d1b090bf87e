import { acquireMongod } from '../mongod/managed.ts';
import { readSettings, type Settings } from '../server/settings.ts';
import { Store } from '../store/store.ts';
import { say } from './terminal.ts';

/** Runs a command against the store at MONGODB_URI, or else against the managed mongod. */
export async function withStore<Result>(
  command: (store: Store, settings: Settings, mongoUri: string) => Promise<Result>,
): Promise<Result> {
  const settings = readSettings(process.env);
  const mongod = settings.MONGODB_URI
    ? { uri: settings.MONGODB_URI, release: async (): Promise<void> => undefined }
    : await acquireMongod({ dataDir: settings.VARGATE_DATA_DIR, mongodPath: settings.MONGOD_PATH, log: say });
  try {
    const store = await Store.open(mongod.uri);
    try {
      return await command(store, settings, mongod.uri);
    } finally {
      await store.close();
    }
  } finally {
    await mongod.release();
  }
}
