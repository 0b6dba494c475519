import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'vite';
import type { Session } from '../src/world/session';

let bundle: Promise<{ Session: typeof Session }> | undefined;

async function bundleWorld(): Promise<{ Session: typeof Session }> {
  const outDir = mkdtempSync(join(tmpdir(), 'redscope-bench-'));
  process.once('exit', () => rmSync(outDir, { recursive: true }));
  await build({
    configFile: 'vite.cli.config.ts',
    logLevel: 'error',
    build: {
      ssr: 'src/world/session.ts',
      outDir,
      rolldownOptions: { output: { entryFileNames: 'world.mjs' } },
    },
  });
  return (await import(pathToFileURL(join(outDir, 'world.mjs')).href)) as { Session: typeof Session };
}

/** A session of the world as it ships, in one bundle. Run from its source by `tsx`, it is a quarter slower. */
export async function newSession(): Promise<Session> {
  const world = await (bundle ??= bundleWorld());
  return new world.Session({ now: () => performance.now(), pause: () => Promise.resolve() });
}
