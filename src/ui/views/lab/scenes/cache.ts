/** The cache as a wall before the database. A key is as thick as its time left, and a request passes where there is none. */
import type { CacheSubject, Lookup, Query, Slot } from '../../../../world/labs/api';
import { textWidth } from '../../../kit/drawing/measure';
import { clamp, type Point, type Rect } from '../../../kit/drawing/shapes';
import { drawFilter, probeHeadline } from './filter';
import {
  along,
  block,
  cylinder,
  dot,
  type Framed,
  grid,
  head,
  type Headline,
  line,
  rounded,
  seconds,
  type Sheet,
} from './sheet';
import { drawWorker, rowsOf } from './workers';

type Frame = Framed<CacheSubject>;

/** A reply takes half a millisecond, which nobody could see. It is drawn for this long. */
const AFTERGLOW_MS = 400;
/** A query that queues for longer is red. */
const PATIENCE_MS = 200;
/** More keys than this are drawn as bricks, without their times. */
const MOST_ROWS = 60;

const isGone = ({ real, cached }: Slot): boolean => real && !cached;
const isLate = ({ at, startsAt }: Query): boolean => startsAt - at > PATIENCE_MS;
const shortKey = (key: string): string => key.split(':').at(-1)!;

function recent({ now, picture }: Frame): Lookup[] {
  return picture.subject.lookups.filter(({ at }) => now - at < 1000);
}

/** Returns the height at which each key is met. */
function drawWall(sheet: Sheet, { picture: { subject, up } }: Frame, wall: Rect): (key: string) => number {
  const { slots, strays, longestMs } = subject;
  const solid = { ...wall, height: strays.length > 0 ? wall.height * 0.5 : wall.height };
  const columns = slots.length > MOST_ROWS ? 10 : 1;
  const pitch = solid.height / Math.ceil(slots.length / columns);
  const placeOf = (at: number): Rect => ({
    x: wall.x + ((at % columns) * wall.width) / columns,
    y: wall.y + Math.floor(at / columns) * pitch,
    width: wall.width / columns - (columns > 1 ? 1 : 0),
    height: pitch - (slots.length > 1 ? Math.min(1, pitch / 4) : 0),
  });
  const left = ({ ttlMs }: Slot): number =>
    ttlMs === null || columns > 1 ? 1 : clamp(ttlMs / longestMs, 0.04, 1);
  const bricks = (wanted: (slot: Slot) => boolean, share: (slot: Slot) => number = () => 1): string[] =>
    slots.flatMap((slot, at) =>
      wanted(slot) ? block({ ...placeOf(at), width: placeOf(at).width * share(slot) }) : [],
    );

  const frame = { x: wall.x - 4, y: wall.y - 4, width: wall.width + 8, height: solid.height + 8 };
  sheet.draw('redis', up ? 'structure' : 'removed', 'line', rounded(frame, 6));
  sheet.draw('gone', 'removed', 'patch', ...bricks(isGone));
  if (slots.length === 1) sheet.draw('hole', 'removed', 'dashes', ...bricks(isGone));
  sheet.draw('cached', 'structure', 'bar', ...bricks(({ real, cached }) => real && cached, left));

  // Below the wall there is a row for each absent key that is asked for often, and two for all the others.
  const strayTop = wall.y + solid.height + 8;
  const strayPitch = (wall.y + wall.height + 4 - strayTop) / (strays.length + 2);
  const plugs = strays.flatMap(({ cached }, row) =>
    cached ? block({ ...wall, y: strayTop + row * strayPitch, height: strayPitch - 1 }) : [],
  );
  if (strays.length > 0)
    sheet.draw(
      'absent',
      'empty',
      undefined,
      rounded({ ...frame, y: strayTop - 2, height: wall.y + wall.height + 6 - strayTop }, 6),
    );
  sheet.draw('nulls', 'vote', 'bar', ...bricks(({ real, cached }) => !real && cached), ...plugs);

  return (key) => {
    const at = slots.findIndex((slot) => slot.key === key);
    if (at >= 0) return placeOf(at).y + pitch / 2;
    const row = strays.findIndex((slot) => slot.key === key);
    return strayTop + (row < 0 ? strays.length + 1 : row + 0.5) * strayPitch;
  };
}

