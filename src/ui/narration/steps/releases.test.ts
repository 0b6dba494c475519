import { expect, test } from 'vitest';
import { DiskRecorder } from '../../../engine/inspect/disk-recorder';
import { buildOf, loadProfile } from '../../../engine/machine/profile';
import { TestHost, TestServer } from '../../../engine/testing';
import { layoutSingleRewrite } from '../../views/disk/single-rewrite';
import { layoutValue } from '../../views/key/layout';
import { caption, placeInCode } from './caption';
import { foldCaption } from './fold';
import { OWN_NARRATIONS } from './releases';
import { releaseWords } from './releases-code';

const [old, newer, redis8, valkey] = await Promise.all(
  ['6.2', '7.2', '8.6', 'valkey-9.1'].map((version) => loadProfile(buildOf(version))),
);
await releaseWords.load();

const numbered = (count, prefix = '') => Array.from({ length: count }, (_, at) => prefix + at).join(' ');
const EDGE = 'x'.repeat(250);

function tour(profile, lines) {
  const server = new TestServer({ profile });
  return lines.map((line) => server.trace(line).steps);
}

const onOld = tour(old, [
  'HSET h name Ada age 36',
  'HSET h age 37',
  'HSET h name Grace',
  'HGETALL h',
  'HDEL h name',
  `HSET h f ${EDGE}`,
  'ZADD z 1 a 2 b 300 c',
  'ZREVRANGE z 0 -1',
  'ZSCAN z 0',
  `ZADD z 4 ${EDGE}`,
  `RPUSH l ${EDGE} ${EDGE} a b`,
  `LPUSH l ${EDGE}yyyy`,
  'LPOP l',
  'LINDEX l 1',
  'LRANGE l 0 -1',
  'CONFIG SET list-max-ziplist-size 3',
  'RPUSH m a b c d',
  'LINSERT m AFTER c x',
  'LINSERT m BEFORE b y',
  'DEBUG REDSCOPE-LISTS ziplist',
  'RPUSH bare a b',
  'LRANGE bare 0 -1',

  'DEBUG REDSCOPE-LISTS linkedlist',
  `RPUSH linked ${numbered(12)} text`,
  'LINDEX linked 6',
  'LPOP linked',
]);

const onNewer = tour(newer, [
  'SADD s 1 2',
  'SADD s pear',
  'SMEMBERS s',
  'SREM s 1',
  `SADD s ${EDGE}`,
  'SADD t a',
  `SADD t ${numbered(129, 'm')}`,

  'CONFIG SET list-max-listpack-size 4',
  'RPUSH l a b c d',
  'LRANGE l 0 -1',
  'RPUSH l e',
  'RPOP l 3',
  'LREM l 0 a',

  'CONFIG SET zset-max-listpack-entries 1 hash-max-listpack-entries 1',
  'ZADD z 1 a',
  'ZADD z 1 a 1 a',
  'HSET h a 1 a 1',
]);

const EMBEDDED = [
  'SET s hello',
  'EXPIRE s 100',
  'GET s',
  'SET n 1',
  'INCR n',
  `SET long ${'x'.repeat(108)}`,
  'PEXPIRE long 500',
  `MSET ${numbered(40, 'k')}`,
  `DEL ${numbered(40, 'k')}`,
  `ZADD z 1 a 2 b 3 ${EDGE}`,
  'ZADD z 5 a',
];
const onEmbedded = [redis8, valkey].flatMap((profile) => tour(profile, EMBEDDED).flat());

const FIELDS = [
  'DEBUG SET-ACTIVE-EXPIRE 0',
  'HSET h a 1 b 2 c 3',
  'HEXPIRE h 100 FIELDS 2 b c',
  'HPERSIST h FIELDS 1 b',
  'HPEXPIRE h 1 FIELDS 1 a',
  'DEBUG SLEEP 0.01',
  'HGET h a',
  `HSET h long ${EDGE}`,
  'HEXPIRE h 50 FIELDS 1 long',
  `HSETEX h EX 9 FIELDS 14 ${numbered(28)}`,
  'HSETEX h EX 8 FIELDS 2 x 1 y 2',
  `HSETEX h EX 7 FIELDS 109 ${numbered(218, 'f')}`,
  'HSETEX h EX 6 FIELDS 3 p 1 q 2 r 3',
];
const onFields = [redis8, valkey].flatMap((profile) =>
  tour(profile, FIELDS).flatMap((line) => line.slice(-30)),
);

