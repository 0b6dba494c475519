/** Each worker's lease in Redis, draining, over what it believes. Time runs into its card, which points at the lock. */
import type { LockSight, LocksSubject, Standing, WorkerFrame } from '../../../../world/labs/api';
import { clamp, type Point, type Rect, type Tone } from '../../../kit/drawing/shapes';
import {
  along,
  block,
  cross,
  dot,
  type Framed,
  head,
  type Headline,
  line,
  rounded,
  seconds,
  type Sheet,
} from './sheet';
import { news } from './verdict';
import { rowsOf } from './workers';

type Frame = Framed<LocksSubject>;

/** The present is drawn this wide, so that what has only just happened can be seen. */
const PRESENT = 16;
const BAR = 9;
const BY_HAND_MS = 120_000;

interface Contender extends Standing {
  worker: WorkerFrame;
  track: Standing[];
}

const isRenewal = (track: Standing[], at: number): boolean => {
  const [before, { from, lease, believes }] = [track[at - 1], track[at]!];
  const old = before?.lease;
  return (
    typeof old === 'number' &&
    typeof lease === 'number' &&
    old > from &&
    lease - old > 1000 &&
    String(believes) === String(before!.believes)
  );
};

function contenders({ workers, picture }: Frame): Contender[] {
  // A monitor has a longer name, and takes no lock.
  return workers
    .filter(({ name }) => name.length <= 2)
    .map((worker) => {
      const track = picture.subject.tracks[worker.name]!;
      const standing = track.at(-1)!;
      // One that waits for a release although it has all that it asked for, waits for its own.
      const own = worker.doing?.startsWith('message') ? (standing.believes[0] ?? null) : null;
      return { ...standing, wants: standing.wants ?? own, worker, track };
    });
}

