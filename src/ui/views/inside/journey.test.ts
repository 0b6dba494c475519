import { describe, expect, it } from 'vitest';
import { see, start } from '../../../world/session.test-helpers';
import { fit } from '../../kit/drawing/fit';
import { type Drawing, spansWidth } from '../../kit/drawing/shapes';
import { beatsOf } from './beats';
import { captions } from './captions';
import { CASES } from './journey.test-helpers';
import { layoutInside } from './layout';
import { pictureOf } from './picture';

/** Runs `setup` and then `line`, lets `micros` pass, and gives what the map makes of the line. */
async function journeyOf(setup, line, { micros = 0, ...options } = {}) {
  const { session, submit, advance } = await start(0, options);
  await submit(setup);
  const update = await submit(line);
  if (micros > 0) await advance(micros);
  const trace = update.trace?.trace ?? null;
  const entry = update.entries.findLast((each) =>
    trace ? each.trace === update.trace.id : each.line !== null,
  );
  const request = {
    inside: true,
    keyspace: { db: 0 },
    clients: true,
    disk: true,
    key: trace?.after.key?.name,
  };
  const frames = await session.frame(null, request);
  const journey = trace && entry.line !== null ? await see(session, 'journey', { at: entry.at }) : null;
  const { chart } = trace ? (trace.loop?.after ?? { chart: null }) : await see(session, 'loop');
  const beats = beatsOf({ trace, entry, journey, chart, logs: frames.disk.writes.aof !== 'off' });
  const subject = { title: entry.input, trace, journey, beats };
  const pictures = beats.map((_, index) => pictureOf(frames, subject, index, { you: 1, fresh: false }));
  return { beats, pictures };
}

const actions = { enter() {}, leads: () => true, openKey() {}, type() {} };
const ROOMS = [
  { width: 740, height: 230 },
  { width: 690, height: 230 },
  { width: 360, height: 300 },
];
const draw = (picture, room = ROOMS[0], language = 'en') =>
  layoutInside(picture, actions, { ...room, language, details: false, squeeze: 0 });

function labelsOf({ items }: Drawing) {
  return items.flatMap((item) =>
    item.labels.map(({ x, y, anchor, spans }) => {
      const width = spansWidth(spans);
      const left = x - width * { start: 0, middle: 0.5, end: 1 }[anchor];
      const text = spans.map((span) => span.text).join('');
      return {
        text,
        inside: left >= -1 && left + width <= item.width + 1,
        left: item.x + left,
        width,
        y: item.y + y,
      };
    }),
  );
}

const wordsIn = (drawing, part) =>
  labelsOf({ ...drawing, items: drawing.items.filter(({ id }) => id === part) })
    .slice(1)
    .map(({ text }) => text);

describe.each(Object.entries(CASES))('%s', (_, [setup, line, options, path]) => {
  it('takes its own path, with one part marked and every label legible', async () => {
    const { beats, pictures } = await journeyOf(setup, line, options);
    expect(beats.map(({ kind, at }) => kind.split(' ')[0] + (at === null ? '?' : '')).join(' ')).toBe(path);
    expect(new Set(beats.map(({ id }) => id)).size).toBe(beats.length);
    for (const language of ['en', 'zh'])
      for (const [index, picture] of pictures.entries()) {
        expect(beats[index].says(captions[language])).not.toMatch(/undefined|NaN/);
        for (const room of ROOMS) {
          const drawing = draw(picture, room, language);
          expect([drawing.width <= room.width, drawing.height <= room.height]).toEqual([true, true]);
          expect(drawing.items.filter(({ mark }) => mark).map(({ data }) => data.part)).toEqual([
            beats[index].part,
          ]);
          const labels = labelsOf(drawing);
          const meet = (a, b) =>
            a !== b && Math.abs(a.y - b.y) < 11 && a.left < b.left + b.width && b.left < a.left + a.width;
          expect(labels.filter((a) => !a.inside || labels.some((b) => meet(a, b)))).toEqual([]);
        }
      }
  }, 60_000);
});

it('a write is drawn only where it has got to', async () => {
  const [setup, line] = CASES['a logged write'];
  const { beats, pictures } = await journeyOf(setup, line, { topology: 'replicas', micros: 10_000 });
  const at = (kind) => draw(pictures[beats.findIndex((beat) => beat.kind === kind)]);
  const hasKey = (drawing) => drawing.items.some(({ id }) => id === 'key name');
  expect(['read', 'find', 'store'].map((kind) => hasKey(at(kind)))).toEqual([false, false, true]);
  expect(wordsIn(at('store'), 'object')).toEqual(['Ada']);
  expect(wordsIn(at('store'), 'replica 6380')).toEqual(['up to date']);
  expect(wordsIn(at('log'), 'replica 6380')).toEqual(['32 B behind']);
  expect(wordsIn(at('log'), 'cache')).toEqual(['empty']);
  expect(wordsIn(at('write'), 'buffer')).toEqual(['empty']);
  expect(wordsIn(at('reply'), 'cache')).toEqual(['SET name Ada']);
});

it('a push is seen whole before a waiting client takes from it', async () => {
  const { beats, pictures } = await journeyOf(':client 2\nBLPOP jobs 0\n:client 1', 'RPUSH jobs a b');
  const [stored, woken] = ['store', 'wake'].map((kind) => beats.findIndex((beat) => beat.kind === kind));
  expect(beats[stored].says(captions.en)).toContain('a list of 2 elements');
  expect([stored, woken].map((index) => wordsIn(draw(pictures[index]), 'object'))).toEqual([
    ['a', 'b'],
    ['b'],
  ]);
});

it('half of the stage gets the upright map, whole', async () => {
  const [picture] = (await journeyOf('PING', 'SET a 1')).pictures;
  const stage = { width: 640, height: 345 };
  const { drawing, camera } = fit(
    (room) => layoutInside(picture, actions, { ...room, language: 'en', details: false }),
    stage,
  );
  expect(drawing.width * camera.scale).toBeLessThan(stage.width);
  expect(drawing.height * camera.scale).toBeLessThan(stage.height);
});

it('a crash leaves the page cache its write, and a power cut takes it', async () => {
  const cacheAfter = async (name) => {
    const { pictures, beats } = await journeyOf(...CASES[name]);
    const { cells } = draw(pictures.at(-1)).items.find(({ id }) => id === 'cache');
    return [cells[1].tone, beats.at(-1).says(captions.en)];
  };
  expect(await cacheAfter('a crash')).toEqual([
    'structure',
    expect.stringContaining('No acknowledged write'),
  ]);
  expect(await cacheAfter('a power cut')).toEqual(['removed', expect.stringContaining('1 of 2')]);
});

it('each line that the map offers turns its part on', async () => {
  const linesOn = async (setup, line) =>
    draw((await journeyOf(setup, line)).pictures.at(-1)).items.flatMap(({ data }) => data?.line ?? []);
  const offered = await linesOn('SET a 1', 'PING');
  expect(offered).toEqual(['CONFIG SET appendonly yes', 'BGSAVE', ':add replica']);
  for (const line of offered) expect(await linesOn(`SET a 1\n${line}`, 'PING')).not.toContain(line);
});