/** Returns where each worker's query stands. */
function drawDatabase(
  sheet: Sheet,
  frame: Frame,
  body: Rect,
  queue: Rect,
  keyOf: (worker: string) => string,
): Map<string, Point> {
  const { now, series, byHand, running, picture } = frame;
  const { slots = 0, queries: all = [] } = picture.database ?? {};
  const queries = running ? all : [];
  const waiting = queries.filter(({ startsAt }) => startsAt > now);
  const served = queries.filter(({ startsAt }) => startsAt <= now);
  const late = waiting.some(isLate);
  const middle = body.x + body.width / 2;
  const places = new Map<string, Point>();
  sheet.draw('database', late ? 'removed' : 'plain', undefined, cylinder(body));

  // By hand a query is over within its step, so it stays on show until its worker's next line.
  const answers = frame.workers.flatMap(({ trail }) =>
    trail.slice(-1).filter(({ kind, result }) => byHand && kind === 'database' && result !== null),
  );
  const desks = body.y + Math.max(20, body.height * 0.42 - slots * 11);
  for (let desk = 0; desk < slots; desk++) {
    const rect = { x: body.x + 10, y: desks + desk * 22, width: body.width - 20, height: 19 };
    const query = served[desk];
    const answer = answers[desk - served.length];
    const words =
      query?.label ??
      (answer && (answer.result === 'nil' ? `${answer.label.split(' ').at(-1)} → nil` : answer.label));
    sheet.chip(
      `desk ${desk}`,
      rect,
      words ? 'visited' : 'empty',
      words?.replace(/^SELECT |(?<=^DELETE )item /, '') ?? '',
    );
    const asker = (query ?? answer)?.worker;
    if (asker) places.set(asker, [rect.x, rect.y + 10]);
  }
  for (const { worker } of answers)
    if (!places.has(worker)) places.set(worker, [body.x, desks + slots * 22 + 8]);

  const size = { width: picture.subject.strays.length > 0 ? 46 : 30, height: 19 };
  const line = { ...queue, y: desks + (queue.width > 6 * (size.width + 3) ? 11 : 0) };
  const spots = grid({ ...line, height: body.y + body.height - line.y }, size);
  let tail = body.x;
  waiting.slice(0, spots.length).forEach((query, place) => {
    const { x, y } = spots[place]!;
    const rect = { ...size, x: queue.x + queue.width - size.width - (x - spots[0]!.x), y };
    sheet.chip(`queue ${place}`, rect, isLate(query) ? 'removed' : 'visited', shortKey(keyOf(query.worker)));
    tail = Math.min(tail, rect.x);
  });
  if (waiting.length > 0) {
    for (const { worker } of queries) places.set(worker, [tail, line.y + 10]);
    const span = {
      text: sheet.text.queued(waiting.length),
      font: 'title',
      tone: late ? 'removed' : 'visited',
    } as const;
    sheet.write('queued', [queue.x + queue.width, line.y - 10], queue.width, span, 'end');
  }

  const history = series.queries ?? [];
  const floor = body.y + body.height - 10;
  const tall = floor - desks - slots * 22 - 6;
  if (!byHand && tall > 8) {
    const pitch = (body.width - 20) / history.length;
    // The scale has a floor, so that a trickle looks like one.
    const most = Math.max(6, ...history);
    const bar = (count: number, slice: number): string[] =>
      count > 0
        ? [
            block({
              x: body.x + 10 + slice * pitch,
              y: floor - (tall * count) / most,
              width: pitch,
              height: (tall * count) / most,
            }),
          ]
        : [];
    sheet.draw('load', 'visited', 'bar', ...history.flatMap(bar));
    sheet.draw(
      'load axis',
      'plain',
      'line',
      block({ x: body.x + 10, y: floor, width: body.width - 20, height: 0 }),
    );
  }
  if (!sheet.narrow)
    sheet.write('queries', [middle, sheet.height - 6], body.width + 2, {
      text: sheet.text.queries(frame.counts.queries ?? 0),
      font: 'note',
    });
  return places;
}

function drawBacklog(sheet: Sheet, count: number, area: Rect): void {
  const spots = grid(area, { width: 6, height: 6 }, 1.5);
  const centre = area.y + area.height / 2;
  // The crowd presses towards the workers.
  const distance = ({ x, y }: Rect): number => Math.hypot(area.x + area.width - x, (y - centre) * 0.6);
  const nearest = spots.sort((a, b) => distance(a) - distance(b)).slice(0, count);
  sheet.draw('backlog', 'removed', 'bar', ...nearest.map(({ x, y }) => dot([x + 3, y + 3], 3)));
}

function wallNote({ text }: Sheet, { slots, strays }: CacheSubject): string {
  const [{ key, cached, ttlMs }] = slots as [Slot];
  if (strays.length > 0) return strays.some((stray) => stray.cached) ? text.cachedNulls : text.absentIds;
  if (slots.length > 1) return text.rowsNote(slots.filter((slot) => slot.cached).length);
  return !cached
    ? text.keyGone(key)
    : ttlMs === null
      ? text.keyEndless(key)
      : text.keyLeft(key, seconds(ttlMs));
}

