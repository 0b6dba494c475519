/** The sequence diagram: a lane for each machine, with time running to the right. */
import type { History, Message, NetworkEvent, NodeState, Site } from '../../../world/api';
import { textWidth } from '../../kit/drawing/measure';
import { clamp, type Point, type Size } from '../../kit/drawing/shapes';
import type { Language } from '../../kit/text/language';
import type { EventTone } from '../../narration/events/caption';
import { describe } from '../../narration/events/describe';
import { seconds } from '../../narration/events/format';
import type { NetworkMoment } from './common/moment';
import type { Page } from './common/page';
import { networkText } from './common/text';

export const GUTTER = 88;
export const AXIS = 16;
/** How much of its way a message is drawn, if it is stopped. */
const HELD_AT = 0.4;
const PITCH = { least: 17, most: 44 };

interface Lane {
  site: Site;
  name: string;
  y: number;
  stretches: { from: number; to: number; state: NodeState }[];
}

interface Mark {
  event: NetworkEvent;
  x: number;
  y: number;
  tone: EventTone;
  sentence: string;
  /** Null if there is no room for it. */
  label: { text: string; x: number } | null;
}

interface Arrow {
  message: Message;
  from: Point;
  to: Point;
  /** It ends short of the other lane. */
  stopped: boolean;
}

export interface Sequence {
  lanes: Lane[];
  /** How many machines have no lane. */
  hidden: number;
  ticks: { x: number; label: string }[];
  marks: Mark[];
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

export function xOf(time: number, { from, span }: Page, width: number): number {
  return GUTTER + clamp((time - from) / span, 0, 1) * (width - GUTTER);
}

export function timeAt(x: number, { from, span }: Page, width: number): number {
  return from + clamp((x - GUTTER) / (width - GUTTER), 0, 1) * span;
}

export function sequenceHeight(lanes: number): number {
  return AXIS + 4 + lanes * (PITCH.least + 2);
}

/** If not all have room: those that the player stands on, then those where something happens, nearest in time first. */
function choose(
  sites: Site[],
  most: number,
  { frame, events, message, history }: NetworkMoment,
  node: Site,
): Site[] {
  const busy = history.events.toSorted((a, b) => Math.abs(a.at - frame.at) - Math.abs(b.at - frame.at));
  const wanted = [
    message?.from,
    message?.to,
    events.at(-1)?.site,
    node,
    ...busy.map(({ site }) => site),
    ...sites,
  ];
  const chosen = [...new Set(wanted)]
    .filter((site) => site !== undefined && sites.includes(site))
    .slice(0, most);
  return sites.filter((site) => chosen.includes(site));
}

function stretchesOf(
  site: Site,
  { frame, events, ahead, page }: NetworkMoment,
  width: number,
): Lane['stretches'] {
  const changes = [...events, ...ahead].flatMap(({ site: where, kind, at }) => {
    const state = where === site && LEADS_TO[kind];
    return state ? [{ at, state }] : [];
  });
  const present = frame.nodes.find((node) => node.site === site)?.state ?? 'up';
  const all = [{ at: -Infinity, state: changes.length > 0 ? 'up' : present }, ...changes];
  return all
    .map(({ at, state }, index) => ({
      from: xOf(at, page, width),
      to: xOf(all[index + 1]?.at ?? Infinity, page, width),
      state,
    }))
    .filter(({ from, to }) => to > from);
}

/** Labels give way to the current event's, plain ones to the rest, and then later ones to earlier. */
function label(marks: Mark[], current: number | undefined, width: number, language: Language): void {
  const taken: { y: number; from: number; to: number }[] = [];
  const weight = ({ event, tone }: Mark): number => (event.id === current ? 2 : Number(tone !== 'plain'));
  for (const mark of marks.toSorted((a, b) => weight(b) - weight(a))) {
    const text = describe(mark.event, language).mark;
    const half = textWidth(text, 'note') / 2 + 2;
    const x = [mark.x, mark.x + half - 4, mark.x - half + 4]
      .map((option) => clamp(option, GUTTER + half - 4, width - half))
      .find(
        (option) =>
          !taken.some(({ y, from, to }) => y === mark.y && option + half > from && option - half < to),
      );
    if (x === undefined) continue;
    taken.push({ y: mark.y, from: x - half, to: x + half });
    mark.label = { text, x };
  }
}

function arrowsOf({ messages }: History, laneAt: Map<Site, number>, page: Page, width: number): Arrow[] {
  return messages.flatMap((message) => {
    const { sentAt, dueAt, arrivesAt } = message;
    const [start, end] = [laneAt.get(message.from), laneAt.get(message.to)];
    const stopped = arrivesAt === null;
    const until = arrivesAt ?? sentAt + (dueAt - sentAt) * HELD_AT;
    if (start === undefined || end === undefined || until < page.from) return [];
    const drop = (end - start) * (stopped ? HELD_AT : 1);
    // The page's edges cut it where it then is.
    const at = (time: number, otherwise: number): Point => {
      const shown = clamp(time, page.from, page.from + page.span);
      return [
        xOf(shown, page, width),
        start + drop * (until > sentAt ? (shown - sentAt) / (until - sentAt) : otherwise),
      ];
    };
    return [{ message, from: at(sentAt, 0), to: at(until, 1), stopped }];
  });
}

export function layOutSequence(
  moment: NetworkMoment,
  node: Site,
  { width, height }: Size,
  language: Language,
): Sequence {
  const { frame, page, history } = moment;
  const text = networkText[language];
  const ordered = frame.nodes.toSorted(
    (a, b) => Number(b.kind === 'sentinel') - Number(a.kind === 'sentinel'),
  );
  const names = new Map([
    ...ordered.map(({ site, role }): [Site, string] => [site, `${text.shortRoles[role]} ${site}`]),
    ...frame.clients.map((site): [Site, string] => [site, site === frame.app?.site ? text.app : site]),
  ]);
  const room = height - AXIS - 4;
  const sites = choose([...names.keys()], Math.max(2, Math.floor(room / PITCH.least)), moment, node);
  const pitch = Math.min(PITCH.most, room / sites.length);
  const laneAt = new Map(sites.map((site, index) => [site, AXIS + (index + 0.85) * pitch]));

  const marks = history.events.flatMap((event): Mark[] => {
    const y = laneAt.get(event.site);
    const { tone, sentence } = describe(event, language);
    return y === undefined ? [] : [{ event, x: xOf(event.at, page, width), y, tone, sentence, label: null }];
  });
  label(marks, moment.events.at(-1)?.id, width, language);

  const every = width > 560 ? 1 : 2;
  const decimals = page.span >= 10e6 ? 0 : page.span >= 1e6 ? 1 : 2;
  return {
    lanes: [...laneAt].map(([site, y]) => ({
      site,
      y,
      name: names.get(site)!,
      stretches: stretchesOf(site, moment, width),
    })),
    hidden: names.size - sites.length,
    ticks: Array.from({ length: 10 / every }, (_, index) => {
      const time = page.from + (index * every * page.span) / 10;
      return { x: xOf(time, page, width), label: seconds(time, decimals) + (index === 0 ? ' s' : '') };
    }),
    marks,
    arrows: arrowsOf(history, laneAt, page, width),
  };
}
