import { expect, it } from 'vitest';
import { buildOf, loadProfile } from '../machine/profile';
import { Random } from '../machine/random';
import { Bed, MS, SECOND } from './bed.test-helpers';

const SEEDS = Number(process.env.REDSCOPE_SEEDS ?? 12);
const STEPS = 120;
const SETTINGS = { 'repl-backlog-size': '16384', 'repl-timeout': '4', 'repl-ping-replica-period': '1' };

/** Writes, faults and changes of role at random. Returns the verdicts that the masters came to. */
function run(seed, profile, script) {
  const random = new Random(seed, 'faults');
  const pick = (items) => items[random.below(items.length)];
  const bed = new Bed({ seed, profile });
  const settings = { 'repl-diskless-sync': pick(['yes', 'no']), appendonly: pick(['no', 'no', 'yes']) };
  const nodes = bed.group(3, { ...SETTINGS, ...settings, 'rdb-key-save-delay': pick(['0', '20000']) });
  bed.network.links.setAll({ delay: pick([100, 20 * MS]), bytesPerSecond: pick([Infinity, 200_000]) });
  const send = (node, ...lines) => {
    script.push(`${node.port}: ${lines.join('; ').slice(0, 80)}`);
    for (const line of lines) node.client.post(line);
  };
  const key = () => `k${random.below(8)}`;
  const write = () =>
    pick([
      [`INCR n${key()}`],
      [`APPEND ${key()} ${'x'.repeat(random.below(9000))}`],
      [`SET ${key()} v PX ${1 + random.below(2000)}`],
      [`SELECT ${random.below(3)}`],
      ['MULTI', `RPUSH l${key()} a`, `SADD s a b c ${key()}`, 'SPOP s 2', 'EXEC'],
    ]);
  const faults = [
    (node) => send(node, `CLIENT KILL TYPE ${pick(['master', 'replica'])}`),
    (node) => send(node, 'REPLICAOF NO ONE'),
    (node) => send(node, `REPLICAOF 127.0.0.1 ${pick(nodes).port}`),
    (node) => send(node, pick(['BGSAVE', 'BGREWRITEAOF', 'FAILOVER TIMEOUT 1500', 'FLUSHALL'])),
    (node) => {
      const other = pick(nodes);
      script.push(`cut ${node.port} ${other.port}`);
      bed.cut(node, other);
    },
    () => {
      script.push('heal');
      bed.heal();
    },
    (node) => {
      const how = pick(['kill', 'cutPower']);
      const master = node.replication.link?.port;
      script.push(`${how} ${node.port}`);
      node.host[how]();
      node.host.settings.push(['replicaof', master ? `127.0.0.1 ${master}` : 'no one']);
      node.boot();
    },
  ];
  for (let step = 0; step < STEPS; step++) {
    if (random.below(4) === 0) pick(faults)(pick(nodes));
    else for (const node of nodes) if (!node.replication.isReplica) send(node, ...write());
    const pause = pick([1, 1, 30, 700]);
    script.push(`wait ${pause} ms`);
    bed.wait(pause * MS);
  }

  bed.heal();
  for (const node of nodes) (node.client = node.connect()).run('FAILOVER ABORT');
  const [master, first, second, last] = nodes;
  bed.wait(SECOND);
  master.run('REPLICAOF NO ONE');
  for (const [node, above] of [
    [first, master],
    [second, master],
    [last, second],
  ])
    node.run(`REPLICAOF 127.0.0.1 ${above.port}`);
  bed.wait(30 * SECOND);
  expect(nodes.map((node) => node.linked)).toEqual([false, true, true, true]);
  expect(new Set(nodes.map((node) => node.run('DEBUG DIGEST'))).size).toBe(1);
  expect(nodes.map((node) => node.info('stats').unexpected_error_replies ?? 0)).toEqual([0, 0, 0, 0]);
  return bed.events.flatMap(({ vars }) => vars.verdict ?? []);
}

it('ends with equal data everywhere, whatever came before', { timeout: 5000 + SEEDS * 1000 }, async () => {
  const profiles = [await loadProfile(buildOf('7.0')), await loadProfile(buildOf('6.2'))];
  const verdicts = new Set();
  for (let seed = 1; seed <= SEEDS; seed++) {
    const script = [];
    try {
      for (const verdict of run(seed, profiles[Number(seed % 4 === 0)], script)) verdicts.add(verdict);
    } catch (cause) {
      throw new Error(`Seed ${seed}:\n${script.join('\n')}`, { cause });
    }
  }
  expect([...verdicts]).toEqual(
    expect.arrayContaining(['continue', 'continuePrevious', 'noHistory', 'unknownId', 'diverged', 'tooOld']),
  );
});
