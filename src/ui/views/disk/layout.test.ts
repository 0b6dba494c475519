import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { readWindow } from '../../../world/files/inspector';
import { Session } from '../../../world/session';
import { see } from '../../../world/session.test-helpers';
import { spansWidth } from '../../kit/drawing/shapes';
import { roomFor } from '../board/marks';
import { DISK } from '../examples/library/disk';
import { CASES, faultsOf, headlineOf, ofKind } from '../overlay/faults.test-helpers';
import { layoutInspector } from './inspector-layout';
import { linesOf, PAGE_LINES } from './inspector-lines';
import { layoutOf } from './layout';
import { paneAt } from './panes';
import { PAGE_SECTIONS, sectionsOf } from './sections';
import { layoutSections } from './sections-layout';

const ROOM = { width: 700, height: 340, squeeze: 0, details: true };
const host = { now: () => 0, pause: () => Promise.resolve() };

async function newSession(seed = 1, millisecond = 0) {
  const session = new Session(host);
  await session.create({ seed, startDate: 1_700_000_000_000 + millisecond });
  return session;
}

const overlap = (a, b) =>
  a.x < b.x + b.width - 0.01 && b.x < a.x + a.width - 0.01 && a.y < b.y + b.height && b.y < a.y + a.height;

function expectTidy(drawing) {
  expect(JSON.stringify(drawing)).not.toMatch(/NaN|undefined|:null/);
  for (const shapes of [drawing.items, drawing.links])
    expect(new Set(shapes.map(({ id }) => id)).size).toBe(shapes.length);
  const items = drawing.items.filter((item) => !item.backdrop);
  expect(items.filter((a) => items.some((b) => a !== b && overlap(a, b))).map(({ id }) => id)).toEqual([]);
  const spilling = drawing.items.filter(({ labels, width }) =>
    labels.some(({ spans }) => spansWidth(spans) > width + 0.1),
  );
  expect(spilling.map(({ id }) => id)).toEqual([]);
  expect(drawing.width).toBeLessThanOrEqual(ROOM.width + 0.01);
}

/** The stage at its largest scale gives a picture its least room. */
const ROOMS = [
  ...CASES,
  ...CASES.map((room) => ({ ...room, width: room.width * 0.8, height: room.height * 0.8 })),
].map(roomFor);

function expectLegible(draw) {
  const faults = ROOMS.flatMap((room) => {
    const drawing = draw(room);
    const cut = ofKind(drawing, 'headline').flatMap(({ title }) => title ?? []);
    return [...faultsOf(drawing, room), ...cut].map((fault) => `at ${room.width}: ${fault}`);
  });
  expect(faults).toEqual([]);
}

const textOf = ({ labels }) => labels.map(({ spans }) => spans.map(({ text }) => text).join('')).join(' ');
const having = ({ items }, name) => items.filter(({ data }) => data?.[name] !== undefined);

async function after(id) {
  const { setup, command } = DISK.find((example) => example.id === id);
  const session = await newSession();
  await session.submit(1, [...setup, command].join('\n'));
  return see(session, 'disk');
}

it.each(DISK.filter(({ picture }) => picture !== 'files'))(
  '$id is drawn tidily at every step, in its own pane',
  async ({ seed, setup, command, picture: pane }) => {
    const session = await newSession(seed);
    const { trace, entries } = await session.submit(1, [...setup, command].join('\n'));
    expect(entries.flatMap(({ output }) => output).filter(({ kind }) => /refused|error/.test(kind))).toEqual(
      [],
    );
    const story = entries.findLast(({ client }) => client === null)?.trace;
    const { steps } = command.startsWith(':wait') ? await session.trace(story) : trace.trace;
    const own = steps.filter(({ target }) => target === 'disk');
    expect(new Set(own.map((_, at) => paneAt(own, at)))).toEqual(new Set([pane]));
    for (const step of own)
      for (const language of ['en', 'zh'])
        expectTidy(layoutOf(step.frame, pane, step)({ ...ROOM, language }));
    for (const step of own) expectLegible(layoutOf(step.frame, pane, step));
    expectLegible(layoutOf(await see(session, 'disk'), pane));
  },
);

it('a phone has the client and all three places', async () => {
  const drawing = layoutOf(await after('everysec'), 'writes')(ROOMS[2]);
  expect(having(drawing, 'holder').map(({ id }) => id)).toEqual(['buffer', 'cache', 'disk']);
  expect(having(drawing, 'reply').map(textOf)).toEqual(['OK', 'OK']);
  expect(textOf(drawing.items.find(({ id }) => id === 'earlier disk'))).toBe('3 earlier');
  expect(drawing.width).toBe(360);
});

