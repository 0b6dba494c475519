import { describe, expect, test } from 'vitest';
import { encodeUtf8 } from '../../engine/data/bytes';
import { keyFrame, keyspaceFrame } from '../../engine/inspect/queries';
import { buildOf, loadProfile } from '../../engine/machine/profile';
import { TestServer } from '../../engine/testing';
import { fit, focusOf } from '../kit/drawing/fit';
import { spansWidth } from '../kit/drawing/shapes';
import { layoutAccess } from './access/layout';
import { STRUCTURES } from './examples/library/structures';
import { layoutValue } from './key/layout';
import { layoutKeyspace } from './keyspace/layout';
import { layoutTracking } from './tracking/layout';

const words = (count, word) => Array.from({ length: count }, (_, index) => word(index)).join(' ');
const NAMES = 'alice bob carol dave erin fay gus hal ivy jon kim lee'.split(' ');
const TINY = ['hash-max-listpack-entries', 'zset-max-listpack-entries', 'list-max-listpack-size'];
const tiny = `CONFIG SET ${TINY.map((setting) => `${setting} 4`).join(' ')}`;

/** Lines that set the scene, and lines whose every step is drawn. */
const SCENES = {
  strings: [[], ['SET k 12345', 'INCR k', 'SET k hello', 'APPEND k " world, 你好"', 'SETRANGE k 70000 x']],
  listpack: [['HSET k name Bob'], ['HSET k age 30', 'HSET k name ""', 'HDEL k name', 'HSET k n -9000000000']],
  'long listpack': [
    [`HSET k ${words(40, (i) => `field:${i} 一个很长很长很长的中文值${i}`)}`],
    ['HSET k field:20 x'],
  ],
  intset: [
    [`SADD k ${words(30, (i) => i * 7)}`],
    ['SADD k 13', 'SADD k 9000000000', 'SREM k 14', 'SADD k a'],
  ],
  hash: [[tiny], [...NAMES.map((name) => `HSET k ${name} ${name.repeat(3)}`), 'HSCAN k 0', 'HDEL k bob']],
  quicklist: [
    [tiny, `RPUSH k ${NAMES.join(' ')}`],
    ['LINSERT k BEFORE gus zoe', 'LPUSH k a', 'LREM k 0 fay'],
  ],
  'long quicklist': [
    ['CONFIG SET list-compress-depth 1', `RPUSH k ${words(9000, (i) => `item:${i}`)}`],
    ['LSET k 4000 x'],
  ],
  skiplist: [
    [tiny],
    [...NAMES.map((name, i) => `ZADD k ${(i * 37) % 100} ${name}`), 'ZREM k erin', 'ZRANK k jon'],
  ],
  'long skiplist': [
    [`ZADD k ${words(20_000, (i) => `${i} 玩家:${i}`)}`],
    ['ZADD k 12345.678 张三', 'ZREM k 玩家:777', 'ZRANGE k 9000 9005'],
  ],
  stream: [
    ['CONFIG SET stream-node-max-entries 3', 'XGROUP CREATE k workers 0 MKSTREAM'],
    [
      ...NAMES.slice(0, 8).map((name, i) => `XADD k ${1_900_000_000_000 + i * 90}-0 user ${name}`),
      'XREADGROUP GROUP workers 张三 COUNT 4 STREAMS k >',
      'XAUTOCLAIM k workers bob 0 - COUNT 2',
      'XTRIM k MAXLEN 1',
    ],
  ],
  'long stream': [
    [
      ...Array.from(
        { length: 1500 },
        (_, i) => `XADD k ${1_900_000_000_000 + i * 9}-0 玩家 一个很长很长的中文值${i} n ${i}`,
      ),
      ...NAMES.map((name) => `XGROUP CREATE k ${name} 1900000005000`),
      'XREADGROUP GROUP gus alice COUNT 300 STREAMS k >',
    ],
    [
      'XRANGE k 1900000004000 + COUNT 2',
      'XACK k gus 1900000005400-0',
      `XADD k * ${words(30, (i) => `f${i} ${i}`)}`,
    ],
  ],
  keyspace: [
    [],
    [...NAMES.map((name) => `SET session:${name}:张三 1 EX 100`), 'SCAN 0', 'DEL session:bob:张三'],
  ],
  'large keyspace': [['DEBUG POPULATE 65536'], ['SET k 1 EX 5', 'GET key:777', 'SCAN 40000 COUNT 2']],
};