function drawLanes(sheet: Sheet, frame: Frame, crew: Contender[], area: Rect): void {
  const { now, byHand } = frame;
  const { windowMs, longestMs } = frame.picture.subject;
  const span = clamp(now * 1.05, windowMs / 4, byHand ? BY_HAND_MS : windowMs);
  const edge = area.x + area.width;
  const xOf = (at: number): number =>
    at === Infinity
      ? edge
      : edge - PRESENT - ((now - Math.max(at, now - span)) / span) * (area.width - PRESENT);
  const { middles, pitch } = rowsOf(crew.length, area);
  const tall = Math.min(pitch - BAR - 8, 46);
  const marks = {
    floor: [],
    lease: [],
    edges: [],
    rests: [],
    endless: [],
    renewals: [],
    waits: [],
    backed: [],
    unbacked: [],
    pauses: [],
    crashes: [],
  } as Record<string, string[]>;
  const clashes: [number, number][] = [];

  crew.forEach(({ track }, row) => {
    const floor = middles[row]! + (tall - BAR) / 2;
    const level = floor + 1 + BAR / 2;
    const bar = (from: number, to: number): string =>
      block({ x: xOf(from), y: floor + 1, width: xOf(to) - xOf(from), height: BAR });
    marks.floor!.push(line([area.x, floor], [edge, floor]));
    track.forEach(({ from, lease, believes, wants, mishap, clashes: clashing }, at) => {
      const to = track[at + 1]?.from ?? Infinity;
      if (to < now - span) return;
      // Until when Redis backs it, within this stretch.
      const until = lease === null ? from : lease === 'endless' || lease > now ? to : Math.min(to, lease);
      if (lease !== null && until > now - span) {
        const topAt = (time: number): Point => {
          const left = lease === 'endless' ? longestMs : lease - clamp(time, now - span, now);
          return [xOf(time), floor - tall * (longestMs > 0 ? clamp(left / longestMs, 0, 1) : 1)];
        };
        const corners = [topAt(from), topAt(Math.min(until, now)), topAt(until)];
        marks[lease === 'endless' ? 'endless' : 'lease']!.push(
          `${line([xOf(from), floor], ...corners, [xOf(until), floor])}z`,
        );
        if (lease !== 'endless') marks.edges!.push(line(...corners));
        if (isRenewal(track, at) && from > now - span) marks.renewals!.push(dot(topAt(from), 3.5));
      }
      if (believes.length > 0 || clashing) {
        if (until > from) marks.backed!.push(bar(from, until));
        if (to > until) marks.unbacked!.push(bar(until, to));
      } else if (mishap === 'pause') marks.rests!.push(bar(from, to));
      else if (wants) marks.waits!.push(line([xOf(from), level], [xOf(to), level]));
      if (mishap === 'pause')
        for (let x = Math.ceil(xOf(from) / 6) * 6; x < xOf(to) - 2; x += 6)
          marks.pauses!.push(block({ x, y: floor + 0.5, width: 3, height: BAR + 1 }));
      if (mishap === 'crash' && track[at - 1]?.mishap !== 'crash' && from > now - span)
        marks.crashes!.push(cross([xOf(from), level], 5));
      if (clashing) clashes.push([xOf(from), xOf(to)]);
    });
  });

  const overlaps = clashes
    .sort(([a], [b]) => a - b)
    .reduce<[number, number][]>((joined, [from, to]) => {
      const last = joined.at(-1);
      if (last && from <= last[1] + 1) last[1] = Math.max(last[1], to);
      else joined.push([from, to]);
      return joined;
    }, []);
  sheet.draw(
    'overlap',
    'removed',
    undefined,
    ...overlaps.map(([from, to]) => rounded({ ...area, x: from, width: Math.max(3, to - from) }, 4)),
  );
  sheet.draw('floor', 'plain', 'trace', ...marks.floor!);
  sheet.draw('lease', 'structure', 'wash', ...marks.lease!);
  sheet.draw('edges', 'structure', 'line', ...marks.edges!);
  sheet.draw('endless', 'visited', 'wash', ...marks.endless!);
  sheet.draw('renewals', 'vote', 'bar', ...marks.renewals!);
  sheet.draw('waits', 'plain', 'dashes', ...marks.waits!);
  sheet.draw('rests', 'muted', 'bar', ...marks.rests!);
  sheet.draw('backed', 'new', 'bar', ...marks.backed!);
  sheet.draw('unbacked', 'removed', 'bar', ...marks.unbacked!);
  sheet.draw('pauses', 'plain', 'patch', ...marks.pauses!);
  sheet.draw('crashes', 'removed', 'line', ...marks.crashes!);

  const { text } = sheet;
  const last = overlaps.at(-1);
  const x = last && clamp((last[0] + last[1]) / 2, 42, edge - 42);
  if (x) sheet.write('overlap', [x, area.y - 8], 84, { text: text.overlap, font: 'title', tone: 'removed' });
  if (!x || x > 110)
    sheet.write('ago', [area.x, area.y - 8], 66, { text: text.ago(seconds(span)), font: 'note' }, 'start');
  if (!x || x < edge - 76)
    sheet.write('now', [edge, area.y - 8], 30, { text: text.now, font: 'note' }, 'end');
  const extra: [Tone, string][] = marks.renewals!.length > 0 ? [['vote', text.renewed]] : [];
  if (marks.endless!.length > 0) extra.push(['visited', text.noLease]);
  const keys: [Tone, string][] = [
    ['structure', text.lease],
    ['new', text.believes],
    ['removed', text.mistaken],
    ...extra,
    ['plain', text.waits],
  ];
  sheet.legend([0, sheet.height - 6], sheet.width - (sheet.narrow ? 0 : 110), keys);
}

/** Its body empties as the lease drains. */
function drawPadlock(
  sheet: Sheet,
  frame: Frame,
  lock: LockSight,
  [x, y]: Point,
  size: number,
  orphan: boolean,
): void {
  const { key, port, up, holders, ttlMs } = lock;
  const id = `${port} ${key}`;
  const held = holders.length > 0;
  const body = { x: x - size / 2, y: y - size * 0.14, width: size, height: size * 0.64 };
  const r = size * 0.26;
  const lift = held ? 0 : size * 0.14;
  const tone: Tone = !up
    ? 'removed'
    : !held
      ? 'plain'
      : ttlMs === null
        ? orphan
          ? 'removed'
          : 'visited'
        : 'structure';
  const shackle = `M${x - r} ${body.y}v${-size * 0.1 - lift}a${r} ${r} 0 0 1 ${2 * r} 0v${size * (held ? 0.1 : 0.04)}`;
  if (up) sheet.draw(`shackle ${id}`, tone, 'line', shackle);
  const share = !held ? 0 : ttlMs === null ? 1 : clamp(ttlMs / frame.picture.subject.longestMs, 0, 1);
  if (share > 0)
    sheet.draw(
      `left ${id}`,
      tone,
      'wash',
      rounded({ ...body, y: body.y + body.height * (1 - share), height: body.height * share }, 4),
    );
  sheet.draw(`lock ${id}`, tone, up ? 'line' : 'dashes', rounded(body, 4));
  const names = up
    ? holders
        .map(({ name, count }) => `${name ?? '?'}${count > 1 ? `×${count}` : ''}`)
        .sort()
        .join(holders.length > 2 ? '' : ' ')
    : '✕';
  const centre: Point = [x, body.y + body.height / 2];
  if (size > 64) sheet.figure(`holders ${id}`, centre, size - 4, names, 'plain');
  else
    sheet.write(`holders ${id}`, centre, size, {
      text: names,
      font: size > 44 ? 'large' : 'strong',
      tone: up ? 'plain' : tone,
    });
}

