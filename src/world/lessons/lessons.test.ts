import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { Session } from '../session';
import { Lessons } from './service';
import { see } from '../session.test-helpers';

function start(host = { now: () => 0, pause: async () => {} }) {
  const session = new Session(host);
  return { session, lessons: new Lessons(session, host) };
}

const fence = (name, ...lines) => ['```' + name, ...lines, '```'].join('\n');
/** The first part starts on line 5. */
const text = (...parts) => ['---\ntitle: T\n---\n## P', ...parts].join('\n');
const open = (source) => start().lessons.open(source);
const problemsOf = async (source) =>
  ((await open(source)).problems ?? []).map((p) => `${p.line}: ${p.message.en}`);
const words = (prose) => prose.flatMap((node) => node.children.map((inline) => inline.text)).join('');

const EXAMPLE = /````markdown\n([^]*?)````/.exec(readFileSync('docs/lessons.md', 'utf8'))[1];

describe('the example in the docs', () => {
  it('gets its answer from the engine, and a reason for a wrong one', async () => {
    const { lessons } = start();
    const prediction = (await lessons.open(EXAMPLE)).lesson.pages[0].blocks[1];
    expect(await lessons.judge(prediction, '4')).toEqual({ right: true, reason: [] });
    expect(words((await lessons.judge(prediction, '2')).reason)).toMatch(/^Two bytes reach/);
    expect(words(prediction.why)).toContain('now 24 bytes');
  });

  it('has a challenge that says what is missing, and is met by another route', async () => {
    const { session, lessons } = start();
    const { pages, run } = (await lessons.open(EXAMPLE)).lesson;
    const { goals, before } = pages[1].blocks[0];
    await lessons.enter(run, before);
    expect(words((await lessons.progress(goals))[0].missing)).toBe('They are 4 bytes wide.');
    await session.submit(1, 'DEL ids');
    expect(await lessons.isAt(run, before)).toBe(false);
    expect((await lessons.progress(goals))[0].met).toBe(false);
    await session.submit(1, 'SADD ids -9000000000');
    expect(await lessons.progress(goals)).toEqual([{ met: true, missing: [] }]);
  });

  it.each([
    ['a BOM and CRLF', (s) => `\ufeff${s.replaceAll('\n', '\r\n')}`],
    ['trailing spaces', (s) => s.replaceAll('\n', ' \n')],
    [
      'capitals and full-width colons',
      (s) => s.replace(/^(\w+): /gm, (_, name) => `${name.toUpperCase()}：`),
    ],
    ['odd spaces in headings', (s) => s.replace('## Two ', '##\u00a0Two\u00a0').replace('## Your', '##Your')],
    ['terminal colours', (s) => s.replace(/^(## .*|minutes.*)/gm, '\x1b[1m$1\x1b[0m')],
    ['tildes', (s) => s.replaceAll('```', '~~~')],
    ['quoted front matter', (s) => s.replace(/title: (.*)/, 'title: "$1"')],
  ])('reads the same with %s', async (_, change) => {
    expect(await open(change(EXAMPLE))).toEqual(await open(EXAMPLE));
  });
});

it('a title above the first page is no page, but a page of only a picture is', async () => {
  const { lesson } = await open(
    `---\ntitle: T\n---\n# T\n${fence('setup', 'SET a 1')}\n## One\n## Two\nText`,
  );
  expect(lesson.pages.map(({ title, setup }) => [title, setup])).toEqual([
    ['One', 'SET a 1'],
    ['Two', ''],
  ]);
});

describe('queries', () => {
  const setup = fence(
    'setup',
    'SET "a b" 9007199254740993 EX 9',
    ':wait 2s',
    'SADD s 3 1 2',
    'ZADD z 1 x 2 y',
    'SMEMBERS s',
  );

  it.each([
    ['key s', 'set'],
    ['key none', 'nil'],
    ['key "a b" encoding', 'int'],
    ['key s intset.fields.-1.text', '3'],
    ['key z listpack.fields.role=member.text', 'x'],
    ['keyspace expires.used', '1'],
    ['reply', '1 2 3'],
    ['sum reply / count reply', '2'],
    ['(max reply - min reply) / 3', '0.67'],
    ['reply has 2.0', '1 2 3'],
    ['step keys/dict.found key', 's'],
    ['count steps rehash.move', '0'],
    ['info db0.expires', '1'],
    ['info total_commands_processed', '4'],
    ['config hz', '10'],
    ['sorted ask KEYS "*"', 'a b s z'],
    ['ask GET "a b" != 9007199254740992', '9007199254740993'],
    ['clock', '2000'],
  ])('%s gives %s', async (query, value) => {
    const opened = await open(text(setup, `{{${query}}}`));
    expect(opened.problems).toBeUndefined();
    expect(words(opened.lesson.pages[0].blocks[0].prose)).toBe(value);
  });

  it.each([
    ['key s length = 4', 'is not true: the engine gives “3”'],
    ['key s lenght', 'There is no “lenght” here. There is: type, encoding, length'],
    ['key s constructor', 'There is no “constructor”'],
    ['key s intset', 'stops short of a value'],
    ['key t length', 'There is no key “t”'],
    ['kye s length', 'asks the engine nothing'],
    ['key s length == 3', 'Cannot read the query'],
    ['key s length >=3', 'Cannot read the query'],
    ['key "s length', 'Cannot read the query'],
    ['step dict.grow to', 'has no step “dict.grow”'],
    ['ask GET s', 'WRONGTYPE'],
    ['ask 999999 PING', 'Write this query as'],
    ['key s length / 0', 'is not a number'],
  ])('%s is a mistake', async (query, cause) => {
    expect(await problemsOf(text(setup, `{{${query}}}`))).toEqual([expect.stringContaining(cause)]);
  });

  it('leave the learner’s world alone', async () => {
    const { session, lessons } = start();
    await session.submit(1, 'MSET a 1 b 2 c 3 d 4\nSET e 5');
    const before = await see(session, 'keyspace', { db: 0 });
    expect(before.keys.tables).toHaveLength(2);
    const goals = ['ask DEL a = 1', 'ask GET a = 1', 'info db0.keys = 5', 'step dict.grow to = 8'];
    const statuses = await lessons.progress(goals.map((check) => ({ check, missing: '' })));
    expect(statuses.map(({ met }) => met)).toEqual([true, true, true, true]);
    expect(await see(session, 'keyspace', { db: 0 })).toEqual(before);
  });
});

describe('mistakes', () => {
  const predict = (...lines) => fence('predict', 'ask: ?', 'run: INCR n', 'answer: reply', ...lines);
  const challenge = (goal) =>
    fence('challenge', 'task: !', `goal: ${goal}`, 'missing: no', 'solution: SET a 1');

  it.each([
    [fence('run', 'PING', 'GTE a'), /^7: Redis answered.*unknown command/],
    [fence('run', 'SET a "1'), /^6: .*quote/],
    [fence('run', ':wiat 1s'), /^6: .*:wait/],
    [fence('predcit', 'ask: ?'), /^5: .*Write predict/],
    ['```run\nPING', /^5: This block is never closed/],
    ['```run\nPING\n\n' + fence('run', 'PING'), /^5: This block is never closed/],
    ['- a\n\n  ```run\n  PING\n  ```', /^7: This block is inside a list/],
    [fence('run', 'PING') + '\n' + fence('setup', 'PING'), /^8: A setup block must come before/],
    [fence('show', 'view: keyspase'), /^6: .*key, keyspace/],
    [fence('assert', '', 'clock'), /^7: This must be a comparison/],
    [predict('choice: 2', 'choice: 3', 'otherwise: no'), /^8: .*“1”, is not among the choices/],
    [predict('choice: 1', 'choice: 2'), /^10: Every wrong answer needs a reason/],
    [predict('guess: 1', 'wrong: no', 'otherwise: no'), /^10: “1” is the engine's answer/],
    [predict('click: bucket', 'otherwise: no'), /^9: Say what is to be clicked/],
    [challenge('key a = nil'), /^5: The challenge is met before.*\n7: The solution does not meet/],
    ['one\ntwo {{clock', /^6: A figure starts with/],
    ['![x](https://example.com/x.png)', /^5: A lesson cannot hold images/],
    ['[x](javascript:alert(1))', /^5: A link must start with/],
    ['[x](//example.com)', /^5: A link must start with/],
    ['[x](lesson:nope)', /^5: There is no lesson/],
    [fence('run', '1000000 PING'), /^6: A lesson may run 100000 commands/],
    [fence('run', ':wait 2d'), /^6: A lesson may wait 24 hours/],
    [fence('plot', 'repeat: 100 PING', 'times: 2000', 'measure: clock'), /^6: A lesson may run/],
    ['## x\n'.repeat(60), /50 pages at most/],
    ['x'.repeat(100_000), /^1: A lesson may have 100000 characters/],
  ])('case %# is named by line', async (source, expected) => {
    expect((await problemsOf(text(source))).join('\n')).toMatch(expected);
  });

  it('include an experiment on a page that is not there', async () => {
    const withPage = (page) => `---\ntitle: T\nexperiment: ${page}\n---\n## A\na\n## B\nb`;
    expect((await open(withPage(2))).lesson.head.experiment).toBe(1);
    for (const page of [0, 3, 'last'])
      expect(await problemsOf(withPage(page))).toEqual([expect.stringMatching(/^3: .*experiment/)]);
  });

  it('come several at once, in both languages, with what could be played', async () => {
    const opened = await open('---\ntitle: T\nminutes: x\n---\n{{key a b}}\n' + fence('run', 'GET'));
    expect(opened.problems.map(({ line }) => line)).toEqual([3, 5, 7]);
    for (const { message } of opened.problems) expect(message.zh).toMatch(/\p{Script=Han}/u);
    expect(opened.lesson.pages[0].blocks).toHaveLength(2);
  });
});

describe('a stranger’s lesson', () => {
  it('keeps HTML as text', async () => {
    const { lesson } = await open(text('<img src=x onerror=alert(1)>'));
    expect(lesson.pages[0].blocks[0].prose).toEqual([
      { kind: 'paragraph', children: [{ kind: 'text', text: '<img src=x onerror=alert(1)>' }] },
    ]);
  });

  it.each(['>'.repeat(9000), '*a '.repeat(9000) + 'a* '.repeat(9000), '['.repeat(50_000)])(
    'may nest without end (%#)',
    async (source) => expect((await open(text(source))).ok).toBe(true),
  );

  it.each([
    fence('setup', 'DEBUG POPULATE 1000000'),
    fence('run', ':wait 1d'),
    fence('plot', 'experiment: rehash-pause'),
  ])('can be stopped (%#)', async (block) => {
    let now = 0;
    const { lessons } = start({ now: () => (now += 10), pause: async () => lessons.stop() });
    expect(await lessons.open(text(block))).toMatchObject({ ok: false, stopped: true });
    expect((await lessons.open(text('Hello'))).ok).toBe(true);
  });
});

describe('plots', () => {
  const seriesOf = async (...lines) => {
    const { pages, run } = (await open(text(fence('plot', ...lines)))).lesson;
    expect(run.lines).toEqual([]);
    return pages[0].blocks[0].chart.series.map(({ points }) => new Map(points));
  };

  it('repeat a script', async () => {
    const [length] = await seriesOf('repeat: APPEND s {n}', 'times: 11', 'measure: key s length');
    expect([...length.values()]).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9, 11, 13]);
  });

  it('show a skiplist growing as the logarithm and a linked list as its length', async () => {
    const [skiplist, linked] = await seriesOf('experiment: skiplist-search');
    expect(linked.get(16)).toBe(8.5);
    expect(linked.get(16_384)).toBe(8193);
    expect(skiplist.get(16_384)).toBeGreaterThan(14);
    expect(skiplist.get(16_384)).toBeLessThan(40);
  });

  it('show only the all-at-once pause doubling with the table', async () => {
    const [incremental, atOnce] = await seriesOf('experiment: rehash-pause');
    expect(atOnce.get(65_536) / atOnce.get(32_768)).toBeCloseTo(2, 1);
    expect(incremental.get(65_536)).toBeLessThan(3);
  });
});

it('a draft plays the run that it was made from', async () => {
  const { session, lessons } = start();
  await session.create({ seed: 7, startDate: 1_800_000_000_123 });
  await session.submit(1, 'MSET a 1 b 2 c 3 d 4 e 5\n:literal\nSET q “x”\n:literal off\nLPOP a');
  await session.advance(123_456);
  for (let i = 0; i < 9; i++) await session.submit(1 + (i % 3), `SET k${i} "\`\`\`" PX 500`);
  await session.advance(777);
  const run = await session.look(async (timeline) => timeline.run);

  for (const language of ['en', 'zh']) {
    const opened = await lessons.open((await lessons.draft(run, language)).text);
    expect(opened.problems).toBeUndefined();
    const { header, lines } = opened.lesson.run;
    const untimed = (all) => all.map((line) => ({ ...line, at: 0 }));
    expect([header, untimed(lines)]).toEqual([run.header, untimed(run.lines)]);
  }
  expect(await lessons.draft({}, 'en')).toHaveProperty('problem');
});

it.each([
  ['GET code', []],
  ['TTL code', [':wait 5s']],
  ['PTTL code', [':wait 5s']],
])('a draft that ends in %s has only the waits that it needs, and round ones', async (last, waits) => {
  const { session, lessons } = start();
  await session.create({ seed: 7, startDate: 1_800_000_000_000 });
  await session.advance(2_000_123);
  await session.submit(1, 'SET code 1 EX 20');
  await session.advance(4_662_800);
  await session.submit(1, last);
  await session.advance(31_234_567);
  const run = await session.look(async (timeline) => timeline.run);
  const { text } = await lessons.draft(run, 'en');
  expect(text.match(/^:wait.*/gm) ?? []).toEqual(waits);
  expect((await lessons.open(text)).lesson.run.lines.at(-1).reply).toBe(run.lines.at(-1).reply);
});