const [old, newer, redis8, valkey] = await Promise.all(
  ['6.2', '7.2', '8.6', 'valkey-9.1'].map((version) => loadProfile(buildOf(version))),
);

const ON_VALKEY = {
  'Valkey’s keyspace': [
    [`MSET ${words(26, (i) => `会话:${i} 1`)}`, ...NAMES.slice(0, 7).map((_, i) => `EXPIRE 会话:${i} 100`)],
    ['SET a 1', 'SET b 1', 'SET session:alice:张三 1 EX 100', 'SCAN 0 COUNT 1', 'DEL 会话:3'],
    valkey,
  ],
  'Valkey’s large keyspace': [
    ['DEBUG POPULATE 7168'],
    ['SET k 1 EX 5', 'GET key:777', 'SCAN 400 COUNT 2'],
    valkey,
  ],
  'Valkey’s values': [
    [tiny, 'HSET k a 1 b 2 c 3 d 4', 'ZADD z 1 a 2 b 3 c 4 d 5 e'],
    ['HSET k erin erinerinerin', 'HSET k f 6 g 7 h 8', 'HGET k a', 'ZADD z 6 f', 'ZSCORE z a'],
    valkey,
  ],
};

const STAGES = [
  { size: { width: 800, height: 255 }, language: 'en', details: false },
  { size: { width: 900, height: 435 }, language: 'zh', details: true },
  { size: { width: 1400, height: 600 }, language: 'en', details: true },
];

function layoutOf(frame, { language, details } = STAGES[0], act = () => {}) {
  return (room) =>
    frame.view === 'key'
      ? layoutValue(frame.value, { ...room, language, details }, act)
      : layoutKeyspace(frame, { ...room, language, details }, act);
}

function serverAfter(lines, profile) {
  const server = new TestServer({ seed: 3, profile });
  for (const line of lines) server.run(line);
  return server;
}

function faults({ items, links, width, height }) {
  const found = [];
  const ids = [...items.map((item) => `item ${item.id}`), ...links.map((link) => `link ${link.id}`)];
  found.push(...ids.filter((id, at) => ids.indexOf(id) !== at).map((id) => `${id} is there twice`));
  const within = (x, y) => x >= -0.1 && y >= -0.1 && x <= width + 0.1 && y <= height + 0.1;
  const shared = (a, b, at, length) =>
    Math.min(a[at] + a[length], b[at] + b[length]) - Math.max(a[at], b[at]);
  items.forEach((a, at) => {
    if (!within(a.x, a.y) || !within(a.x + a.width, a.y + a.height)) found.push(`${a.id} is out of bounds`);
    for (const b of items.slice(at + 1)) {
      const overlap = Math.min(shared(a, b, 'x', 'width'), shared(a, b, 'y', 'height')) > 0.1;
      if (overlap && Boolean(a.backdrop) === Boolean(b.backdrop)) found.push(`${a.id} overlaps ${b.id}`);
    }
    for (const { x, anchor, spans } of a.labels) {
      const length = spansWidth(spans);
      const left = x - length * { start: 0, middle: 0.5, end: 1 }[anchor];
      if (left < -0.5 || left + length > a.width + 0.5) found.push(`${a.id} cannot hold "${spans[0].text}"`);
    }
  });
  for (const link of links)
    if (!link.points.every(([x, y]) => within(x, y))) found.push(`${link.id} is out of bounds`);
  return found;
}

describe.each(Object.entries({ ...SCENES, ...ON_VALKEY }))('%s', (_, [setUp, lines, profile]) => {
  test('every step is drawn cleanly, legibly and with its marked item in view', () => {
    const server = serverAfter(setUp, profile);
    const steps = lines.flatMap((line) => server.trace(line).steps);
    const drawn = steps.filter(({ frame }) => frame.view === 'keyspace' || frame.value);
    expect(drawn.length).toBeGreaterThan(5);
    for (const stage of STAGES) {
      // The smallest stage is the hard one. A sample of the steps does for the others.
      for (const { kind, frame } of drawn.filter((_, at) => stage === STAGES[0] || at % 4 === 0)) {
        const { drawing, camera } = fit(layoutOf(frame, stage), stage.size);
        const where = `${kind} at ${stage.size.width}`;
        expect(faults(drawing), where).toEqual([]);
        expect(camera.scale * 12, where).toBeGreaterThanOrEqual(11);
        const focus = focusOf(drawing);
        if (!focus) continue;
        expect(camera.x + focus.x * camera.scale, where).toBeGreaterThanOrEqual(0);
        expect(camera.y + focus.y * camera.scale, where).toBeGreaterThanOrEqual(0);
        expect(camera.x + (focus.x + focus.width) * camera.scale, where).toBeLessThanOrEqual(
          stage.size.width,
        );
        expect(camera.y + (focus.y + focus.height) * camera.scale, where).toBeLessThanOrEqual(
          stage.size.height,
        );
      }
    }
  });
});

