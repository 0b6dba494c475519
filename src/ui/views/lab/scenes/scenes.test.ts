import { describe, expect, it } from 'vitest';
import { play, VERSIONS, wordsOf } from '../../../../world/labs/play.test-helpers';
import { momentAt, see, start } from '../../../../world/session.test-helpers';
import { spansWidth } from '../../../kit/drawing/shapes';
import { layoutScene } from './layout';

/** A projector's, one beside a lesson and its code, and a phone's. */
const ROOMS = [
  { width: 740, height: 230, squeeze: 0 },
  { width: 520, height: 200, squeeze: 1 },
  { width: 360, height: 300, squeeze: 0 },
];
const INK = { giant: 21, huge: 13, headline: 7, large: 6.5 };

/** The frames at these times, in milliseconds. The lab runs no further. */
async function framesOf(line, times, source) {
  const frames = [];
  const ended = await play(
    line.split(' '),
    1,
    (_, scene) => {
      const look = () => {
        const due = times[frames.length] - scene.now;
        if (scene.beganAt === null) return scene.after(1, look);
        if (due > 0.001) return scene.after(due, look);
        if (frames.push(scene.frame()) < times.length) look();
        else scene.stop();
      };
      scene.after(0, look);
    },
    source,
  );
  return frames.length < times.length ? [...frames, ended.frame()] : frames;
}

function seen(frame) {
  const { items } = layoutScene(frame, ROOMS[0], 'en');
  const words = (item) => item?.labels.map(({ spans }) => spans[0].text).join(' ');
  return {
    headline: words(items[0]),
    says: (id) => words(items.find(({ data }) => data.says === id || data.chip === id)),
    count: (id) => items.find(({ data }) => data.shape === id)?.data.count ?? 0,
    chips: (start) => items.filter(({ data }) => data.chip?.startsWith(start)).map(words),
  };
}

const sceneAt = async (line, ...times) => (await framesOf(line, times)).map(seen);

function faults({ items, width, height }, room) {
  const found = width > room.width || height > room.height ? [`${width}×${height}`] : [];
  if (/NaN|undefined|Infinity/.test(items.flatMap(({ cells }) => cells.map(({ path = '' }) => path)).join()))
    found.push('a path has no number');
  const boxes = items.flatMap((item) =>
    item.labels.map(({ x, y, anchor, spans }) => {
      const [{ text, font }] = spans;
      const length = spansWidth(spans);
      const left = item.x + x - length * { start: 0, middle: 0.5, end: 1 }[anchor];
      const ink = INK[font] ?? 4.5;
      const base = item.y + y + 4;
      return { id: item.id, text, left, right: left + length, top: base - 2 * ink, bottom: base };
    }),
  );
  boxes.forEach((a, at) => {
    if (!(a.left > -1 && a.right < width + 1 && a.top > -1 && a.bottom < height + 1))
      found.push(`${a.id} is cut off`);
    if (a.id === 'headline' && a.text.endsWith('…') && room !== ROOMS[1]) found.push(a.text);
    for (const b of boxes.slice(at + 1))
      if (a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom && b.top < a.bottom)
        found.push(`${a.id} is over ${b.id}`);
  });
  return found;
}

function faultsOf(frames) {
  const found = frames.flatMap((frame) =>
    ROOMS.flatMap((room) =>
      ['en', 'zh'].flatMap((language) =>
        faults(layoutScene(frame, room, language), room).map((fault) => `${room.width}: ${fault}`),
      ),
    ),
  );
  return [...new Set(found)];
}

it.each(VERSIONS.map((version) => [version.id, version.name, version]))(
  '%s %s fits every room in both languages, with no label over another',
  async (_id, _name, version) => {
    const times = [0, 0.07, 0.18, 0.29].map((share) => share * version.lab.seconds * 1000);
    expect(faultsOf(await framesOf(wordsOf(version).join(' '), times))).toEqual([]);
  },
);