/** Returns where lines meet each lock. */
function drawLocks(sheet: Sheet, frame: Frame, crew: Contender[], area: Rect): Point[] {
  const { text, narrow } = sheet;
  const { locks } = frame.picture.subject;
  const alone = locks.length === 1;
  const nodes = new Set(locks.map(({ port }) => port)).size > 1;
  const { middles, pitch } = rowsOf(locks.length, area);
  const size = Math.min(
    alone ? pitch - 50 : pitch - 3,
    alone ? Math.min(area.width - 8, 110) : narrow ? 34 : 52,
  );
  sheet.write('redis', [area.x + area.width / 2, area.y - 8], area.width, { text: 'Redis', font: 'title' });
  return locks.map((lock, at) => {
    const { key, port, up, holders, ttlMs, asked } = lock;
    const [x, y] = alone ? [area.x + area.width / 2, middles[0]! - 14] : [area.x + size / 2, middles[at]!];
    const orphan = holders.some(
      ({ name }) => !crew.find(({ worker }) => worker.name === name)?.believes.includes(key),
    );
    drawPadlock(sheet, frame, lock, [x, y], size, orphan);
    const state = !up
      ? text.nodeDown
      : holders.length === 0
        ? text.free
        : ttlMs === null
          ? text.noLease
          : text.left(seconds(ttlMs));
    const name = !nodes ? key : asked || narrow || !up ? String(port) : text.replica;
    const [place, room, anchor] = alone
      ? ([[x, y + size / 2 + 12], area.width, 'middle'] as const)
      : ([[x + size / 2 + 6, y - 3], area.width - size - 6, 'start'] as const);
    sheet.write(`name ${at}`, [place[0], place[1]], room, { text: name, font: 'small' }, anchor);
    if (alone || !narrow)
      sheet.write(
        `state ${at}`,
        [place[0], place[1] + 13],
        room,
        { text: state, font: 'title', tone: !up || (orphan && ttlMs === null) ? 'removed' : 'plain' },
        anchor,
      );
    return [x - size / 2 - 2, y + size * 0.18];
  });
}

function circleOf(crew: Contender[]): string[] | null {
  for (const first of crew) {
    const circle: string[] = [];
    for (let waiter: Contender | undefined = first; waiter && circle.length < crew.length;) {
      const { wants, worker }: Contender = waiter;
      circle.push(worker.name);
      waiter =
        worker.kind === 'wait'
          ? crew.find(({ believes }) => wants !== null && believes.includes(wants))
          : undefined;
      if (waiter === first) return circle;
    }
  }
  return null;
}

function headlineOf(sheet: Sheet, frame: Frame, crew: Contender[]): Headline {
  const { text } = sheet;
  const names = (wanted: (each: Contender) => boolean): string[] =>
    crew.filter(wanted).map(({ worker }) => worker.name);
  const told = news(sheet, frame);
  const clashing = names(({ clashes }) => clashes);
  const circle = circleOf(crew);
  if (clashing.length > 1) return { words: text.bothBelieve(clashing), tone: 'removed' };
  if (circle) return { words: text.deadlock(circle), tone: 'removed' };
  if (told) return told;
  const [mistaken] = names(({ believes, lease }) => believes.length > 0 && lease === null);
  if (mistaken) return { words: text.lostUnawares(mistaken), tone: 'removed' };
  const holders = crew.filter(({ lease }) => lease !== null);
  const [holder] = holders;
  if (!holder)
    return {
      words: frame.picture.subject.locks.some((lock) => lock.holders.length > 0)
        ? text.noMajority
        : text.nobody,
    };
  const { worker, lease, believes, track } = holder;
  const left = typeof lease === 'number' ? seconds(lease - frame.now) : null;
  if (holders.length > 1) return { words: text.share(names((each) => each.lease !== null)) };
  // Its reply may still be on the way.
  if (believes.length === 0 && !(worker.kind === 'redis' && worker.begun))
    return left
      ? { words: text.orphaned(worker.name, left) }
      : { words: text.stuck(worker.name), tone: 'removed' };
  if (!left) return { words: text.holdsEndless(worker.name) };
  if (worker.state === 'paused') return { words: text.pausedHolder(worker.name, left) };
  return {
    words: isRenewal(track, track.length - 1)
      ? text.refilled(worker.name, left)
      : text.holds(worker.name, left),
  };
}

