import { bytes, toArray } from '../data/bytes';
import { TestHost } from '../testing';

const SECOND = 1e6;

/** Saves, logs, rewrites, crashes and restarts until every kind of disk step has been heard. */
export function diskSteps() {
  const steps = [];
  const tracer = { begin() {}, step() {}, end() {}, disk: (kind, vars) => steps.push({ kind, vars }) };
  const host = new TestHost({
    settings: { appendonly: 'yes', save: '1 2', 'auto-aof-rewrite-min-size': '100' },
  });
  const { disk } = host;
  const boot = () => {
    host.start().machine.trace = tracer;
    return host.boot();
  };

  let client = boot();
  client.post('MSET a 1 b 2 c 3', 'BGSAVE', 'SET a 2', 'SET b 3');
  client.wait(3 * SECOND);
  disk.speed = { ...disk.speed, syncMicros: SECOND / 2 };
  client.post('SET a 3');
  client.post('SET a 4');
  host.kill();

  disk.append(host.latest.persistence.aof.file, bytes('*3\r\n'));
  client = boot();
  disk.capacity = 0;
  client.post('SAVE', 'SET a 5');
  host.cutPower();

  disk.put('appendonlydir/appendonly.aof.manifest', toArray(bytes('rubbish')));
  boot();
  return steps;
}
