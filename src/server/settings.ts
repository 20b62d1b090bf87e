import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { z } from 'zod';
import { COHORT_NAMES } from '../variant/cohort-name.ts';
import { UserError } from '../variant/errors.ts';

function defaultDataFolder(env: NodeJS.ProcessEnv): string {
  if (env.XDG_DATA_HOME) return join(env.XDG_DATA_HOME, 'vargate');
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Application Support', 'vargate');
  return join(env.LOCALAPPDATA ?? join(homedir(), '.local', 'share'), 'vargate');
}

const LOG_LEVELS = ['debug', 'info', 'warn', 'error', 'silent'] as const;

const ENVIRONMENT = z.object({
  MONGODB_URI: z
    .string()
    .regex(/^mongodb(?:\+srv)?:\/\//, 'must start with mongodb:// or mongodb+srv://')
    .optional(),
  MONGOD_PATH: z.string().optional(),
  VARGATE_DATA_DIR: z.string().transform((path) => resolve(path)),
  SMTP_URL: z.url({ protocol: /^smtps?$/, error: 'must be a URL such as smtp://user:password@host:587' }).optional(),
  VARGATE_MAIL_FROM: z
    .string()
    .regex(/^[^\r\n]+@[^\r\n]+$/, 'must be a mail address')
    .default('vargate@localhost'),
  VARGATE_PUBLIC_URL: z
    .url({ protocol: /^https?$/, error: 'must be an http or https URL' })
    .regex(/^[^?#]*$/, 'must have no query or fragment')
    .transform((url) => (URL.canParse(url) ? new URL(url).href.replace(/\/+$/, '') : url))
    .optional(),
  VARGATE_COHORT_NAME: z.enum(COHORT_NAMES, `must be ${COHORT_NAMES.join(' or ')}`).default('cohort'),
  VARGATE_LOG_LEVEL: z.enum(LOG_LEVELS, `must be one of ${LOG_LEVELS.join(', ')}`).default('info'),
});

/** Named as in the environment. */
export type Settings = z.infer<typeof ENVIRONMENT>;

/** An empty variable counts as unset. A refusal never repeats the value, which may hold a password. */
export function readSettings(env: NodeJS.ProcessEnv): Settings {
  const given = Object.fromEntries(Object.entries(env).filter(([, value]) => value?.trim()));
  const parsed = ENVIRONMENT.safeParse({ VARGATE_DATA_DIR: defaultDataFolder(env), ...given });
  if (parsed.success) return parsed.data;
  throw new UserError(
    'refused',
    parsed.error.issues.map(({ path, message }) => `${String(path[0])} ${message}`).join('; '),
  );
}
