/** The sequence diagram: a lane for each machine, with time running to the right. It slides along with the player. */
import type { Message, NetworkEvent, NodeState, Site } from '../../../../world/api';
import { clamp, type Point, type Size } from '../../../kit/drawing/shapes';
import type { EventTone } from '../../../../narrative/caption';
import { describe } from '../../../../narrative/describe';
import { lapse, seconds } from '../../../../narrative/format';
import type { NetworkMoment } from '../common/moment';
import type { Context } from '../scene/context';
import { sayingOf } from '../scene/says';
import { networkText } from '../common/text';
import { boundsOf, fitted, overlap, SMALL, widthOf, type Words } from '../common/words';
import { type Claim, isSkipped, type Knot, knotsOf, xAt } from './axis';

export const AXIS = 34;
/** How much of its way a message is drawn, if it is stopped. */
const HELD_AT = 0.4;
const PITCH = { least: 27, most: 56 };
/** More events than these, either way, are never on the stage. */
const AROUND = 80;
const MARK = { size: SMALL, bold: true };
const QUIET = { size: SMALL, bold: false, tone: 'plain' } as const;

export interface Arrow {
  message: Message;
  from: Point;
  to: Point;
  /** It ends short of the other lane. */
  stopped: boolean;
}

export interface Sequence {
  /** The lanes begin here. */
  left: number;
  knots: Knot[];
  lanes: {
    site: Site;
    y: number;
    name: Words;
    stretches: { from: number; to: number; state: NodeState }[];
  }[];
  skips: { from: number; to: number }[];
  /** The times, the lengths of the skips, and how many machines have no lane. */
  words: Words[];
  marks: {
    event: NetworkEvent;
    x: number;
    y: number;
    tone: EventTone;
    sentence: string;
    label: Words | null;
  }[];
  arrows: Arrow[];
}

const LEADS_TO: Partial<Record<NetworkEvent['kind'], NodeState>> = {
  'world.crash': 'down',
  'world.exit': 'down',
  'world.powercut': 'off',
  'world.pause': 'paused',
  'world.resume': 'up',
  'world.start': 'up',
};

/** If not all have room: those that the player stands on, then those where something has lately happened. */
function choose(sites: Site[], most: number, { events, ahead, message }: NetworkMoment, node: Site): Site[] {
  const busy = [...events.slice(-AROUND).reverse(), ...ahead.slice(0, AROUND)].map(({ site }) => site);
  const wanted = new Set([message?.from, message?.to, busy[0], node, ...busy, ...sites]);
  const chosen = [...wanted].filter((site) => site !== undefined && sites.includes(site)).slice(0, most);
  return sites.filter((site) => chosen.includes(site));
}

function stretchesOf(
  site: Site,
  { frame, events, ahead }: NetworkMoment,
  xOf: (time: number) => number,
): Sequence['lanes'][number]['stretches'] {
  const changes = [...events, ...ahead].flatMap(({ site: where, kind, at }) => {
    const state = where === site && LEADS_TO[kind];
    return state ? [{ at, state }] : [];
  });
  const present = frame.nodes.find((node) => node.site === site)?.state ?? 'up';
  const all = [{ at: -Infinity, state: changes.length > 0 ? 'up' : present }, ...changes];
  return all
    .map(({ at, state }, index) => ({ from: xOf(at), to: xOf(all[index + 1]?.at ?? Infinity), state }))
    .filter(({ from, to }) => to > from);
}

const endOf = ({ sentAt, dueAt, arrivesAt }: Message): number =>
  arrivesAt ?? sentAt + (dueAt - sentAt) * HELD_AT;

/** The edges of the diagram cut it where it then is. */
function arrowOf(
  message: Message,
  laneAt: Map<Site, number>,
  knots: Knot[],
  left: number,
  right: number,
): Arrow[] {
  const [start, end] = [laneAt.get(message.from), laneAt.get(message.to)];
  const [a, b] = [xAt(knots, message.sentAt), xAt(knots, endOf(message))];
  if (start === undefined || end === undefined || b <= left || a >= right) return [];
  const stopped = message.arrivesAt === null;
  const drop = (end - start) * (stopped ? HELD_AT : 1);
  const point = (x: number, otherwise: number): Point => {
    const shown = clamp(x, left, right);
    return [shown, start + drop * (b > a ? (shown - a) / (b - a) : otherwise)];
  };
  return [{ message, from: point(a, 0), to: point(b, 1), stopped }];
}