export function drawLocksScene(sheet: Sheet, frame: Frame): Headline {
  const { width, height, narrow, text } = sheet;
  const { locks } = frame.picture.subject;
  const crew = contenders(frame);
  const band = { y: sheet.top + 16, height: height - sheet.top - 34 };
  const right = narrow ? 72 : clamp(width * 0.18, 116, 150);
  const card = { width: narrow ? 78 : 118, x: 0 };
  card.x = width - right - (narrow ? 26 : width * 0.08) - card.width;
  drawLanes(sheet, frame, crew, { ...band, x: 1, width: card.x - 1 });
  const places = drawLocks(sheet, frame, crew, { ...band, x: width - right, width: right });
  const fact = frame.picture.database && frame.facts.at(-1);
  if (fact && !narrow)
    sheet.write(
      'fact',
      [width, height - 6],
      106,
      { text: `${sheet.say(fact.label)} ${fact.value}`, font: 'title' },
      'end',
    );

  const { middles, pitch } = rowsOf(crew.length, band);
  const tall = Math.min(pitch - 4, 50);
  const circle = circleOf(crew) ?? [];
  crew.forEach(({ worker, believes, wants, lease, clashes }, row) => {
    const { name, state, behind } = worker;
    const y = middles[row]!;
    const from: Point = [card.x + card.width, y];
    const towards = (key: string | null): Point | undefined => {
      const asked = places.filter((_, at) => locks[at]!.key === key && locks[at]!.asked);
      return asked[Math.floor(asked.length / 2)];
    };
    const granted = places.filter((_, at) => locks[at]!.holders.some((holder) => holder.name === name));
    const mine = believes.length > 0;
    const wrong = mine && lease === null;
    sheet.draw(
      `grant ${name}`,
      mine ? 'structure' : 'plain',
      mine ? 'line' : 'dashes',
      ...granted.map((place) => line(from, place)),
    );
    const lost = wrong && towards(believes[0]!);
    if (lost)
      sheet.draw(
        `lost ${name}`,
        'removed',
        'line',
        line(from, along(from, lost, 0.45)),
        cross(along(from, lost, 0.6), 4.5),
      );
    const wanted = towards(wants);
    if (wanted) {
      const way: [Point, Point] = [
        [from[0], y + 8],
        along([from[0], y + 8], [wanted[0], wanted[1] + 6], 0.94),
      ];
      sheet.draw(`wants ${name}`, 'visited', 'dashes', line(...way));
      sheet.draw(`asks ${name}`, 'visited', 'bar', head(...way));
    }

    const tone: Tone =
      wrong || clashes || circle.includes(name)
        ? 'removed'
        : mine
          ? 'new'
          : state === 'crashed'
            ? 'muted'
            : 'plain';
    const thought = state === 'crashed' ? text.crashed : mine ? text.mine : wants ? text.waits : '';
    const note =
      state === 'paused'
        ? text.paused
        : wants && mine
          ? text.waitsFor(wants)
          : mine && behind.length > 0
            ? text.watchdog
            : worker.kind === 'work'
              ? worker.doing!
              : '';
    sheet.draw(`card ${name}`, tone, undefined, rounded({ ...card, y: y - tall / 2, height: tall }, 6));
    const first = note ? y - 7 : y;
    sheet.write(`worker ${name}`, [card.x + 7, first], 30, { text: name, font: 'large' }, 'start');
    sheet.write(
      `thought ${name}`,
      [card.x + card.width - 6, first],
      card.width - (narrow ? 24 : 44),
      { text: thought, font: 'title', tone: mine ? tone : 'muted' },
      'end',
    );
    sheet.write(
      `note ${name}`,
      [card.x + card.width - 6, y + 8],
      card.width - 10,
      { text: note, font: 'note', tone: note === text.watchdog ? 'vote' : undefined },
      'end',
    );
  });
  return headlineOf(sheet, frame, crew);
}
