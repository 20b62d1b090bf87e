import { resolve } from 'node:path';
import proxyAddress from 'proxy-addr';
import * as z from 'zod';
import { givenSettings } from './environment.ts';
import { UserError } from './errors.ts';
import { COHORT_NAMES } from './fields/cohort-name.ts';

const LOG_LEVELS = ['debug', 'info', 'warn', 'error', 'silent'] as const;

/** A comma-separated list. One without members is refused, since it would pass for a guard and be none. */
function listOf(isMember: (text: string) => boolean, message: string): z.ZodType<string[], string> {
  return z
    .string()
    .transform((text) => text.split(',').flatMap((member) => member.trim() || []))
    .refine((members) => members.length > 0 && members.every(isMember), message);
}

function wholeNumber(unit: string): z.ZodType<number, string> {
  return z
    .string()
    .regex(/^\s*\d{1,9}\s*$/, `must be a whole number of ${unit}`)
    .transform(Number);
}

export const LONGEST_REQUEST_SECONDS = 900;

const TIMEOUT = wholeNumber('seconds').refine(
  (seconds) => seconds >= 1 && seconds <= LONGEST_REQUEST_SECONDS,
  `must be from 1 to ${LONGEST_REQUEST_SECONDS}`,
);

const BASE_URL = z
  .url({ protocol: /^https?$/, error: 'must be an http or https URL' })
  .regex(/^[^?#]*$/, 'must have no query or fragment')
  .transform((url) => (URL.canParse(url) ? new URL(url).href.replace(/\/+$/, '') : url));

function isOrigin(text: string): boolean {
  return /^https?:\/\/[^/?#@*]+\/?$/i.test(text) && URL.canParse(text);
}

function isAddressRange(text: string): boolean {
  try {
    proxyAddress.compile(text);
    // A bare number would be read as an address, where other servers take it for a count of proxies.
    return !/^\d+$/.test(text);
  } catch {
    return false;
  }
}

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
  VARGATE_PUBLIC_URL: BASE_URL.optional(),
  VARGATE_MIRROR: BASE_URL.optional(),
  VARGATE_COHORT_NAME: z.enum(COHORT_NAMES, `must be ${COHORT_NAMES.join(' or ')}`).default('cohort'),
  VARGATE_API_KEYS: listOf(
    (key) => /^[!-~]+$/.test(key),
    'must be keys of printable ASCII without blanks, separated by commas',
  ).optional(),
  VARGATE_RATE_LIMIT: wholeNumber('requests a minute').optional(),
  VARGATE_CORS_ORIGINS: listOf(isOrigin, 'must be origins such as https://lab.example.org, separated by commas')
    .transform((origins) => origins.map((origin) => new URL(origin).origin))
    .optional(),
  VARGATE_TRUSTED_PROXIES: listOf(
    isAddressRange,
    'must be addresses, ranges such as 10.0.0.0/8, or loopback, separated by commas',
  ).optional(),
  VARGATE_CLIENT_TIMEOUT: TIMEOUT.default(60),
  VARGATE_QUERY_TIMEOUT: TIMEOUT.default(20),
  VARGATE_LOG_LEVEL: z.enum(LOG_LEVELS, `must be one of ${LOG_LEVELS.join(', ')}`).default('info'),
});

/** Named as in the environment. */
export type Settings = z.infer<typeof ENVIRONMENT>;

/** A refusal never repeats the value, which may hold a password. */
export function readSettings(env: NodeJS.ProcessEnv): Settings {
  const parsed = ENVIRONMENT.safeParse(givenSettings(env));
  if (parsed.success) return parsed.data;
  throw new UserError(
    'refused',
    parsed.error.issues.map(({ path, message }) => `${String(path[0])} ${message}`).join('; '),
  );
}
