/** The backlog as a ring that the master writes round. A replica can go on where it stopped until it is lapped. */
import type { Resync } from '../../../engine/replication/event-kinds';
import { byteSize, duration } from '../../kit/drawing/format';
import { cutEnd } from '../../kit/drawing/measure';
import {
  caption,
  type Cell,
  centred,
  clamp,
  type Drawing,
  enclose,
  headline,
  HEADLINE_HEIGHT,
  type Item,
  type Options,
  type Point,
  type Tone,
} from '../../kit/drawing/shapes';
import type { Namer } from '../../../narrative/names';
import { missed } from '../../../narrative/replication';
import type { DataNode, Place, Standing } from './places';
import { backlogText } from './text';

const BEADS = 32;
const BEAD = 6.5;
const RADIUS = 68;
const MARKER = 11;
const SIZE = 2 * (RADIUS + BEAD + 2 * MARKER + 2);
const ROW = 42;
const PANEL = 360;
/** A resync is the headline for so many microseconds. */
const NEWS = 30_000_000;

/** The worst first. */
const TONES: Record<Standing, Tone> = {
  lapsed: 'removed',
  ahead: 'removed',
  stranger: 'removed',
  waiting: 'visited',
  receiving: 'visited',
  away: 'visited',
  behind: 'visited',
  level: 'new',
};
const rank = ({ standing }: Place): number => Object.keys(TONES).indexOf(standing);

export interface RingScene {
  at: number;
  source: DataNode;
  places: Place[];
  /** The latest since the run began. */
  resync: (Resync & { at: number }) | undefined;
  /** Whether a cut has been healed, and the connections have outlived it. */
  unbroken: boolean;
  name: Namer;
}

type Text = (typeof backlogText)['en'];

const isPartial = ({ verdict }: Resync): boolean => verdict === 'continue' || verdict === 'continuePrevious';

function headlineOf(
  { at, source, resync, name }: RingScene,
  worst: Place | undefined,
  { headlines }: Text,
): string {
  if (!worst) return headlines.alone(name(source.port));
  if (worst.standing !== 'level')
    return headlines[worst.standing](name(worst.node.port), name(source.port), byteSize(worst.bytes));
  if (!resync?.replica || at - resync.at > NEWS) return headlines.level(name(source.port));
  const who = name(resync.replica);
  return isPartial(resync) ? headlines.partial(who, byteSize(missed(resync))) : headlines.full(who);
}

/** Of the bytes that a lapped replica missed, those that the backlog no longer has. */
const lostOf = (missing: number, { replication }: DataNode): number =>
  missing - (replication.backlog?.length ?? 0);

function marker(id: string, [x, y]: Point, label: string, tone: Tone): Item {
  const size = { width: 2 * MARKER, height: 2 * MARKER };
  const cells: Cell[] = [{ x: 0, y: 0, ...size, tone, look: 'round' }];
  return {
    id,
    x: x - MARKER,
    y: y - MARKER,
    ...size,
    cells,
    labels: [centred(MARKER, MARKER, label, 'strong', tone)],
  };
}

function ring({ source, name }: RingScene, worst: Place | undefined, left: number, text: Text): Item[] {
  const { backlog, offset } = source.replication;
  // Redis 7 frees whole blocks, so it may hold more than its setting.
  const capacity = Math.max(backlog?.size ?? 1, backlog?.length ?? 0);
  const beadsFor = (bytes: number): number => clamp(Math.ceil((bytes / capacity) * BEADS), 0, BEADS);
  const head = backlog ? Math.ceil(((offset % backlog.size) / backlog.size) * BEADS) : 0;
  const lapped = worst?.standing === 'lapsed';
  const lag = worst && worst.offset !== null && worst.standing !== 'ahead' ? offset - worst.offset : null;
  const [filled, owed] = [beadsFor(backlog?.length ?? 0), lapped ? BEADS : beadsFor(lag ?? 0)];
  const lost = lapped ? beadsFor(lostOf(worst.bytes, source)) : 0;
  const at = (bead: number, radius: number): Point => {
    const angle = (bead / BEADS) * 2 * Math.PI;
    return [SIZE / 2 + radius * Math.sin(angle), SIZE / 2 - radius * Math.cos(angle)];
  };
  const cells = Array.from({ length: BEADS }, (_, bead): Cell => {
    const age = (head - 1 - bead + 2 * BEADS) % BEADS;
    const [x, y] = at(bead + 0.5, RADIUS);
    const tone = age < lost ? 'removed' : age < owed ? 'current' : age < filled ? 'structure' : 'empty';
    return { x: x - BEAD, y: y - BEAD, width: 2 * BEAD, height: 2 * BEAD, tone, look: 'round' };
  });
  const placed = ([x, y]: Point): Point => [x + left, y + HEADLINE_HEIGHT];
  const whole: Item = {
    id: 'ring',
    x: left,
    y: HEADLINE_HEIGHT,
    width: SIZE,
    height: SIZE,
    backdrop: true,
    cells,
    labels: [
      centred(SIZE / 2, SIZE / 2 - 7, backlog ? byteSize(backlog.size) : '—', 'strong'),
      centred(SIZE / 2, SIZE / 2 + 8, text.ringName, 'note'),
    ],
    title: backlog ? text.holds(byteSize(backlog.length), byteSize(backlog.size)) : text.none,
    data: { filled, owed, lost },
  };
  if (!backlog) return [whole];
  const writer = marker(
    'writer',
    placed(at(head, RADIUS + BEAD + MARKER + 2)),
    name(source.port),
    'structure',
  );
  if (!worst || lag === null) return [whole, writer];
  const stop = placed(at(head - (lapped ? lost : owed), RADIUS - BEAD - MARKER - 1));
  return [whole, writer, marker('reader', stop, name(worst.node.port), TONES[worst.standing])];
}

