import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';

/** Node's arguments for the command line without a build. */
export const FROM_SOURCE = ['--import', 'tsx', 'src/cli/main.ts'];

/** Builds the command line in a folder away from node_modules, as it will be installed. Returns its path. */
export async function bundleInto(folder) {
  const { build } = await import('vite');
  await build({
    configFile: 'vite.cli.config.ts',
    logLevel: 'error',
    build: { outDir: join(folder, 'cli') },
  });
  await writeFile(join(folder, 'package.json'), '{ "type": "module" }');
  return join(folder, 'cli/main.js');
}

/** Runs Node with these arguments on a free port, and waits for the line that names it. */
export async function listening(...args) {
  const child = spawn(process.execPath, [...args, '--port', '0'], { stdio: ['ignore', 'pipe', 'ignore'] });
  const [line] = await once(child.stdout, 'data');
  return { port: Number(/127\.0\.0\.1:(\d+)/.exec(line)[1]), pid: child.pid, stop: () => void child.kill() };
}
