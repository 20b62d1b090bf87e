import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Socket } from 'node:net';
import { sharedLoader } from '../concurrency/shared-loader.ts';
import { quote, UserError } from '../errors.ts';
import type { Dependencies } from './dependencies.ts';
import { holdsOwnSource } from './own-sources.ts';
import { isOwnersSocket } from './socket-owner.ts';

const LOOPBACK_HOST = /^(?:127(?:\.\d{1,3}){3}|(?:[\w-]+\.)*localhost\.?|\[::1\])(?::\d+)?$/i;
const EXPOSED_HEADERS =
  'content-disposition, etag, location, retry-after, x-request-id, x-vargate-data, x-vargate-notice, x-vargate-stored';
const PREFLIGHT_HEADERS = {
  'access-control-allow-methods': 'GET, HEAD, POST',
  'access-control-allow-headers': 'authorization, content-type, if-none-match, x-request-id',
  'access-control-max-age': '600',
};

/** Why a request gets 401. */
export interface Denial {
  /** For WWW-Authenticate. It tells the page whether a key would help. */
  readonly scheme: string;
  readonly reason: string;
}

const KEY_NEEDED: Denial = {
  scheme: 'Bearer',
  reason: 'send a valid API key, in the header Authorization: Bearer KEY',
};
const OWNER_ONLY: Denial = {
  scheme: 'Unix-User',
  reason:
    "this store holds a lab's own data, so the server answers only the Unix user who runs it, on its own machine. To let others in, that user can set VARGATE_API_KEYS, or start it with: vargate serve --open",
};

/** Digests are all of one length, so comparing them tells nothing of a key's. */
const digestOf = (key: string): Buffer => createHash('sha256').update(key).digest();

/** Who may ask: which hosts, which web pages, and which users or keys. */
export class Access {
  /** The request headers that every answer depends on. */
  readonly vary: string;
  readonly #isLoopback: boolean;
  readonly #publicUrl: URL | undefined;
  readonly #origins: ReadonlySet<string>;
  readonly #keys: readonly Buffer[] | undefined;
  readonly #holdsOwnSource: () => Promise<boolean>;
  readonly #isOpen: boolean;
  readonly #connections = new WeakMap<Socket, { asking?: Promise<boolean>; isOwners?: boolean }>();
  /** What the store said last. It decides only which question is asked first. */
  #heldOwnSource = false;

  constructor({ store, settings, isOpen = false }: Dependencies, isLoopback: boolean) {
    const { VARGATE_PUBLIC_URL, VARGATE_CORS_ORIGINS, VARGATE_API_KEYS } = settings;
    const loader = sharedLoader(async (askers: readonly true[]) => {
      this.#heldOwnSource = await holdsOwnSource(store);
      return Array(askers.length).fill(this.#heldOwnSource);
    });
    this.#holdsOwnSource = () => loader.load(true);
    this.#isOpen = isOpen;
    this.vary = VARGATE_CORS_ORIGINS ? 'Accept-Encoding, Origin' : 'Accept-Encoding';
    this.#isLoopback = isLoopback;
    this.#publicUrl = VARGATE_PUBLIC_URL ? new URL(VARGATE_PUBLIC_URL) : undefined;
    this.#origins = new Set(VARGATE_CORS_ORIGINS);
    this.#keys = VARGATE_API_KEYS?.map(digestOf);
  }

  /** Any web page can make a browser call loopback, and by rebinding its own name can even read the answer. */
  refuseForeign({ headers }: IncomingMessage): void {
    if (!this.#isLoopback) return;
    const { host, origin } = headers;
    if (host !== undefined && !LOOPBACK_HOST.test(host) && !this.#isPublicHost(host))
      throw new UserError(
        'forbidden',
        `the host ${quote(host)} is not this server's; set VARGATE_PUBLIC_URL to use it`,
      );
    if (origin === undefined) {
      // An embedded address sends no Origin, and whether it loads would tell a page that a variant is here.
      if (headers['sec-fetch-site'] === 'cross-site' && headers['sec-fetch-dest'] !== 'document')
        throw new UserError('forbidden', 'other sites may not embed this server');
    } else if (origin !== `http://${host}` && origin !== this.#publicUrl?.origin && !this.#origins.has(origin))
      throw new UserError('forbidden', `the origin ${quote(origin)} is not listed in VARGATE_CORS_ORIGINS`);
  }

  /** Lets a listed origin read the answer. True when the request was its preflight, and has been answered. */
  answerCors({ headers, method }: IncomingMessage, response: ServerResponse): boolean {
    if (headers.origin === undefined || !this.#origins.has(headers.origin)) return false;
    response.setHeader('access-control-allow-origin', headers.origin);
    response.setHeader('access-control-expose-headers', EXPOSED_HEADERS);
    if (method !== 'OPTIONS') return false;
    response.writeHead(204, PREFLIGHT_HEADERS).end();
    return true;
  }

  /** Keys decide where there are any. Without them, a lab's own data is for the server's user alone. */
  async denialOf({ headers, socket }: IncomingMessage, needsStore: boolean): Promise<Denial | undefined> {
    if (!this.#keys) return this.#isOpen || (await this.#mayRead(socket, needsStore)) ? undefined : OWNER_ONLY;
    const given = digestOf(/^bearer +(\S+)$/i.exec(headers.authorization ?? '')?.[1] ?? '');
    return this.#keys.filter((key) => timingSafeEqual(key, given)).length > 0 ? undefined : KEY_NEEDED;
  }

  /**
   * Finding a socket's owner takes milliseconds, but holds for the whole connection. Asking the store is quicker, but holds
   * for one request. So requests go by the store until the owner is known, which is sought once a connection is used again.
   * A request starts with the owner if the store is likely to turn others away, or if it has an answer while that is down.
   */
  async #mayRead(socket: Socket, needsStore: boolean): Promise<boolean> {
    const known = this.#connections.get(socket);
    if (known?.isOwners) return true;
    const connection = known ?? {};
    this.#connections.set(socket, connection);
    const isOwners = (): Promise<boolean> =>
      (connection.asking ??= isOwnersSocket(socket).then((answer) => (connection.isOwners = answer)));
    // A failure is reported to the request that needs the answer.
    if (known) isOwners().catch(() => undefined);
    if (needsStore && !this.#heldOwnSource) return !(await this.#holdsOwnSource()) || isOwners();
    return (await isOwners()) || !(await this.#holdsOwnSource());
  }

  #isPublicHost(host: string): boolean {
    return host.replace(/:\d+$/, '').toLowerCase() === this.#publicUrl?.hostname;
  }
}
