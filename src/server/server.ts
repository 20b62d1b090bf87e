import { once } from 'node:events';
import { createServer } from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import { UserError } from '../variant/errors.ts';
import { createApp, type Dependencies } from './app.ts';

export interface RunningServer {
  readonly url: string;
  /** Lets the requests under way finish. */
  close(): Promise<void>;
}

const LISTEN_FAILURES: Record<string, string> = {
  EADDRINUSE: 'the port is taken; choose another with --port',
  EACCES: 'you may not use that port; choose another with --port',
  EADDRNOTAVAIL: "that is not one of this machine's addresses; check --host",
};
const DRAIN_MS = 10_000;

export async function startServer(dependencies: Dependencies, host: string, port: number): Promise<RunningServer> {
  const server = createServer(createApp(dependencies));
  await once(server.listen(port, host), 'listening').catch((error: NodeJS.ErrnoException) => {
    throw new UserError(
      'refused',
      `cannot listen on ${host}:${port}: ${LISTEN_FAILURES[error.code ?? ''] ?? error.message}`,
    );
  });
  return {
    url: `http://${isIPv6(host) ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`,
    close: async () => {
      const deadline = setTimeout(() => server.closeAllConnections(), DRAIN_MS);
      const reaper = setInterval(() => server.closeIdleConnections(), 50);
      await once(server.close(), 'close');
      clearTimeout(deadline);
      clearInterval(reaper);
    },
  };
}
