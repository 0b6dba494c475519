import { existsSync } from 'node:fs';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { networkInterfaces } from 'node:os';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import open from 'open';
import sirv, { type RequestHandler } from 'sirv';
import { EXIT, Failure } from './failure';
import { listen, LOOPBACK } from './listen';
import type { AppOptions } from './options';
import { CONTENT_SECURITY_POLICY } from './policy';

function networkAddresses(port: number): string[] {
  return Object.values(networkInterfaces())
    .flatMap((entries) => entries ?? [])
    .filter(({ family, internal }) => family === 'IPv4' && !internal)
    .map(({ address }) => `http://${address}:${port}/`);
}

/** Whatever goes wrong with a request ends that request alone. */
function answer(files: RequestHandler, request: IncomingMessage, response: ServerResponse): void {
  // HTTP lets a server ignore ranges. The app asks for none, and sirv does not check them.
  delete request.headers.range;
  response.on('pipe', (file: Readable) => {
    file.on('error', () => response.destroy());
    response.on('close', () => file.destroy());
  });
  try {
    files(request, response);
  } catch {
    response.destroy();
  }
}

/** Serves the built app. It is only files: the engine runs in each visitor's browser. */
export async function serveApp(folder: string, options: AppOptions): Promise<void> {
  if (!existsSync(join(folder, 'index.html'))) {
    throw new Failure(`the app is not built (no index.html in ${folder}); run npm run build`, EXIT.failed);
  }
  const files = sirv(folder, {
    etag: true,
    // It looks at the folder for each request, since a rebuild replaces the files.
    dev: true,
    // Assets are named by their content. The page that names them must be checked on every visit.
    setHeaders: (response, path) => {
      response.setHeader(
        'Cache-Control',
        path.startsWith('/assets/') ? 'max-age=31536000, immutable' : 'no-cache',
      );
      response.setHeader('Content-Security-Policy', CONTENT_SECURITY_POLICY);
    },
  });
  const addresses = (): string[] => (options.host ? networkAddresses(port) : []);
  const server = createServer((request, response) => {
    if (request.url !== '/addresses.json') return answer(files, request, response);
    // The share dialog offers these in place of a loopback address.
    response.writeHead(200, { 'Content-Type': 'application/json', 'Cache-Control': 'no-store' });
    response.end(JSON.stringify(addresses()));
  });
  const port = await listen(server, options.port, options.host ? '0.0.0.0' : LOOPBACK);

  const url = `http://${LOOPBACK}:${port}/`;
  console.log(`Redscope is at ${url}`);
  for (const address of addresses()) console.log(`On your network: ${address}`);
  if (!options.open) return;
  const noBrowser = (): void => console.log('No browser could be started. Open that address in one.');
  await open(url).then((browser) => browser.on('error', noBrowser), noBrowser);
}
