import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { annotate, indexFile, loadRdb, rdbChunks } from '../src/engine/persistence/formats';
import { TestServer } from '../src/engine/testing';
import { rounded } from './support';

const MB = 1_000_000;
/** With its key and their lengths, a value of this size takes about 200 bytes of a file. */
const VALUE_BYTES = 186;

function liveBytes(): number {
  setFlagsFromString('--expose-gc');
  (runInNewContext('gc') as () => void)();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

function timed<T>(work: () => T): [result: T, ms: number] {
  const start = performance.now();
  return [work(), performance.now() - start];
}

function drain<T>(work: Generator<unknown, T, void>): T {
  for (let step = work.next(); ; step = work.next()) if (step.done) return step.value;
}

function dumpOf(megabytes: number): [file: Buffer, ms: number] {
  const source = new TestServer({ settings: { rdbcompression: 'no' } });
  source.run(`DEBUG POPULATE ${(megabytes * MB) / 200} key ${VALUE_BYTES}`);
  return timed(() =>
    Buffer.from(Array.from(rdbChunks(source.server), ({ data }) => data).join(''), 'latin1'),
  );
}

function measure(megabytes: number): Record<string, number> {
  const [file, saveMs] = dumpOf(megabytes);
  const { server } = new TestServer();
  const before = liveBytes();
  const [{ keys }, loadMs] = timed(() => drain(loadRdb(server, file, { expired: 'drop' })));
  const held = liveBytes() - before;
  const [index, indexMs] = timed(() => drain(indexFile(file, 'rdb')));
  const [, windowMs] = timed(() => annotate(file, index, file.length >> 1, (file.length >> 1) + 1024));
  return {
    'file MB': rounded(file.length / MB),
    keys,
    'save ms': rounded(saveMs),
    'load ms': rounded(loadMs),
    'JavaScript MB': rounded(held / MB),
    "Redis's MB": rounded(server.machine.heap.used / MB),
    'index ms': rounded(indexMs),
    'window ms': rounded(windowMs, 1),
  };
}

export function loadDump(): void {
  console.table([25, 100].map(measure));
}