it('a crash leaves each write where it was, and only a power cut darkens the page cache', async () => {
  const frames = [
    [await after('everysec'), 'writes'],
    [await after('kill'), 'crash'],
    [await after('powerCut'), 'crash'],
  ];
  const [before, killed, cut] = frames.map(([frame, pane]) => layoutOf(frame, pane)(ROOMS[0]));
  const places = (drawing) => having(drawing, 'write').map(({ id, x, y }) => [id, x, y]);
  const dark = (drawing) => drawing.items.filter(({ data }) => data?.dark).map(({ id }) => id);
  expect([killed, cut].map(places)).toEqual([places(before), places(before)]);
  expect([before, killed, cut].map(dark)).toEqual([[], ['buffer'], ['buffer', 'cache']]);
  expect([killed, cut].map(headlineOf)).toEqual(['Killed: no write lost', 'Power cut: 2 writes lost']);
});

it('a copied page has the new value for the parent and the old for the child, and the pages add up', async () => {
  const frame = await after('copyOnWrite');
  expect(frame.fork.shown.find(({ key }) => key === 'key:200')).toMatchObject({
    copied: true,
    old: 'value:200…',
    now: 'fresh:200…',
  });
  for (const room of ROOMS) {
    const drawing = layoutOf(frame, 'fork')(room);
    expect(having(drawing, 'page').length + having(drawing, 'rest')[0].data.rest).toBe(frame.fork.pages);
  }
});

it('a rewrite turns each key’s commands into one, or none', async () => {
  const { shown } = (await after('rewrite')).rewrite.histories;
  expect(shown.map(({ key, count, fate, result }) => [key, count, fate, result])).toEqual([
    ['temp', 2, 'gone', []],
    ['visits', 4, 'commands', ['SET visits 4']],
    ['jobs', 2, 'commands', ['RPUSH jobs b']],
  ]);
});

it('a rewrite on 6.2 is legible from the fork to the new file', async () => {
  const session = new Session(host);
  await session.create({ seed: 1, startDate: 1_700_000_000_000, version: '6.2' });
  const setup = `CONFIG SET appendonly yes\n:wait 2s\nMSET a 1 b 2\nCONFIG SET rdb-key-save-delay 100000\nBGREWRITEAOF`;
  for (const lines of [setup, ':wait 10ms\nINCR a', ':wait 3s']) {
    await session.submit(1, lines);
    const frame = await see(session, 'disk');
    expect(frame.rewrite.single).toBeDefined();
    expectLegible(layoutOf(frame, 'rewrite'));
  }
});

it('a restart is legible, whatever it finds', async () => {
  for (const lines of [
    'SET a 1\nSAVE\nSET b 2\n:crash',
    `${AOF}\nSET a 0\n:wait 40s\nSET a 1\n:powercut`,
    ':crash',
  ]) {
    const session = await newSession();
    await session.submit(1, `${lines}\n:restart`);
    expectLegible(layoutOf(await see(session, 'disk'), 'crash'));
  }
});

it('large data stays legible in every picture', async () => {
  const session = await newSession();
  const long = 'k'.repeat(90);
  await session.submit(
    1,
    `CONFIG SET appendonly yes\n:wait 1s\n500 INCR ${long}\nDEBUG POPULATE 20000\n:wait 1s\nBGREWRITEAOF\nINCR ${long}\n:wait 1s`,
  );
  const frame = await see(session, 'disk');
  expect(frame.rewrite.histories.unread).toBeGreaterThan(50_000);
  expect(frame.fork.shown.map(({ others }) => others)).toEqual(Array(6).fill(null));
  for (const pane of ['writes', 'fork', 'rewrite']) expectLegible(layoutOf(frame, pane));
});

it('a kill spares the orders and a power cut does not, wherever in a second the example starts', async () => {
  const { setup, command } = DISK.find(({ id }) => id === 'everysec');
  for (let millisecond = 985; millisecond <= 1000; millisecond++) {
    const session = await newSession(1, millisecond);
    await session.submit(1, [...setup, command].join('\n'));
    const { kill, power } = (await see(session, 'disk')).writes.atRisk;
    expect([millisecond, kill, power > 0]).toEqual([millisecond, 0, true]);
  }
});

it('the write rate beside the fork’s chart is that of the whole save', async () => {
  const { setup, command } = DISK.find(({ id }) => id === 'copyOnWrite');
  const session = await newSession();
  await session.submit(1, [...setup, command].join('\n'));
  const drawing = layoutOf(await see(session, 'disk'), 'fork')({ ...ROOM, language: 'en' });
  expect(JSON.stringify(drawing)).toContain('1.3/s on average');
});