function rewriteSteps() {
  const host = new TestHost({ profile: old, settings: { appendonly: 'yes', 'rdb-key-save-delay': '5000' } });
  const client = host.boot();
  client.run('MSET a 1 b 2');
  const recorder = new DiskRecorder(host);
  client.server.machine.trace = {
    begin() {},
    step() {},
    end() {},
    disk: (kind, vars) => recorder.add({ kind, vars }),
  };
  for (const line of ['BGREWRITEAOF', 'INCR a']) client.run(line);
  client.wait(60_000);
  client.run('INCR a');
  client.wait(200_000);
  return recorder.trace('cron', 'disk', []).steps;
}

const onDisk = rewriteSteps();
const steps = [...onOld.flat(), ...onNewer.flat(), ...onDisk, ...onEmbedded, ...onFields];
const OPTIONS = { width: 700, height: 340, squeeze: 0, details: true };

test('the tours reach every step that only other releases have', () => {
  expect(steps.map(({ kind }) => kind)).toEqual(expect.arrayContaining(Object.keys(OWN_NARRATIONS)));
});

test('captions are whole sentences, and point to lines of pseudo-code that fit', () => {
  for (const step of steps) {
    expect(caption(step, 'en')).toMatch(/^[^\p{Script=Han}]+\.$/u);
    expect(caption(step, 'zh')).toMatch(/\p{Script=Han}.*。$/u);
    expect(caption(step, 'en') + caption(step, 'zh')).not.toMatch(/undefined|null|NaN|object Object| {2}/);
    const { algorithm, lines } = placeInCode(step);
    expect(Object.keys(algorithm.lines)).toEqual(expect.arrayContaining(lines));
    for (const line of Object.values(algorithm.lines).flat())
      expect(line.replace(/[\u2e80-\uffef]/g, '..').length, line).toBeLessThanOrEqual(36);
  }
});

test.for(['en', 'zh'])('nothing says listpack where the engine holds a ziplist, in %s', (language) => {
  const said = onOld.flatMap((line) => [
    foldCaption(line, language),
    ...line.map((step) => [
      caption(step, language),
      placeInCode(step),
      step.frame.value && [step.frame.value.limits, layoutValue(step.frame.value, { ...OPTIONS, language })],
    ]),
  ]);
  expect(JSON.stringify(said).match(/.{0,60}(listpack|backlen|"lp[A-Z]).{0,20}/)?.[0]).toBeUndefined();
  expect(JSON.stringify(said)).toContain('prevlen');
});

test('nothing tells of 7.0’s layout where the key lies in the object', () => {
  const said = JSON.stringify(onEmbedded.map((step) => [caption(step, 'en'), placeInCode(step)]));
  expect(
    said.match(/.{0,60}(\b44\b|9999|10%|below 0\.1|dict records|key’s name into).{0,20}/)?.[0],
  ).toBeUndefined();
  for (const words of ['out of turn', 'no entry', 'an eighth', 'Its text moves out', 'No coin'])
    expect(said).toContain(words);
});

test('a user’s own “listpack” stays as it is', () => {
  const [, found] = tour(old, ['HSET h listpack 1', 'HGET h listpack']);
  expect(caption(found.at(-1), 'en')).toBe('Found “listpack” at byte 10 of the ziplist, after 1 comparison.');
});

test('a list goes to a quicklist and back, with its reasons', () => {
  const said = onNewer.flat().filter(({ kind, vars }) => kind === 'convert.start' && vars.type === 'list');
  expect(said.map((step) => caption(step, 'en'))).toEqual([
    'With this write the list would have 5 items, and a node holds 4. So the listpack becomes the first node of a quicklist.',
    'One node is left, with 2 items: no more than 2, half its limit. So the list goes back to a bare listpack.',
  ]);
});

test('every byte of a rewrite’s diff is drawn in exactly one place', () => {
  for (const { frame, kind } of onDisk.filter((step) => step.kind.startsWith('diff.'))) {
    const { items } = layoutSingleRewrite(frame.rewrite, kind, { ...OPTIONS, language: 'en' });
    const size = (id) => items.find((item) => item.id === id).data.size;
    const places = ['buffer', 'pipe', 'received', 'byChild', 'byParent'];
    expect(places.reduce((sum, id) => sum + size(id), 0)).toBe(size('writes'));
  }
});
