import { join } from 'node:path';
import { messageOf, UserError } from '../errors.ts';
import { retryDelay } from './back-off.ts';
import { MONGOD_SOCKET, prepareFolders, shortPathTo } from './folders.ts';
import { type Hold, type HoldOptions, takeHold } from './hold.ts';
import { locateMongod } from './install/locate.ts';

export interface AcquireOptions extends Pick<HoldOptions, 'onAsked'> {
  dataDir: string;
  mongodPath?: string | undefined;
  log: (line: string) => void;
}

export interface ManagedMongod {
  /** Names no database, and stays the same when mongod is restarted. */
  uri: string;
  /** If no other process uses mongod, resolves once it has stopped. Further calls do nothing more. */
  release(): Promise<void>;
}

const LINK_REFRESH_MS = 60_000;

/** Starts the mongod of `dataDir`, or shares the running one. The handle does not keep this process alive. */
export async function acquireMongod({ dataDir, mongodPath, log, onAsked }: AcquireOptions): Promise<ManagedMongod> {
  if (process.platform === 'win32') {
    throw new UserError(
      'store_unavailable',
      'The managed mongod needs Linux or macOS. Set MONGODB_URI to a running MongoDB server, or use WSL.',
    );
  }
  const folders = prepareFolders(dataDir);
  const uri = `mongodb://${encodeURIComponent(join(shortPathTo(folders.run), MONGOD_SOCKET))}/`;
  // A wrong setting is reported even when a running mongod makes it unnecessary.
  const chosen = mongodPath ? locateMongod({ mongodPath, log }) : undefined;
  let binary: string | undefined;
  const findBinary = async (): Promise<string> => {
    binary ??= await (chosen ?? locateMongod({ log }));
    return binary;
  };
  const options = { folders, findBinary, log };
  const holding = takeHold({ ...options, onAsked });
  const [found, held] = await Promise.allSettled([chosen, holding]);
  if (found.status === 'rejected') {
    if (held.status === 'fulfilled') await held.value.release();
    throw found.reason;
  }
  return { uri, release: keepHolding(await holding, options) };
}

/** Takes a new hold whenever the supervisor is lost, until the returned function is called. */
function keepHolding(first: Hold, options: HoldOptions): () => Promise<void> {
  let current: Promise<Hold | undefined> = Promise.resolve(first);
  let released: Promise<void> | undefined;
  let retry: NodeJS.Timeout | undefined;

  function watch(hold: Hold): Hold {
    void hold.closed.then(() => {
      if (released) return;
      options.log("mongod's supervisor was ended; starting another.");
      retake(0);
    });
    return hold;
  }

  function retake(failures: number): void {
    retry = setTimeout(() => {
      current = takeHold(options).then(watch, (error: unknown) => {
        options.log(messageOf(error));
        if (!released) retake(failures + 1);
        return undefined;
      });
    }, retryDelay(failures)).unref();
  }

  // A server can run for longer than files last in a temporary folder.
  const linkRefresh = setInterval(() => {
    try {
      shortPathTo(options.folders.run);
    } catch (error) {
      options.log(messageOf(error));
    }
  }, LINK_REFRESH_MS).unref();

  watch(first);
  return () => {
    clearTimeout(retry);
    clearInterval(linkRefresh);
    released ??= current.then((hold) => hold?.release());
    return released;
  };
}