/** What is left of a projector's stage when no text may be under 18 px, and a phone's. */
const ROOMS = [
  { width: 740, height: 230 },
  { width: 360, height: 300 },
];

/** The least squeezed drawing that fits the room, or else the most squeezed. */
function within(room, layout) {
  const drawings = [0, 1, 2, 3].map((squeeze) => layout({ ...room, squeeze }));
  const fits = ({ width, height }) => width <= room.width + 1 && height <= room.height + 1;
  return drawings.find(fits) ?? drawings.at(-1);
}

const KEYED = [
  'SET k hello',
  'EXPIRE k 100',
  'APPEND k there',
  'SET n 9223372036854775806 EX 1000',
  'INCR n',
  `SET ${'name'.repeat(20)} text EX 100000`,
  `SET long ${'x'.repeat(108)}`,
  'EXPIRE long 100',
];

const LONG_FIELD = '一个很长很长的字段名'.repeat(2);
const TIMED = [
  [
    'DEBUG SET-ACTIVE-EXPIRE 0',
    `HSET k ${LONG_FIELD} 1 ${NAMES.map((name) => `${name} ${name}`).join(' ')}`,
    `HSET big ${words(600, (i) => `f${i} ${i}`)}`,
    ...Array.from({ length: 300 }, (_, i) => `HEXPIRE big ${1000 + i} FIELDS 1 f${i}`),
  ],
  [
    `HEXPIRE k 100000000 FIELDS 3 ${LONG_FIELD} bob kim`,
    'HPEXPIRE k 1 FIELDS 1 gus',
    'DEBUG SLEEP 0.01',
    'HGET k gus',
    'HSET k bob 1',
    'HEXPIRE big 1200 FIELDS 1 f400',
    'HPERSIST big FIELDS 1 f7',
  ],
];

const OWN_SCENES = [
  ['fields with deadlines in 8.6', [...TIMED, redis8]],
  ['fields with deadlines in Valkey', [...TIMED, valkey]],
  ['keys inside objects in 8.6', [[], KEYED, redis8]],
  ['keys inside objects in Valkey', [[], KEYED, valkey]],
  ...Object.entries(ON_VALKEY),
  [
    'a cascade in 6.2',
    [[`RPUSH k ${words(5, (i) => String(i + 1).padEnd(250, 'x'))}`], [`LPUSH k ${'x'.repeat(300)}`], old],
  ],
  [
    'conversions in 7.2',
    [
      [tiny],
      ['RPUSH k a b c d', 'RPUSH k e', 'LPOP k 4', 'SADD s 1 2', 'SADD s a', `SADD s ${'x'.repeat(70)}`],
      newer,
    ],
  ],
  ...STRUCTURES.slice(0, 9).map(({ id, setup, command, next }) => [
    `the example ${id}`,
    [setup, [command, ...next.map(([line]) => line)]].map((lines) =>
      lines.filter((line) => !line.startsWith(':')),
    ),
  ]),
  ...Object.entries(SCENES).filter(([name]) => !name.includes('stream')),
  [
    'long conversion',
    [[], [`ZADD k ${words(129, (i) => `${i} player:${i}`)}`, `HSET h ${words(513, (i) => `f${i} ${i}`)}`]],
  ],
];