/** A replica, how it stands, and what waits for it in the master's memory. */
function row(
  { node, seen, standing, bytes }: Place,
  [x, y]: Point,
  { source, name }: RingScene,
  text: Text,
): Item {
  const tone = TONES[standing];
  const limit = source.replication.bufferLimit;
  const badge = marker('', [MARKER, MARKER], name(node.port), tone);
  const indent = 2 * MARKER + 8;
  const line =
    node.state !== 'up'
      ? text.states[node.state]
      : seen
        ? text.buffer(byteSize(seen.buffered), limit === null ? null : byteSize(limit))
        : text.away;
  const track = { x: indent, y: 32, width: 200, height: 4 };
  const gauge: Cell[] =
    seen && limit !== null && seen.buffered > 0
      ? [
          { ...track, tone: 'muted', look: 'bar' },
          {
            ...track,
            width: clamp((seen.buffered / limit) * track.width, 2, track.width),
            tone: 'visited',
            look: 'bar',
          },
        ]
      : [];
  const words =
    standing === 'lapsed'
      ? text.overwritten(byteSize(bytes), byteSize(lostOf(bytes, source)))
      : text.standing[standing](byteSize(bytes));
  return {
    id: `replica/${node.port}`,
    x,
    y,
    width: PANEL,
    height: ROW - 4,
    cells: [...badge.cells, ...gauge],
    labels: [
      ...badge.labels,
      {
        x: indent,
        y: 7,
        anchor: 'start',
        spans: [{ text: cutEnd(words, PANEL - indent, 'title'), font: 'title', tone }],
      },
      {
        x: indent,
        y: 22,
        anchor: 'start',
        spans: [
          { text: `${node.port} · `, font: 'small' },
          { text: line, font: 'note' },
        ],
      },
    ],
    title: `${name(node.port)}: ${words}`,
    data: { replica: node.port, standing },
  };
}

function outcomeOf({ at, resync, unbroken, name }: RingScene, { language }: Options): string | null {
  const text = backlogText[language];
  if (unbroken) return text.unbroken;
  if (!resync) return null;
  const [who, ago] = [
    resync.replica ? name(resync.replica) : text.unnamed,
    duration(Math.round((at - resync.at) / 1000), language),
  ];
  return isPartial(resync) ? text.lastPartial(who, byteSize(missed(resync)), ago) : text.lastFull(who, ago);
}

export function layoutRing(scene: RingScene, options: Options): Drawing {
  const text = backlogText[options.language];
  const { source, places, name } = scene;
  const wide = options.width >= SIZE + 20 + PANEL;
  const width = wide ? SIZE + 20 + PANEL : PANEL;
  const byNeed = places.toSorted((a, b) => rank(a) - rank(b) || b.bytes - a.bytes);
  const most = wide ? 3 : 1;
  const listed = places.filter((place) => byNeed.indexOf(place) < most);
  const x = wide ? SIZE + 20 : 0;
  let y = HEADLINE_HEIGHT + (wide ? 2 : SIZE);
  const items = [
    headline(headlineOf(scene, byNeed[0], text), width),
    ...ring(scene, byNeed[0], wide ? 0 : (PANEL - SIZE) / 2, text),
  ];
  if (wide) {
    const key = marker('master', [x + MARKER, y + MARKER], name(source.port), 'structure');
    const { backlog } = source.replication;
    const words = backlog ? text.writes : text.noBacklog;
    const overfull = backlog && backlog.length > backlog.size;
    key.labels.push({
      x: 2 * MARKER + 8,
      y: overfull ? 7 : MARKER,
      anchor: 'start',
      spans: [{ text: words, font: 'title', tone: 'structure' }],
    });
    if (overfull)
      key.labels.push({
        x: 2 * MARKER + 8,
        y: 22,
        anchor: 'start',
        spans: [{ text: text.overfull(byteSize(backlog.length)), font: 'note' }],
      });
    items.push({ ...key, width: PANEL, height: 30 });
    y += 38;
  }
  for (const place of listed) {
    items.push(row(place, [x, y], scene, text));
    y += ROW;
  }
  const note = (id: string, words: string): void => {
    items.push({
      ...caption(id, x, y, [{ text: cutEnd(words, PANEL, 'note'), font: 'note', tone: 'plain' }]),
      data: { note: id, forecast: id === 'next' || undefined },
    });
    y += 15;
  };
  if (places.length > most) note('more', text.more(places.length - most));
  // While a replica is away, an earlier resync would read as this one's answer.
  const outcome = places.every(({ seen }) => seen) ? outcomeOf(scene, options) : null;
  if (byNeed[0]?.standing === 'lapsed') note('next', text.mustCopy(name(byNeed[0].node.port)));
  else if (outcome) note('outcome', outcome);
  return enclose(items, [], { width });
}
