import { zipf } from '../conformance/zipf';
import { bytes } from '../src/engine/data/bytes';
import { frameEviction } from '../src/engine/inspect/eviction-frame';
import { limitWithRoomFor } from '../src/engine/inspect/room';
import { TestServer } from '../src/engine/testing';
import { rounded } from './support';

const COMMANDS = 600_000;
const MICROS_APART = 1000;
const VALUE = bytes('x'.repeat(100));
const [GET, SET] = [bytes('GET'), bytes('SET')];

/** Ten virtual minutes of a cache with room for a tenth of its keys: a `GET`, and after a miss a `SET`. */
export function eviction(): void {
  const rows = ['allkeys-lru', 'allkeys-lfu'].map((policy) => {
    const test = new TestServer({ settings: { 'maxmemory-policy': policy } });
    const { server } = test;
    const draw = zipf(100_000, 1);
    test.run(`CONFIG SET maxmemory ${limitWithRoomFor(server, 10_000, VALUE.length)}`);

    const start = performance.now();
    let missed = null;
    for (let sent = 1; sent <= COMMANDS; sent++) {
      const key = missed ?? bytes(`key:${draw()}`);
      const { raw } = test.send(missed ? [SET, key, VALUE] : [GET, key]);
      missed = raw === '$-1\r\n' ? key : null;
      server.machine.clock.runUntil(sent * MICROS_APART);
    }
    const end = performance.now();
    const frame = frameEviction(server);
    const { hits, misses, evicted } = frame.counts;
    return {
      policy,
      seconds: rounded((end - start) / 1000, 2),
      evicted,
      'hits, %': rounded((100 * hits) / (hits + misses), 1),
      'frame, ms': rounded(performance.now() - end, 1),
      'frame, KB': rounded(JSON.stringify(frame).length / 1024),
    };
  });
  console.table(rows);
}