test.each(OWN_SCENES)(
  'without Details, every step of %s fits a projector and a phone',
  (_, [setUp, lines, profile]) => {
    const server = serverAfter(setUp, profile);
    const steps = lines.flatMap((line) => server.trace(line).steps.slice(-40));
    const found = new Set();
    steps.forEach(({ kind, frame }, at) => {
      if (frame.view !== 'keyspace' && !frame.value) return;
      for (const [turn, room] of ROOMS.entries()) {
        const drawing = within(
          room,
          layoutOf(frame, { language: (at + turn) % 2 ? 'zh' : 'en', details: false }),
        );
        const { width, height } = drawing;
        const tooLarge =
          width > room.width + 1 || height > room.height + 1 ? [`${Math.round(width)}×${height}`] : [];
        for (const fault of [...tooLarge, ...faults(drawing)])
          found.add(`${kind} in ${room.width}: ${fault}`);
      }
    });
    expect([...found]).toEqual([]);
  },
);

test('every step of a refusal fits a projector and a phone, with a wall at the gate that refused', () => {
  const long = '一个很长很长的名字:'.repeat(6);
  const rules = `+@all -@dangerous +sort ${words(40, (i) => `%R~${long}${i}`)} &${long} (+get %W~a)`;
  const server = serverAfter([`ACL SETUSER ${long} on >pw ${rules}`]);
  const frames = [server.server.acl.latest.frame()];
  const walls = [
    `ACL DRYRUN ${long} PUBLISH ${long} hi`,
    `AUTH ${long} wrong`,
    `AUTH ${long} pw`,
    'FLUSHALL',
    `SET ${long}30 1`,
    'PUBLISH news hi',
    `SORT ${long}1 GET #`,
  ].map((line) => {
    const { steps, after } = server.trace(line);
    frames.push(...steps.map(({ frame }) => frame));
    if (!after.access) return 'ran';
    const { items } = layoutAccess(after.access.subject, ROOMS[0], 'en');
    const [wall] = items.filter(({ data }) => data?.kind === 'wall');
    return wall && items.findLast(({ data, x }) => data?.gate && x < wall.x).data.gate;
  });
  expect(walls).toEqual([undefined, 'password', 'ran', 'command', 'key', 'channel', 'key']);
  for (const { subject } of frames)
    for (const [room, language] of ROOMS.flatMap((each) => [
      [each, 'en'],
      [each, 'zh'],
    ])) {
      const drawing = layoutAccess(subject, room, language);
      expect([drawing.width <= room.width + 1, drawing.height <= room.height, ...faults(drawing)]).toEqual([
        true,
        true,
      ]);
    }
});

test('every step of tracking fits a projector and a phone, with an arrow to whoever is told', () => {
  const long = '一个很长很长的名字:'.repeat(6);
  const server = serverAfter([]);
  const frames = [];
  const modes = ['', '', '', '', `BCAST PREFIX ${long} PREFIX a PREFIX b`, 'REDIRECT 4', 'OPTIN'];
  for (const [at, mode] of modes.entries()) {
    const reader = server.connect();
    for (const line of [`HELLO ${at === 0 ? 2 : 3}`, `CLIENT TRACKING ON ${mode}`]) reader.run(line);
    reader.run(`MGET ${words(40, (i) => `${long}${i}`)}`);
  }
  for (const line of ['CLIENT TRACKING ON NOLOOP', `GET ${long}7`, `SET ${long}7 1`, 'FLUSHALL'])
    frames.push(
      ...server.trace(line).steps.flatMap(({ frame }) => (frame.view === 'tracking' ? [frame] : [])),
    );
  for (const frame of frames)
    for (const room of ROOMS)
      for (const language of ['en', 'zh']) {
        const drawing = layoutTracking(frame, room, language);
        expect([drawing.width <= room.width + 1, drawing.height <= room.height, ...faults(drawing)]).toEqual([
          true,
          true,
        ]);
        if (frame.focus.fate)
          expect(drawing.links.map(({ id }) => id)).toEqual([`tell ${frame.focus.client}`]);
      }
  expect(new Set(frames.map(({ focus }) => focus.fate))).toEqual(
    new Set([null, 'deaf', 'sent', 'redirected', 'noloop', 'held']),
  );
});

const draw = (frame, act) => fit(layoutOf(frame, STAGES[0], act), STAGES[0].size).drawing;
const PLAIN = { width: 740, height: 230, squeeze: 0, language: 'en', details: false };
const ofKind = (shapes, kind) => shapes.filter((shape) => shape.data?.kind === kind);
const live = ({ server }, offsets) => keyFrame(server, { db: 0, key: encodeUtf8('k') }, offsets);

