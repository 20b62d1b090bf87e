import { open } from 'node:fs/promises';
import { type Socket, SocketAddress } from 'node:net';
import { endianness } from 'node:os';

/** Linux lists each TCP socket in one of these, with both of its ends and its owner. See proc_net(5). */
const TABLES = ['/proc/net/tcp', '/proc/net/tcp6'];
/** A table is read in pieces, and can skip a row while other sockets close. */
const READINGS = 3;

type Ends = Pick<Socket, 'localAddress' | 'localPort' | 'remoteAddress' | 'remotePort'>;

/** Each end of a connection may spell an IPv4 address as an IPv6 one. */
const unmapped = (address = ''): string => address.replace(/^::ffff:(?=\d+\.)/, '');

export const isLoopbackAddress = (address: string | undefined): boolean => /^(?:127\.|::1$)/.test(unmapped(address));

/** A table gives an address as 32-bit words in the machine's byte order. */
function addressOf(hex: string): string {
  const bytes = Buffer.from(hex, 'hex');
  if (endianness() === 'LE') bytes.swap32();
  if (bytes.length === 4) return bytes.join('.');
  const address = bytes.toString('hex').replace(/.{4}(?!$)/g, '$&:');
  return unmapped(new SocketAddress({ address, family: 'ipv6' }).address);
}

function isEnd(cell: string, address: string | undefined, port: number | undefined): boolean {
  const [hexAddress = '', hexPort = ''] = cell.split(':');
  return Number.parseInt(hexPort, 16) === port && addressOf(hexAddress) === unmapped(address);
}

/** The user id of the socket at the client's end of a connection, if the tables list it. */
export function clientUserIn(tables: string, ends: Ends): number | undefined {
  const port = `:${ends.remotePort?.toString(16).toUpperCase().padStart(4, '0')} `;
  for (let at = tables.indexOf(port); at >= 0; at = tables.indexOf(port, at + 1)) {
    const end = tables.indexOf('\n', at);
    // A row that is cut short could show a part of its user's id.
    if (end < 0) break;
    const row = tables.slice(tables.lastIndexOf('\n', at) + 1, end);
    const [, local = '', remote = '', , , , , uid, , inode] = row.trim().split(/\s+/);
    // A socket that its process has closed has no inode, and is listed as root's.
    if (inode === '0' || !isEnd(local, ends.remoteAddress, ends.remotePort)) continue;
    if (isEnd(remote, ends.localAddress, ends.localPort)) return Number(uid);
  }
  return undefined;
}

/** A read of a table gives a page at most, but one call goes on through a list of buffers that are smaller. */
const [BYTES_PER_BUFFER, BUFFERS_PER_CALL] = [2_048, 128];

/** Reads until it has these clients. Each call waits for a turn of the event loop, which is long in a busy server. */
async function readTable(path: string, clients: readonly Ends[]): Promise<string> {
  const file = await open(path).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'ENOENT' && error.code !== 'EACCES') throw error;
  });
  if (!file) return '';
  const bytes = Buffer.allocUnsafe(BYTES_PER_BUFFER * BUFFERS_PER_CALL);
  const buffers = Array.from({ length: BUFFERS_PER_CALL }, (_, at) =>
    bytes.subarray(at * BYTES_PER_BUFFER, (at + 1) * BYTES_PER_BUFFER),
  );
  let table = '';
  try {
    for (let sought = clients; sought.length > 0; ) {
      const { bytesRead } = await file.readv(buffers);
      if (bytesRead === 0) break;
      const firstNew = table.lastIndexOf('\n') + 1;
      table += bytes.toString('latin1', 0, bytesRead);
      sought = sought.filter((ends) => clientUserIn(table.slice(firstNew), ends) === undefined);
    }
    return table;
  } finally {
    file.close().catch(() => undefined);
  }
}

/** A reading costs the kernel some 5 ms, so all who ask during one share the next. */
function sharedReader(path: string): (client: Ends) => Promise<string> {
  const clients: Ends[] = [];
  let latest: Promise<unknown> = Promise.resolve();
  let next: Promise<string> | undefined;
  return (client) => {
    clients.push(client);
    next ??= latest.then(() => {
      next = undefined;
      return readTable(path, clients.splice(0));
    });
    latest = next.catch(() => undefined);
    return next;
  };
}

const READERS = TABLES.map(sharedReader);

/** Whether the client is this process's user or root. Where the system cannot tell, any client on loopback is. */
export async function isOwnersSocket(socket: Ends): Promise<boolean> {
  const isLoopback = isLoopbackAddress(socket.remoteAddress);
  if (!isLoopback && socket.remoteAddress !== socket.localAddress) return false;
  for (let reading = 0; reading < READINGS; reading++) {
    let listsAny = false;
    for (const read of READERS) {
      const table = await read(socket);
      const user = clientUserIn(table, socket);
      if (user !== undefined) return user === 0 || user === process.geteuid?.();
      listsAny ||= /^\s*\d+:/m.test(table);
    }
    // A system that can tell lists at least the server's own sockets.
    if (!listsAny) return isLoopback;
  }
  return false;
}