const AOF = 'CONFIG SET appendonly yes appendfsync no\n:wait 2s';

it('a lost transaction or script is listed whole', async () => {
  const session = await newSession();
  const script = `EVAL "for i = 1, 17 do redis.call('INCR', 'n') end" 0`;
  await session.submit(1, `${AOF}\nMULTI\nSET a 1\nGET a\nSET b 2\nEXEC\n${script}\nSET c 3\n:powercut`);
  const { recent } = (await see(session, 'disk')).crash.ending;
  expect(recent.map(({ command }) => command)).toEqual([
    'MULTI ×2: SET a 1; SET b 2',
    `EVAL ×17: ${'INCR n; '.repeat(16)}…`,
    'SET c 3',
  ]);
});

it('a torn end has one size, on both sides of the restart', async () => {
  const session = await newSession();
  await session.submit(1, `${AOF}\nSET a 0\n:wait 40s\nSET a 1\n:powercut\n:restart`);
  const frame = await see(session, 'disk');
  frame.crash.ending.damage[0].fragment = 27;
  frame.crash.recovery.files.at(-1).cut = 4;
  for (const language of ['zh', 'en']) expectTidy(layoutOf(frame, 'crash')({ ...ROOM, language }));
  expect(JSON.stringify(layoutOf(frame, 'crash')({ ...ROOM, language: 'en' }))).toMatch(
    /23 B of whole commands and 4 B torn.*a torn end of 4 B/,
  );
});

describe('the inspector', () => {
  it('shows a config without its passwords', async () => {
    const bytes = Buffer.from('hz 20\r\nRequirePass "a b"\r\nuser ada on >secret\n');
    const disk = { files: new Map([['redis.conf', { data: bytes, size: bytes.length }]]) };
    const fieldsFrom = async (from) =>
      linesOf(await readWindow(disk, { name: 'redis.conf', from, until: bytes.length })).flatMap(
        (line) => line.fields,
      );
    expect((await fieldsFrom(bytes.indexOf('"a b"')))[0].shown).toBe('RequirePass hidden');
    const fields = await fieldsFrom(0);
    expect(fields.map(({ shown }) => shown)).toEqual(['hz 20', 'RequirePass hidden', 'user ada on >hidden']);
    expect(fields.at(-1).end).toBe(bytes.length);
  });

  const dump = new Uint8Array(readFileSync('conformance/files/7.0/dump.rdb'));

  it('covers a real dump with legible sections, from its header to its checksum', async () => {
    const session = await newSession();
    await session.submit(1, (await session.checkFiles([{ name: 'dump.rdb', data: dump }])).line);
    const kinds = [];
    for (let from = 0; from < dump.length;) {
      const file = await see(session, 'fileWindow', { name: 'dump.rdb', from, until: from + 4096 });
      const sections = sectionsOf(file).slice(0, PAGE_SECTIONS);
      expectLegible((room) => layoutSections(file, sections, () => {}, room));
      for (const { kind, start, end } of sections) {
        expect(start).toBe(from);
        kinds.push(kind);
        from = end;
      }
    }
    expect([kinds[0], kinds[1], kinds.at(-1)]).toEqual(['header', 'notes', 'end']);
    expect(kinds).not.toContain('unread');
  });

  it('pages through a real dump, tidily, and leaves out no field', async () => {
    const session = await newSession();
    await session.submit(1, (await session.checkFiles([{ name: 'dump.rdb', data: dump }])).line);
    const roles = new Set();
    for (let from = 0, page = 0; from < dump.length; page++) {
      const file = await see(session, 'fileWindow', { name: 'dump.rdb', from, until: from + 1024 });
      const lines = linesOf(file).slice(0, PAGE_LINES);
      for (const { start, end, shown, span } of lines.flatMap(({ fields }) => fields)) {
        const hex = Buffer.from(dump.subarray(start, end)).toString('hex');
        if (start !== from || !hex.startsWith(shown.replace(/[ …]/g, ''))) expect.fail(`at ${from}`);
        roles.add(span.role);
        from = end;
      }
      const options = { ...ROOM, language: page % 2 === 0 ? 'en' : 'zh' };
      if (page % 7 === 0)
        expectTidy(layoutInspector(file, lines, { at: file.from, opener: () => undefined }, options));
    }
    expect([...roles]).toEqual(
      expect.arrayContaining(['magic', 'key', 'score', 'expireAt', 'group', 'checksum']),
    );
  });
});