test('a rehashed entry is the same item in its new bucket, and the bits say why', () => {
  const { steps } = serverAfter(['MSET a 1 b 2 c 3 d 4', 'SET e 5']).trace('GET c');
  const at = steps.findIndex((step) => step.kind === 'rehash.move');
  const { key, from, to } = steps[at].vars;
  const [before, after] = [draw(steps[at - 1].frame), draw(steps[at].frame)];
  const [old, moved] = [before, after].map(({ items }) => items.find((item) => item.data.key === key));
  expect(moved.id).toBe(old.id);
  expect([old.data, moved.data]).toMatchObject([
    { table: 0, bucket: from },
    { table: 1, bucket: to },
  ]);
  const bucket = ofKind(after.items, 'bucket').find(({ data }) => data.table === 1 && data.bucket === to);
  expect(moved.x).toBe(bucket.x);
  expect(ofKind(after.links, 'move')[0].points.at(-1)).toEqual([bucket.x + bucket.width / 2, bucket.y]);
  const [hash, ...masks] = ofKind(after.items, 'bits').map(({ data }) => data.bits);
  expect(masks).toEqual(['011', '111']);
  expect(parseInt(hash.slice(-3), 2)).toBe(to);
});

test('a cascade runs along one row, from the entry that set it off', () => {
  const server = serverAfter([`RPUSH k ${words(5, (i) => String(i + 1).padEnd(250, 'x'))}`], old);
  const { steps } = server.trace(`LPUSH k ${'x'.repeat(300)}`);
  const seen = ['prevlen.update', 'prevlen.overflow', 'prevlen.cascade'].map((kind) => {
    const { items, links } = layoutValue(steps.find((step) => step.kind === kind).frame.value, PLAIN);
    const entries = ofKind(items, 'field');
    expect(new Set(entries.map(({ y }) => y)).size).toBe(1);
    expect(ofKind(links, 'prevlen')).toHaveLength(5);
    return entries.map(({ data }) => data.chain ?? '-').join(' ');
  });
  expect(seen).toEqual([
    'cause grown - - - -',
    'cause grown due - - -',
    'cause grown grown grown grown grown',
  ]);
});

test('a scan counts in reversed bits', () => {
  const server = serverAfter(['MSET a 1 b 2 c 3 d 4 e 5 f 6', ...Array(4).fill('GET a')]);
  const { frame } = server.trace('SCAN 6 COUNT 1').steps.find((step) => step.kind === 'scan.next');
  expect(ofKind(draw(frame).items, 'bits').map(({ data }) => data.bits)).toEqual([
    '110',
    '011',
    '100',
    '001',
  ]);
});

test('the span on a skiplist link is the number of columns that it crosses', () => {
  const server = serverAfter([tiny, `ZADD k ${words(12, (i) => `${i} ${NAMES[i]}`)}`]);
  const { items, links } = draw(live(server));
  const nodes = ofKind(items, 'node');
  const columnAt = ([x]) => nodes.findIndex((node) => x >= node.x && x <= node.x + node.width);
  const forward = ofKind(links, 'forward').filter((link) => link.label);
  expect(forward.some((link) => link.data.level > 1)).toBe(true);
  for (const { label, points } of forward)
    expect(columnAt(points[1]) - columnAt(points[0])).toBe(Number(label));
});

test('choosing a quicklist node opens its listpack', () => {
  const server = serverAfter([tiny, `RPUSH k ${NAMES.join(' ')}`]);
  const offsets = [];
  const fold = { open: false, set: (open) => (fold.open = open), needs: () => false };
  const items = () =>
    layoutValue(live(server, offsets).value, PLAIN, (part, offset) => (offsets[part] = offset), fold).items;
  const bytes = () => ofKind(items(), 'field').flatMap(({ data }) => (data.role === 'item' ? data.text : []));
  expect(bytes()).toEqual([]);
  ofKind(items(), 'node')[2].action();
  expect(bytes()).toEqual(NAMES.slice(8));
  ofKind(items(), 'node')[2].action();
  expect(bytes()).toEqual([]);
  // A question that offers an entry unfolds it.
  fold.needs = ({ data }) => data.part === 'listpack';
  expect(bytes()).toEqual(NAMES.slice(8));
});

