import { expect, test } from 'vitest';
import { bytes } from '../data/bytes';
import { frameCrash } from '../inspect/writes-frame';
import { Random } from '../machine/random';
import { encodeRequest } from '../protocol/request';
import { TestHost } from '../testing';

const CRASHES = 600;
const POLICIES = ['always', 'everysec', 'no'];
const FILLER = 40;

const request = (line) => encodeRequest(line.split(' ').map(bytes));

/** Write number n leaves n at the end of a list. Every third is a transaction, which also counts itself. */
function write(n) {
  const lines = n % 3 === 0 ? ['MULTI', `RPUSH log ${n}`, 'INCR thirds', 'EXEC'] : [`RPUSH log ${n}`];
  return lines.map(request).join('');
}

/** Runs writes, saves and rewrites at random, crashes at a random instant, and starts again. */
function crash(seed) {
  const random = new Random(seed, 'crash');
  const pick = (choices) => choices[random.below(choices.length)];
  const mode = pick(['aof', 'aof', 'aof', 'rdb', 'turningOn']);
  const policy = pick(POLICIES);
  const how = pick(['kill', 'power']);
  const settings = {
    appendonly: mode === 'aof' ? 'yes' : 'no',
    appendfsync: policy,
    'aof-use-rdb-preamble': pick(['yes', 'no']),
    'rdb-key-save-delay': '2000',
  };
  const host = new TestHost({ seed, settings });
  const { clock } = host;
  const admin = host.boot();
  admin.run(`DEBUG POPULATE ${FILLER}`);
  host.disk.speed = { ...host.disk.speed, syncMicros: pick([1000, 20_000, 20_000, 1_200_000]) };
  const { persistence } = host.server;

  let sent = 0;
  let heard = '';
  const socket = host.server.machine.network.connect(6379, 50);
  socket.onData = (data) => (heard += data);
  const scale = host.disk.speed.syncMicros > 1e6 ? 6e6 : pick([500_000, 1_500_000]);
  const start = clock.now;
  for (let i = 0; i < 60; i++) {
    const batch = 1 + random.below(3);
    clock.at(start + random.below(scale), () =>
      socket.send(Array.from({ length: batch }, () => write(++sent)).join('')),
    );
  }
  const chores = mode === 'rdb' ? ['BGSAVE', 'SAVE'] : ['BGSAVE', 'BGREWRITEAOF', 'BGREWRITEAOF'];
  const order = (line, at) => clock.at(start + at, () => admin.socket.send(request(line)));
  if (mode === 'turningOn') order('CONFIG SET appendonly yes', random.below(scale / 2));
  for (let i = 0; i < 6; i++) order(pick(chores), random.below(scale));

  clock.runUntil(start + random.below(scale));
  const during = persistence.child && !persistence.child.ended ? persistence.child.purpose : null;
  const { state, postponedSince } = persistence.aof;
  const saved = persistence.rdb.mark;
  if (how === 'kill') host.kill();
  else host.cutPower();
  // Replies that had left the server still arrive.
  clock.runUntil(clock.now + 50);
  const acknowledged = Math.max(
    0,
    ...Array.from(heard.matchAll(/(?<!\*2\r\n:\d+\r\n):(\d+)/g), (m) => Number(m[1])),
  );

  if (mode === 'turningOn') host.settings = [...host.settings, [bytes('appendonly'), bytes('yes')]];
  const client = host.boot();
  const facts = {
    seed,
    mode,
    policy,
    how,
    during,
    state,
    saved,
    acknowledged,
    sent,
    postponed: postponedSince !== null,
  };
  const frame = frameCrash(host);
  if (!client) return { ...facts, frame, log: null, thirds: 0 };
  const log = Array.from(client.run('LRANGE log 0 -1').raw.matchAll(/\$\d+\r\n(\d+)/g), (m) => Number(m[1]));
  return { ...facts, frame, log, thirds: Number(client.run('INCRBY thirds 0').raw.slice(1)) };
}

const runs = Array.from({ length: CRASHES }, (_, seed) => crash(seed));
const recovered = runs.filter(({ log }) => log);
const lostBy = ({ acknowledged, log }) => Math.max(0, acknowledged - log.length);
const seedsOf = (some) => some.map(({ seed }) => seed);

test('the crashes reach saves, rewrites and torn files', () => {
  const count = (holds) => runs.filter(holds).length;
  for (const how of ['kill', 'power']) {
    for (const policy of POLICIES) {
      const here = (run) => run.how === how && run.policy === policy;
      expect(count((run) => here(run) && run.during === 'rdb')).toBeGreaterThan(3);
      expect(count((run) => here(run) && run.during === 'aof' && run.state === 'on')).toBeGreaterThan(3);
    }
  }
  expect(count(({ frame }) => frame.recovery.files.some(({ cut }) => cut > 0))).toBeGreaterThan(10);
  expect(count(({ state }) => state === 'starting')).toBeGreaterThan(10);
  expect(count(({ postponed }) => postponed)).toBeGreaterThan(0);
});

test('recovery gives a prefix of the writes, and no half of a transaction', () => {
  for (const { seed, log, thirds, sent } of recovered) {
    expect(log, `seed ${seed}`).toEqual(log.map((_, at) => at + 1));
    expect(log.length).toBeLessThanOrEqual(sent);
    expect(thirds, `seed ${seed}`).toBe(Math.floor(log.length / 3));
  }
});

test('appendfsync always loses no acknowledged write, once the first rewrite has ended', () => {
  const always = runs.filter(({ policy, state }) => policy === 'always' && state === 'on');
  expect(always.length).toBeGreaterThan(100);
  expect(seedsOf(always.filter((run) => !run.log || lostBy(run) > 0))).toEqual([]);
  expect(
    recovered.some((run) => run.policy === 'always' && run.state === 'starting' && lostBy(run) > 0),
  ).toBe(true);
});

test('the other policies lose writes to a power cut, and to a kill only if the write was postponed', () => {
  const losing = recovered.filter((run) => run.state === 'on' && lostBy(run) > 0);
  expect(new Set(losing.filter(({ how }) => how === 'power').map(({ policy }) => policy))).toEqual(
    new Set(['everysec', 'no']),
  );
  expect(seedsOf(losing.filter(({ how, postponed }) => how === 'kill' && !postponed))).toEqual([]);
});

test('without an AOF, the last whole snapshot comes back', () => {
  const snapshots = runs.filter(({ mode }) => mode === 'rdb');
  expect(snapshots.filter(({ saved }) => saved > 0).length).toBeGreaterThan(30);
  expect(seedsOf(snapshots.filter(({ log, saved }) => log?.length !== saved))).toEqual([]);
});

test('it refuses to start only when a power cut tore an earlier incremental file', () => {
  const refused = runs.filter(({ log }) => !log);
  expect(refused.length).toBeGreaterThan(0);
  for (const { how, frame } of refused)
    expect([how, frame.recovery.refusal.why]).toEqual(['power', 'notLast']);
});

test('the account of a crash agrees with what the client saw and what came back', () => {
  for (const run of recovered) {
    const { acknowledged, lost, recent } = run.frame.ending;
    expect({ acknowledged, lost }, `seed ${run.seed}`).toEqual({
      acknowledged: run.acknowledged,
      lost: lostBy(run),
    });
    for (const { number, survived } of recent)
      expect(survived, `seed ${run.seed}`).toBe(number <= run.log.length);
  }
});