function headlineOf(sheet: Sheet, frame: Frame): Headline {
  const { text } = sheet;
  const { subject, database, up } = frame.picture;
  const { slots, strays, filter } = subject;
  const queries = database?.queries ?? [];
  const tone = queries.some(isLate) ? 'removed' : undefined;
  const gone = slots.filter(isGone);
  if (!up) return { words: text.down, tone: 'removed' };
  if (filter?.probe) return probeHeadline(sheet, filter, filter.probe);
  if (strays.length > 0) {
    const real = new Set(slots.filter((slot) => slot.real).map(({ key }) => key));
    const asked = (frame.byHand ? subject.lookups : recent(frame)).filter(({ key }) => !real.has(key));
    const through = asked.filter(({ outcome }) => outcome === 'miss').length;
    if (asked.length === 0) return { words: text.itemsCached(slots.filter(({ cached }) => cached).length) };
    if (asked.length === 1 && through === 1) return { words: text.oneThrough(shortKey(asked[0]!.key)), tone };
    return {
      words: text.absentThrough(through, asked.length),
      tone: tone ?? (frame.byHand && through > 1 ? 'removed' : undefined),
    };
  }
  if (slots.length > 1) {
    if (gone.length > 0) return { words: text.keysGone(gone.length, slots.length, queries.length), tone };
    const times = slots.flatMap(({ ttlMs }) => ttlMs ?? []);
    if (times.length === 0) return { words: text.itemsCached(slots.length) };
    const [first, last] = [Math.min(...times), Math.max(...times)];
    return {
      words:
        last - first < 500
          ? text.expireTogether(times.length, seconds(last))
          : text.expireApart(seconds(first), seconds(last)),
    };
  }
  const [{ key, ttlMs }] = slots as [Slot];
  if (gone.length === 0)
    return {
      words:
        queries.length > 0
          ? text.hotReloading(key)
          : ttlMs === null
            ? text.hotEndless(key)
            : text.hotAnswers(key, seconds(ttlMs)),
    };
  const busy = frame.workers.filter((worker) => worker.busy);
  const loading = busy.filter(
    ({ kind, trail }) => kind === 'database' || trail.at(-1)?.kind === 'database',
  ).length;
  if (loading > 1) return { words: text.stampede(key, loading), tone: 'removed' };
  return { words: loading === 1 ? text.oneLoads(key, busy.length - 1) : text.hotGone(key) };
}