test('a skiplist’s dict is folded until a step uses it', () => {
  const server = serverAfter([tiny, `ZADD k ${words(6, (i) => `${i} ${NAMES[i]}`)}`]);
  const { steps } = server.trace('ZRANK k dave');
  const entries = (kind) =>
    ofKind(draw(steps.findLast((step) => step.kind === kind).frame).items, 'entry').length;
  expect([entries('dict.found'), entries('skiplist.reach')]).toEqual([6, 0]);
});

test('in a conversion each element flies across, and the bars compare the bytes', () => {
  const { steps } = serverAfter([tiny, 'HSET k a 1 b 2 c 3 d 4']).trace('HSET k e 5');
  const [before, after] = steps
    .filter(({ kind }) => kind === 'convert.move')
    .map(({ frame }) => draw(frame).items);
  const old = before.find(({ data }) => data.part === 'listpack' && data.text === 'b');
  expect(after.find(({ id }) => id === old.id).data).toMatchObject({ part: 'dict', key: 'b' });
  const { vars, frame } = steps.find(({ kind }) => kind === 'convert.done');
  const bars = ofKind(draw(frame).items, 'bytes');
  expect(bars.map(({ data }) => data.bytes)).toEqual([vars.bytesBefore, vars.bytesAfter]);
  expect(bars[1].width / bars[0].width).toBeCloseTo(vars.bytesAfter / vars.bytesBefore);
});

test.each([
  ['123456', 'int', '1', 1],
  ['7', 'int', '∞', 1],
  ['hello', 'embstr', '1', 1],
  ['x'.repeat(45), 'raw', '1', 2],
])('the object of %s is opened, with one panel to an allocation', (value, encoding, refcount, blocks) => {
  const { items } = draw(live(serverAfter([`SET k ${value}`])));
  const shown = (role) => items.find(({ data }) => data.role === role).labels[0].spans[0].text;
  expect(['type', 'encoding', 'refcount'].map(shown)).toEqual(['string', encoding, refcount]);
  expect(ofKind(items, 'block')).toHaveLength(blocks);
});

test('a compressed quicklist node has the size that its step gives', () => {
  const server = serverAfter(['CONFIG SET list-max-listpack-size 1 list-compress-depth 1']);
  const { steps } = server.trace(`RPUSH k a ${'x'.repeat(200)} b`);
  const { vars } = steps.findLast(({ kind }) => kind === 'quicklist.compress');
  expect(JSON.stringify(draw(live(server)))).toContain(`LZF ${vars.compressed} B`);
});

test('an entry of either keyspace dict opens its key', () => {
  const { server } = serverAfter(['SET 键 1 EX 100']);
  const opened = [];
  const { items } = draw(keyspaceFrame(server, 0), (ref) => opened.push(ref));
  for (const entry of ofKind(items, 'entry')) entry.action();
  expect(opened).toEqual(Array(2).fill({ db: 0, key: encodeUtf8('键') }));
});

test.each([
  ['30', ['0', '0011110', '01']],
  ['-1', ['110', '11111 11111111', '02']],
  ['5000', ['11110001', '88 13', '03']],
  ['Bob', ['10', '000011', '42 6f 62', '04']],
  ['""', ['10', '000000', '01']],
  ['x'.repeat(64), ['1110', '0000 01000000', `${'78 '.repeat(12)}…`, '42']],
])('the listpack entry %s explains its bits', (value, codes) => {
  const { items } = draw(live(serverAfter([`HSET k f ${value}`])));
  expect(items.find(({ data }) => data.role === 'value').tip.rows.map((row) => row.code)).toEqual(codes);
});

test('a search of a long skiplist fits a projector’s stage, with nothing cut off', () => {
  const server = serverAfter([`ZADD k ${words(20_000, (i) => `${i} player:${i}`)}`]);
  const stage = { width: 774, height: 355 };
  for (const { frame } of server
    .trace('ZADD k 12345.5 zoe')
    .steps.filter(({ target }) => target === 'value')) {
    const { drawing, camera } = fit(layoutOf(frame), stage);
    expect(camera.scale).toBeGreaterThanOrEqual(1);
    expect(drawing.width * camera.scale).toBeLessThanOrEqual(stage.width);
    expect(drawing.height * camera.scale).toBeGreaterThan(0.75 * stage.height);
  }
});
