import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { chromium } from '@playwright/test';
import { type Rolldown, build } from 'vite';
import { findChromium } from '../e2e/chromium';
import { TestServer } from '../src/engine/testing';
import { rounded } from './support';

const KEYS = 1_000_000;
const POPULATE = `DEBUG POPULATE ${KEYS}`;

function liveBytes(): number {
  setFlagsFromString('--expose-gc');
  (runInNewContext('gc') as () => void)();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

/** The engine alone, in a blank page. A pointer takes four bytes there, and eight in Node. */
async function growthInChromium(): Promise<number> {
  const [bundle] = (await build({
    configFile: false,
    logLevel: 'error',
    build: { write: false, lib: { entry: 'src/engine/testing.ts', name: 'engine', formats: ['iife'] } },
  })) as Rolldown.RolldownOutput[];
  const browser = await chromium.launch({ executablePath: findChromium() });
  try {
    const page = await browser.newPage();
    const tools = await page.context().newCDPSession(page);
    const after = async (script: string): Promise<number> => {
      await page.evaluate(`void (${script})`);
      await tools.send('HeapProfiler.collectGarbage');
      const { usedSize, backingStorageSize } = await tools.send('Runtime.getHeapUsage');
      return usedSize + backingStorageSize;
    };
    await page.addScriptTag({ content: bundle!.output[0].code });
    const before = await after('globalThis.test = new engine.TestServer()');
    return (await after(`test.run('${POPULATE}')`)) - before;
  } finally {
    await browser.close();
  }
}

export async function heapPerKey(): Promise<void> {
  const test = new TestServer();
  const before = liveBytes();
  test.run(POPULATE);
  const inNode = liveBytes() - before;
  const { machine, startupMemory } = test.server;
  console.table([
    {
      keys: KEYS,
      'bytes a key in Node': rounded(inNode / KEYS),
      'in Chromium': rounded((await growthInChromium()) / KEYS),
      "Redis's own count": rounded((machine.heap.used - startupMemory) / KEYS),
    },
  ]);
}
