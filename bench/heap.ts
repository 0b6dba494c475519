import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { TestServer } from '../src/engine/testing';
import { rounded } from './support';

const KEYS = 1_000_000;

function liveBytes(): number {
  setFlagsFromString('--expose-gc');
  (runInNewContext('gc') as () => void)();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

export function heapPerKey(): void {
  const test = new TestServer();
  const before = liveBytes();
  test.run(`DEBUG POPULATE ${KEYS}`);
  const javaScript = (liveBytes() - before) / KEYS;
  const { machine, startupMemory } = test.server;
  console.table([
    {
      keys: KEYS,
      'JavaScript bytes a key': rounded(javaScript),
      "Redis's bytes a key": rounded((machine.heap.used - startupMemory) / KEYS),
    },
  ]);
}