/** `now` is the present, where the axis ends. */
export function layOutSequence(
  moment: NetworkMoment,
  context: Context,
  node: Site,
  { width, height }: Size,
  now: number,
): Sequence {
  const { frame, history, flights, message: current } = moment;
  const { language, name } = context;
  const text = networkText[language];
  const ordered = frame.nodes.toSorted(
    (a, b) => Number(b.kind === 'sentinel') - Number(a.kind === 'sentinel'),
  );
  const all = [...ordered.map(({ site }) => site), ...frame.clients];
  const room = height - AXIS - 6;
  const sites = choose(all, Math.max(2, Math.floor(room / PITCH.least)), moment, node);
  const pitch = Math.min(PITCH.most, room / sites.length);
  const laneAt = new Map(sites.map((site, index) => [site, AXIS + (index + 0.85) * pitch]));
  const left = width < 500 ? 44 : 104;

  const events = [...moment.events.slice(-AROUND), ...moment.ahead.slice(0, AROUND)]
    .filter(({ site }) => laneAt.has(site))
    .map((event) => ({ event, ...describe(event, language) }));
  // A steady stream of writes is not news.
  const isNews = (message: Message): boolean =>
    laneAt.has(message.from) &&
    laneAt.has(message.to) &&
    (frame.clients.length === 0 || sayingOf(message, context) !== undefined);
  const told = [
    ...history.filter((message) => message.id !== current?.id && isNews(message)),
    ...(current ? [current] : []),
  ];
  const labels = events.map(({ event, mark }): Claim => ({
    at: event.at,
    lane: event.site,
    width: widthOf(mark, MARK) + 6,
  }));
  const times = [0, now, ...told.flatMap((message) => [message.sentAt, endOf(message)])];
  const claims = [...labels, ...times.map((at) => ({ at }))].sort((a, b) => a.at - b.at);
  const strip = knotsOf(claims);
  const standing =
    strip[claims.indexOf(labels[events.findIndex(({ event }) => event === moment.events.at(-1))]!)];
  const here = standing?.at === frame.at ? standing.x : xAt(strip, frame.at);
  const shift =
    left - clamp(here - 0.7 * (width - left), 0, Math.max(0, strip.at(-1)!.x + 50 - (width - left)));
  const knots = strip.map((knot) => ({ ...knot, x: knot.x + shift }));
  const isInside = (words: Words): boolean =>
    boundsOf(words).x >= left - 4 && boundsOf(words).x + boundsOf(words).width <= width;

  const marks = events.flatMap(({ event, mark, tone, sentence }, index) => {
    const [x, y] = [knots[claims.indexOf(labels[index]!)]!.x, laneAt.get(event.site)!];
    const label: Words = { ...MARK, tone, text: mark, x, y: y - 13, anchor: 'middle' };
    return x < left || x > width - 5
      ? []
      : [{ event, x, y, tone, sentence, label: isInside(label) ? label : null }];
  });

  const words: Words[] = [];
  const say = (...lines: Words[]): void => {
    const isFree = (line: Words): boolean =>
      isInside(line) && !words.some((other) => overlap(boundsOf(other), boundsOf(line)));
    if (lines.every(isFree)) words.push(...lines);
  };
  const skips = knots.flatMap((knot, index) => {
    const before = knots[index - 1];
    if (!before || !knot.skipped || knot.x - 5 <= left || before.x + 5 >= width) return [];
    const middle = { ...QUIET, x: (before.x + knot.x) / 2, anchor: 'middle' as const };
    say(
      { ...middle, bold: true, text: lapse(knot.at - before.at), y: 9 },
      { ...middle, text: text.skipped, y: 25 },
    );
    return [{ from: Math.max(left, before.x + 5), to: Math.min(width, knot.x - 5) }];
  });
  for (const { at, x } of knots.filter(({ skipped }) => skipped))
    say({ ...QUIET, text: `${seconds(at)} s`, x, y: 25, anchor: 'start' });
  if (all.length > sites.length)
    words.push({
      ...QUIET,
      text: fitted(text.moreLanes(all.length - sites.length), left - 6, QUIET),
      x: 0,
      y: 25,
      anchor: 'start',
    });

  const routine = flights.filter(
    (message) =>
      !told.some(({ id }) => id === message.id) &&
      !isSkipped(knots, message.sentAt) &&
      !isSkipped(knots, endOf(message)),
  );
  const xOf = (time: number): number =>
    Number.isFinite(time) ? clamp(xAt(knots, time), left, width) : time < 0 ? left : width;
  return {
    left,
    knots,
    lanes: [...laneAt].map(([site, y]) => {
      const role = context.nodeAt(site)?.role;
      const style = { size: 14, bold: site === node, tone: 'ink' as const };
      const says = role ? [`${name(site)} ${text.shortRoles[role]}`, name(site)] : [name(site), site];
      return {
        site,
        y,
        name: { ...style, text: fitted(says, left - 6, style), x: 0, y, anchor: 'start' },
        stretches: stretchesOf(site, moment, xOf),
      };
    }),
    skips,
    words,
    marks,
    arrows: [...routine, ...told].flatMap((message) => arrowOf(message, laneAt, knots, left, width)),
  };
}
