import { once } from 'node:events';
import type { AddressInfo, Server } from 'node:net';
import { EXIT, Failure } from './failure';

export const LOOPBACK = '127.0.0.1';

/** Returns the port, which the system picks if 0 was asked for. */
export async function listen(server: Server, port: number, host = LOOPBACK): Promise<number> {
  try {
    await once(server.listen(port, host), 'listening');
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    const why =
      code === 'EADDRINUSE' ? `port ${port} is already in use` : `cannot listen on port ${port} (${message})`;
    throw new Failure(`${why}; choose another with --port`, EXIT.failed);
  }
  return (server.address() as AddressInfo).port;
}
