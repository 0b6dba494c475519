import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';

/** Serves a built folder on a free port of this machine. */
export async function serveBuilt(folder: string): Promise<{ url: string; stop: () => void }> {
  const server = spawn(process.execPath, ['--import', 'tsx', 'e2e/serve.ts', folder, '0'], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  process.on('exit', () => server.kill());
  const [greeting] = (await once(createInterface(server.stdout), 'line')) as [string];
  return { url: greeting.slice(greeting.indexOf('http')), stop: () => void server.kill() };
}