export function drawCache(sheet: Sheet, frame: Frame): Headline {
  const { width, height, narrow, text } = sheet;
  const { workers, now, byHand, running, picture } = frame;
  const { subject } = picture;
  const { filter, lookups, backlog } = subject;

  const titles = sheet.top + 7 + (narrow && filter ? 92 : 0);
  const [top, bottom] = [titles + 14, height - 20];
  const band = { y: top, height: bottom - top };
  const crew = { x: narrow || byHand ? 0 : filter ? 24 : 46, width: 46 };
  const start = crew.x + crew.width;
  const gate =
    filter && !narrow
      ? { x: start + width * 0.055, y: titles - 7, width: width * 0.35, height: bottom - titles + 11 }
      : null;
  const base = { ...band, width: clamp(width * (gate ? 0.15 : 0.19), 84, 170), x: 0 };
  base.x = width - base.width - 1;
  const wall = {
    ...band,
    x: gate ? gate.x + gate.width + 18 : width * 0.35,
    width: width * (gate ? 0.08 : 0.14),
  };
  const behind = wall.x + wall.width + 4;
  const queue = { ...band, x: behind + (narrow ? 8 : 22), width: 0 };
  queue.width = base.x - 6 - queue.x;

  const title = (id: string, x: number, room: number, words: string): void =>
    sheet.write(id, [x, titles], room, { text: words, font: 'title' });
  title('redis', wall.x + wall.width / 2, 80, 'Redis');
  title('database', base.x + base.width / 2, base.width, text.database);
  const crowd = backlog > 0 && running;
  const crewTitle = {
    text: crowd ? text.backlog(backlog) : text.workers,
    font: 'title',
    tone: crowd ? 'removed' : undefined,
  } as const;
  sheet.write(
    'workers',
    [crowd ? 0 : crew.x, titles],
    (gate?.x ?? wall.x) - 4 - (crowd ? 0 : crew.x),
    crewTitle,
    'start',
  );
  if (crowd && crew.x > 0) drawBacklog(sheet, backlog, { ...band, x: 0, width: crew.x - 5 });
  sheet.write('wall', [wall.x + wall.width / 2, height - 6], narrow ? 270 : 250, {
    text: wallNote(sheet, subject),
    font: 'note',
  });

  const latest = new Map(lookups.map((lookup) => [lookup.worker, lookup]));
  const missOf = (name: string): Lookup | undefined => {
    const lookup = latest.get(name);
    return lookup?.outcome === 'miss' ? lookup : undefined;
  };
  const heightOf = drawWall(sheet, frame, wall);
  const { middles, pitch } = rowsOf(workers.length, band);
  const from = (name: string): Point => [
    start,
    middles[workers.findIndex((worker) => worker.name === name)]!,
  ];
  // Requests for a single key meet it along its whole height.
  const meets = ({ key, worker }: Pick<Lookup, 'key' | 'worker'>): number =>
    subject.slots.length === 1 ? along(from(worker), [0, top + band.height / 2], 0.45)[1] : heightOf(key);
  const face = gate?.x ?? wall.x - 4;

  const glowing = byHand
    ? [...latest.values()]
    : lookups.filter(({ at }) => running && now - at < AFTERGLOW_MS);
  for (const [outcome, tone] of [
    ['hit', 'new'],
    ['refused', 'vote'],
  ] as const) {
    const rays = glowing
      .filter((lookup) => lookup.outcome === outcome)
      .map((lookup) => ({ ...lookup, home: from(lookup.worker), turn: [face, meets(lookup)] as Point }));
    if (byHand) {
      const onward = ([, y]: Point): Point[] => (outcome === 'hit' ? [[wall.x - 4, y]] : []);
      sheet.draw(
        `${outcome} rays`,
        tone,
        'line',
        ...rays.map(({ home, turn }) => line(home, turn, ...onward(turn))),
      );
      sheet.draw(outcome, tone, 'bar', ...rays.map(({ home, turn }) => head(turn, home)));
      continue;
    }
    // With traffic, lines to each worker would be a tangle. Answers fly straight back from where they were found.
    const flights = rays.map(({ at, turn }) => {
      const place = along(turn, [start + 6, turn[1]], (now - at) / AFTERGLOW_MS);
      return { place, tail: [Math.min(face, place[0] + 26), place[1]] as Point };
    });
    sheet.draw(`${outcome} rays`, tone, 'trace', ...flights.map(({ place, tail }) => line(place, tail)));
    sheet.draw(outcome, tone, 'bar', ...flights.map(({ place }) => dot(place, 4)));
  }

  // The rays go under the database's chips, whose places they need. So those are laid out first, and drawn last.
  const later = sheet.aside(() => drawDatabase(sheet, frame, base, queue, (name) => missOf(name)?.key ?? ''));
  const [through, stopped, ends]: [string[], string[], string[]] = [[], [], []];
  for (const { name, busy } of workers) {
    const miss = missOf(name);
    const place = later.result.get(name);
    if (!miss || !(place ?? busy)) continue;
    const y = meets(miss);
    const way: Point[] = [from(name), [face, y], [place ? behind : wall.x + wall.width / 2, y]];
    (place ? through : stopped).push(line(...way, ...(place ? [place] : [])));
    ends.push(place ? head(way[2]!, place) : dot(way[2]!, 4.5));
  }
  sheet.draw('missed', 'visited', 'dashes', ...stopped);
  sheet.draw('through', 'visited', 'line', ...through);
  later.draw();
  sheet.draw('ends', 'visited', 'bar', ...ends);

  const [only, second] = subject.slots;
  if (only && !second) {
    const tag = { x: wall.x + 4, y: top + 4, width: wall.width - 8, height: 22 };
    sheet.chip('only', tag, only.cached ? 'structure' : 'empty', only.key, 'large');
  }
  if (filter) drawFilter(sheet, filter, gate ?? { x: 1, y: sheet.top, width: width - 2, height: 88 });
  const others = picture.keys.filter(({ name }) => name !== filter?.key).slice(0, narrow ? 1 : 2);
  others.forEach(({ name }, at) =>
    sheet.chip(`key ${name}`, { x: behind + 4 + at * 60, y: top - 4, width: 57, height: 17 }, 'vote', name),
  );
  if (byHand && !filter && !narrow) {
    for (const { worker, key, outcome } of latest.values()) {
      const [x, y] = from(worker);
      const rect = {
        x: x + 12,
        y: y - 9,
        width: Math.min(textWidth(key, 'small') + 10, face - x - 24),
        height: 18,
      };
      sheet.chip(`asked ${worker}`, rect, outcome === 'hit' ? 'new' : 'visited', key);
    }
  }
  const tall = Math.min(pitch - 2, 28);
  workers.forEach((worker, row) =>
    drawWorker(sheet, worker, { ...crew, y: middles[row]! - tall / 2, height: tall }),
  );
  if (!narrow)
    sheet.legend([0, height - 6], wall.x + wall.width / 2 - 110, [
      ['new', text.hit],
      ['visited', text.miss],
      ...(filter ? [['vote', text.refused] as ['vote', string]] : []),
    ]);
  return headlineOf(sheet, frame);
}