it('a run that is looked at all the time goes exactly as one that is not', async () => {
  for (const line of ['job-queues stream', 'job-queues blmove', 'rate-limits sliding', 'lock-kinds fair']) {
    const ends = [];
    for (const watched of [false, true]) {
      let cpu;
      const scene = await play(line.split(' '), 1, ({ server }, running) => {
        cpu = server.machine.cpu;
        running.after(4000, () => running.stop());
        if (watched) running.onStep.push(() => running.frame());
      });
      ends.push([cpu.spent, scene.frame()]);
    }
    expect(ends[1], line).toEqual(ends[0]);
  }
});

describe('edited code', () => {
  const NOISE = `const key = '很长的键 '.repeat(9);
    await redis('SET', key, 'x'.repeat(5000), 'NX', 'PX', 900);
    await redis('HSET', 'calls', 'tokens', -1e300, 'count', 'many');
    await redis('SET', 'stock', '1e99');
    await redis('SADD', 'jobs', 1, 2, 3);
    await redis('GETBIT', 'bloom', 4e9);
    await redis('RPUSH', 'lock', ...Array(200).fill(key));
    await redis('SET', 'price', key);
    await sleep(300);`;
  const naive = VERSIONS.filter(({ lab, name }) => Object.keys(lab.versions)[0] === name);

  it.each(naive.map((version) => [version.id, version]))(
    '%s draws code that does nothing, or nonsense',
    async (_, version) => {
      const names = Object.values(version.code).filter((name) => name !== 'invariant');
      for (const body of ['', NOISE]) {
        const source = [...new Set(names)]
          .map((name) => `async function ${String(name)}() { ${body} }`)
          .join('\n');
        const times = [0.03, 0.06].map((share) => share * version.lab.seconds * 1000);
        expect(faultsOf(await framesOf(wordsOf(version).join(' '), times, source))).toEqual([]);
      }
    },
  );

  it('is drawn by what it does, whatever its version is called', async () => {
    const source = `async function naive({ id, db }) {
      if (await redis('GETBIT', 'mine', id % 50)) await db.read(id);
    }`;
    const [frame] = await framesOf('penetration naive', [500], source);
    const { key, probe } = frame.picture.subject.filter;
    expect([key, probe.cells]).toEqual(['mine', [{ at: probe.item % 50, value: 0 }]]);
    expect(seen(frame).count('refused')).toBeGreaterThan(0);
  });

  it('says where it failed', async () => {
    const [frame] = await framesOf('locks setnx', [20_000], 'async function setnx() {\n  nothing();\n}');
    expect(seen(frame).headline).toBe('The code failed at line 2, and the lab has stopped');
  });
});

describe('the three failures of a cache differ', () => {
  it('in penetration the wall stands, and requests pass where there is no key to have', async () => {
    const [naive] = await sceneAt('penetration naive', 3000);
    expect([naive.count('cached'), naive.count('gone'), naive.count('through')]).toEqual([97, 0, 7]);
    expect(naive.chips('queue').every((id) => Number(id) > 900)).toBe(true);
    const [nulls] = await sceneAt('penetration nulls', 3000);
    expect(nulls.count('nulls')).toBeGreaterThanOrEqual(6);
  });

  it('in breakdown one key goes, and everybody or only one asks for the same row', async () => {
    const [before, during] = await sceneAt('breakdown naive', 2000, 4300);
    expect([before.count('cached'), before.count('through')]).toEqual([1, 0]);
    expect([during.count('gone'), during.count('through')]).toEqual([1, 7]);
    expect(during.chips('queue')).toEqual(Array(5).fill('hot'));
    const [mutex] = await sceneAt('breakdown mutex', 4300);
    expect([mutex.count('through'), mutex.count('missed')]).toEqual([1, 6]);
  });

  it('in an avalanche they all go at once, unless their times differ', async () => {
    const [before, during] = await sceneAt('avalanche naive', 3000, 5050);
    expect(before.headline).toMatch(/^All 50 keys expire together/);
    expect(during.count('gone')).toBe(50);
    expect((await sceneAt('avalanche jitter', 5050))[0].count('gone')).toBeLessThan(3);
  });
});

