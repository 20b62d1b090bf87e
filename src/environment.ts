// What is needed of the settings before the library that checks them has loaded.

import { homedir } from 'node:os';
import { join } from 'node:path';

function defaultDataFolder(env: NodeJS.ProcessEnv): string {
  if (env.XDG_DATA_HOME) return join(env.XDG_DATA_HOME, 'vargate');
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Application Support', 'vargate');
  return join(env.LOCALAPPDATA ?? join(homedir(), '.local', 'share'), 'vargate');
}

/** The variables that are set, and the data folder. An empty variable counts as unset. */
export function givenSettings(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv & { VARGATE_DATA_DIR: string } {
  const given = Object.fromEntries(Object.entries(env).filter(([, value]) => value?.trim()));
  return { VARGATE_DATA_DIR: defaultDataFolder(env), ...given };
}
