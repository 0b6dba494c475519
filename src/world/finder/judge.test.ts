/** That each model solution passes is held by the tests of the lessons. */
import { describe, expect, it } from 'vitest';
import { assign, editionOf, questionsOf } from '../../homework/identity';
import { LABS } from '../../labs/list';
import { lessonText } from '../../lessons/files';
import { Pacer } from '../common/pacer';
import { Marker } from '../homework/marker';
import { openLesson } from '../lessons/open';
import { passes } from './judge';

const still = { now: () => 0, pause: async () => {} };
const IDS = Object.keys(LABS).filter((id) => id !== 'blank');

async function judged(id, source, check) {
  const { lab } = await LABS[id]();
  return passes({ id, lab, challenge: lab.challenge, source }, check, { breathe: () => undefined });
}

describe('a challenge', () => {
  it.each(IDS)('of %s fails empty functions', async (id) => {
    const { versions, challenge } = (await LABS[id]()).lab;
    const names = Object.values(versions[challenge.version].code);
    expect(await judged(id, names.map((name) => `async function ${name}() {}`).join('\n'), 'work')).toBe(
      false,
    );
  });

  const locking = (take, release) =>
    `async function setnx({ me, work }) { ${take}; await work(); ${release}; }`;
  const TAKE = "while (!(await redis('set', 'lock', me, 'nx', 'px', 30000))) await sleep(1000)";

  it.each([
    ['no lock at all', 'locks', locking('', ''), 'race'],
    [
      'a lock that is looked at and then set',
      'locks',
      locking(
        "while (await redis('GET', 'lock')) await sleep(1000); await redis('PSETEX', 'lock', 30000, me)",
        '',
      ),
      'race',
    ],
    [
      'a blind release under another name',
      'locks',
      locking(TAKE, `await lua("redis.call('DEL', KEYS[1])", ['lock'])`),
      'race',
    ],
    [
      'a release in two commands',
      'locks',
      locking(TAKE, "if ((await redis('GET', 'lock')) === me) await redis('DEL', 'lock')"),
      'race',
    ],
    [
      'a lease of a year',
      'locks',
      locking(TAKE.replace('30000', '3e10'), "await redis('DEL', 'lock')"),
      'work',
    ],
    [
      'work by one worker alone',
      'locks',
      locking(`if (me[0] !== 'A') await sleep(1e6); ${TAKE}`, "await redis('DEL', 'lock')"),
      'work',
    ],
    [
      'orders for made-up buyers',
      'flash-sale',
      "async function naive(_, orders) { const left = await redis('DECR', 'stock'); if (left >= 0) await orders.create(left); }",
      'work',
    ],
    [
      'a page that never expires',
      'breakdown',
      "async function load({ db }) { await redis('SET', 'hot', await db.read()); }",
      'work',
    ],
    [
      'a cache that is never filled',
      'consistency',
      'async function read({ db }) { await db.read(); }',
      'work',
    ],
    ['code that throws', 'flash-sale', "async function naive() { await redis('PING'); null.x; }", 'race'],
    ['an endless loop', 'flash-sale', 'async function naive() { for (;;); }', 'traffic'],
    [
      'an endless script',
      'flash-sale',
      "async function naive() { await lua('while true do end', []); }",
      'race',
    ],
  ])('fails %s', async (_, id, source, check) => {
    expect(await judged(id, source, check)).toBe(false);
  });

  it('lets a sound lock do enough work with a release of more lines than the model’s', async () => {
    const release = `await redis('WATCH', 'lock');
      if ((await redis('GET', 'lock')) !== me) return await redis('UNWATCH');
      await redis('MULTI');
      await redis('DEL', 'lock');
      await redis('EXEC')`;
    expect(await judged('locks', locking(TAKE, release), 'work')).toBe(true);
  });

  it('is marked in homework by the code that was handed in', async () => {
    const assignment = assign({ title: 'Sale', lessons: [{ id: 'lab-flash-sale' }] });
    const { lesson } = await openLesson(await lessonText('lab-flash-sale', 'en'), new Pacer(still));
    const questions = questionsOf(lesson);
    const { before, after } = questions.at(-1).block;
    const marker = new Marker(still, lessonText);
    await marker.prepare(assignment, 'en');
    const mark = async (text) => {
      const route = { from: before.line + 1, lines: [{ at: before.at, client: 1, text }], now: after.at };
      const answers = [{ question: questions.length - 1, route }];
      const sheets = [{ lesson: 0, edition: editionOf(lesson), questions: questions.length, answers }];
      const { lessons } = await marker.mark('a.json', { assignment: assignment.id, student: 'Ada', sheets });
      return lessons[0].at(-1).outcome;
    };
    const own = `:lab edit "async function naive(buyer, orders) {
      const fresh = await redis('HSETNX', 'buyers', buyer, 1);
      if (fresh && (await redis('DECRBY', 'stock', 1)) > -1) await orders.create(buyer);
    }"`.replaceAll('\n', '');
    expect(await mark(own)).toBe('solved');
    expect(await mark(own.replace('fresh && ', ''))).toBe('unproven');
    expect(await mark(':lab edit "async function naive() {}"')).toBe('unproven');
    expect(await mark(':lab race flash-sale once')).toBe('unproven');
  });
});
