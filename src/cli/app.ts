import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import { networkInterfaces } from 'node:os';
import { join } from 'node:path';
import open from 'open';
import sirv from 'sirv';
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

/** Serves the built app. It is only files: the engine runs in each visitor's browser. */
export async function serveApp(folder: string, options: AppOptions): Promise<void> {
  if (!existsSync(join(folder, 'index.html'))) {
    throw new Failure(`the app is not built (no index.html in ${folder}); run npm run build`, EXIT.failed);
  }
  const files = sirv(folder, {
    etag: true,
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
    if (request.url !== '/addresses.json') return files(request, response);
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