it('a filter’s probe has the bits that Redis holds, and stops at the first 0', async () => {
  const frames = await framesOf('penetration bloom', [1000, 2300, 3600, 4900, 6200]);
  const filters = frames.map(({ picture }) => picture.subject.filter);
  for (const { cells, probe } of filters) {
    const read = probe.cells.filter(({ value }) => value !== null);
    expect(probe.cells).toHaveLength(3);
    expect(read.map(({ value }) => value)).toEqual(read.map(({ at }) => cells[at]));
    expect(probe.passed).toBe(read.at(-1).value === 1);
  }
  expect(new Set(filters.map(({ probe }) => probe.passed)).size).toBe(2);
});

it('a holder outlives its lease and overlaps with the next, unless a watchdog refills it', async () => {
  const [overlap] = await sceneAt('locks setnx', 37_000);
  expect(overlap.headline).toBe('A and B each believe that the lock is theirs');
  expect([overlap.count('overlap'), overlap.says('holders 6379 lock')]).toEqual([1, 'A']);
  expect(overlap.count('unbacked')).toBeGreaterThan(0);
  const [watched] = await sceneAt('locks watchdog slow 100 crashes 0', 37_000);
  expect(['renewals', 'unbacked', 'overlap'].map(watched.count)).toEqual([3, 0, 0]);
});

it('by hand, a slow reader is seen to carry the old value into the cache, then and looking back', async () => {
  const { ask, session } = await start();
  await ask(':lab race consistency delete-second\n:lab step R1 R1 W1 W1\n:wait 1s');
  const frame = await see(session, 'lab');
  const carrying = seen(frame);
  expect(['cache value', 'database value', 'worker R1'].map(carrying.says)).toEqual([
    'empty',
    '101',
    'R1 has 100',
  ]);
  await ask(':lab step R1');
  expect(seen(await see(session, 'lab')).headline).toBe('The cache keeps 100, but the database has 101');
  const then = await momentAt(session, frame.beganAt + (frame.now - 500) * 1000);
  expect(seen(await see(session, 'lab', true, then)).headline).toBe(
    'R1 carries 100, but the database has 101',
  );
  expect(faultsOf([frame])).toEqual([]);
});

it('by hand, a worker that comes back from a crash does not take its old lock for its own', async () => {
  const { ask, session } = await start();
  await ask(':lab race locks\n:lab step A\n:lab crash A\n:lab resume A\n:lab step A');
  const { headline, says } = seen(await see(session, 'lab'));
  expect([headline, says('thought A')]).toEqual([
    'A has left its lock behind, and it never expires',
    'waits',
  ]);
  await ask('DEL lock');
  expect(seen(await see(session, 'lab')).headline).toBe('The lock is free');
});

it('a deadlock names its circle', async () => {
  expect((await sceneAt('lock-kinds two', 4000))[0].headline).toBe('Deadlock: A and B wait for each other');
});

it('a window’s edge lets in twice the limit, and the shelf and the queue add up', async () => {
  const [fixed] = await sceneAt('rate-limits fixed', 2600);
  expect([fixed.says('window'), fixed.count('over')]).toEqual(['20 in one second', 10]);
  const [sale] = await sceneAt('flash-sale naive', 3000);
  expect([sale.says('stock'), sale.chips('order').length]).toEqual(['-2', 12]);
  const [list] = await sceneAt('job-queues list', 14_000);
  expect(list.says('lost')).toBe('Vanished: 2');
  const [stream] = await sceneAt('job-queues stream crashes 20', 9000);
  expect([stream.says('lost'), stream.chips('kept').includes('job-9')]).toEqual(['Vanished: 0', true]);
});
