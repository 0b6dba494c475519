/** The scene: the machines, the walls between them, and the words of the messages on their way. */
import type { Message, NodeFrame, Site } from '../../../../world/api';
import { clamp, type Rect, type Size } from '../../../kit/drawing/shapes';
import { boundsOf, fitted, widthOf, type Words } from '../common/words';
import { arrange, type Cell, NARROW } from './arrange';
import { castOf, gathered, sidesOf } from './cast';
import { clientFigure } from './clients';
import type { Context } from './context';
import { type Edge, edgesOf } from './edges';
import { type Emphasis, type Figure, nodeFigure } from './figures';
import { headlineOf } from './headline';
import { type Note, placeNote } from './notes';
import { along, type Route, routeBetween } from './routes';
import { sayingOf, wordsOf } from './says';
import { boundsOfWall, nameWalls, type Wall, wallsOf } from './walls';

export interface SceneOptions {
  details: boolean;
  /** Puts the Sentinels in front. */
  emphasise?: (node: NodeFrame, context: Context) => Emphasis | undefined;
}

export interface Scene {
  headline: Words[];
  figures: Figure[];
  edges: (Edge & { note: Note | null })[];
  walls: Wall[];
  wallName: Note | null;
  oneWay: boolean;
  /** The cells of the machines that a partition keeps from the largest side. */
  cutOff: Cell[];
  /** All that a message's label must keep clear of. */
  taken: Rect[];
  /** Null if either end is not drawn. */
  route: (from: Site, to: Site) => Route | null;
  /** How far along its route a message gets before a cut stops it. */
  reach: (from: Site, to: Site) => number;
}

/** The least room in which the presets have all their words. */
const LEAST = { wide: { width: 620, height: 290 }, narrow: { width: 350, height: 330 } };
const TALLEST = 440;
const MOST_LABELLED = 5;
/** A message leaves when the work behind it is paid for, a little after the event that it belongs to. */
const SOON = 1000;

/** Where the picture stands on a stage of this many pixels, how much it is magnified, and its room in its own units. */
export function roomIn(stage: Size): { x: number; y: number; scale: number; size: Size } {
  const narrow = stage.width < NARROW && stage.width < 1.7 * stage.height;
  const [x, y, least] = narrow ? [4, 4, LEAST.narrow] : [14, 6, LEAST.wide];
  const [width, height] = [stage.width - 2 * x, stage.height - y];
  const scale = Math.min(width / least.width, height / least.height);
  return { x, y, scale, size: { width: width / scale, height: Math.min(height / scale, TALLEST) } };
}

/** Nodes seldom move, and a busy cluster asks for hundreds of routes a second. */
let known = { places: '', routes: new Map<string, Route>() };

function router(figures: Figure[], room: Size): Scene['route'] {
  const places = new Map(figures.map(({ site, body }) => [site, body]));
  const key = JSON.stringify([...places]);
  if (known.places !== key) known = { places: key, routes: new Map() };
  const { routes } = known;
  return (from, to) => {
    const [a, b] = [places.get(from), places.get(to)];
    if (!a || !b || a === b) return null;
    const route = routes.get(`${from}>${to}`) ?? routeBetween(a, b, [...places.values()], room);
    routes.set(`${from}>${to}`, route);
    return route;
  };
}

/** In a narrow room it may take two lines. */
function headlineAt(text: string, width: number): Words[] {
  const line = (words: string, size: number, y: number): Words => {
    const style = { size, bold: true, tone: 'ink' as const };
    return { ...style, text: fitted([words], width, style), x: 2, y, anchor: 'start' };
  };
  const size = Math.floor((width - 2) / widthOf(text, { size: 1, bold: true }));
  if (width >= NARROW || size >= 15) return [line(text, clamp(size, 14, 19), width < NARROW ? 18 : 13)];
  const breaks = [...text.matchAll(/[ ，：]/g)].map(({ index }) => index + 1);
  const at = breaks.find((index) => index >= text.length / 2) ?? Math.ceil(text.length / 2);
  return [line(text.slice(0, at).trim(), 15, 9), line(text.slice(at), 15, 27)];
}

function partsOf({ body, blocks, dots, host, words }: Figure): Rect[] {
  const discs = dots.map(({ x, y, r }) => ({ x: x - r, y: y - r, width: 2 * r, height: 2 * r }));
  const parts = [
    ...blocks,
    ...discs,
    ...(host ? [host] : []),
    ...words.filter(({ text }) => text).map(boundsOf),
  ];
  return [body, ...parts.map((part) => ({ ...part, x: part.x + body.x, y: part.y + body.y }))];
}

export function layOutScene(context: Context, room: Size, { details, emphasise }: SceneOptions): Scene {
  const { frame, events, nodeAt } = context;
  const sides = sidesOf(frame);
  const top = room.width < NARROW ? 38 : 28;
  const cast = gathered(castOf(frame, events), sides);
  const cells = arrange(cast, { ...room, x: 0, y: top, height: room.height - top }, emphasise ? 1.15 : 0.8);
  const taken = cells.filter(({ vacant }) => !vacant);
  const nodes = taken.flatMap((cell) => {
    const node = nodeAt(cell.site);
    const options = {
      emphasis: node && emphasise?.(node, context),
      sentinelLines: emphasise ? 3 : 1,
      details,
    };
    return node ? [nodeFigure(node, cell, context, options)] : [];
  });
  const beside =
    cast.clients.length === 1 ? (nodes.find(({ role }) => role !== 'sentinel')?.body ?? null) : null;
  const clients = taken
    .filter(({ site }) => !nodeAt(site))
    .map((cell) => clientFigure(cell, beside, context));
  const figures = [...nodes, ...clients];
  const headline = headlineAt(headlineOf(context, sides), room.width);
  const route = router(figures, room);
  const used = [...headline.map(boundsOf), ...figures.flatMap(partsOf)];
  const reaches = new Map<string, number>();
  const sideAt = ([x, y]: [number, number]): number | undefined =>
    sides.of.get(
      cells.find(
        (cell) => x >= cell.x && x <= cell.x + cell.width && y >= cell.y && y <= cell.y + cell.height,
      )?.site ?? '',
    );
  const edges = edgesOf(frame, sides).map((edge) => ({
    ...edge,
    note: edge.label ? placeNote(edge.label, route(edge.from, edge.to)!, used, room) : null,
  }));
  const walls = wallsOf(cells, sides);
  used.push(...walls.map(boundsOfWall));
  return {
    headline,
    figures,
    edges,
    walls,
    wallName: nameWalls(context.text.cut, walls, used, room),
    oneWay: sides.oneWay,
    cutOff: cells.filter(({ site }) => sides.of.get(site)),
    taken: used,
    route,
    reach(from, to) {
      const found = reaches.get(`${from}>${to}`);
      if (found !== undefined) return found;
      const [way, own] = [route(from, to)!, sides.of.get(from)];
      const length = Math.hypot(way[2][0] - way[0][0], way[2][1] - way[0][1]);
      let t = 0.5;
      if (own !== undefined && own !== (sides.of.get(to) ?? own))
        for (t = 0; t < 1 && (sideAt(along(way, t)) ?? own) === own;) t += 4 / length;
      const reach = Math.max(0.02, t - 13 / length);
      reaches.set(`${from}>${to}`, reach);
      return reach;
    },
  };
}

export interface Spoken {
  message: Message;
  route: Route;
  /** Null if another message from its sender has the same words, or if there is no room. */
  note: Note | null;
}

/**
 * The messages that are picked out, with their ways and words: the one that the player stands on, or else those that
 * are under way. Writes and handshakes go by too quickly to be read, unless the clock is `slow`.
 */
export function spokenIn(
  scene: Scene,
  context: Context,
  room: Size,
  flights: Message[],
  current: Message | null,
  slow: boolean,
): Spoken[] {
  const { at } = context.frame;
  const isTelling = (message: Message): boolean =>
    message.kind === 'data' &&
    !message.heartbeat &&
    message.sentAt <= at + SOON &&
    Math.min(message.dueAt, message.arrivesAt ?? Infinity) > at &&
    (slow || sayingOf(message, context) !== undefined);
  const underWay = current ? [current] : flights.filter(isTelling);
  // The protocol's own talk matters more than the writes beside it.
  const talk = underWay.filter((message) => sayingOf(message, context) !== undefined);
  // At an event, what its node has just sent is the subject.
  const last = context.events.at(-1);
  const own =
    last && at - last.at <= SOON
      ? talk.filter(({ from, sentAt }) => from === last.site && sentAt >= last.at)
      : [];
  const picked = [own, talk].find((messages) => messages.length > 0) ?? underWay;
  const taken = [...scene.taken];
  const said = new Set<string>();
  return picked.flatMap((message): Spoken[] => {
    const route = scene.route(message.from, message.to);
    if (!route) return [];
    const speaker = talk.includes(message) && context.nodeAt(message.from);
    const words = (speaker ? context.text.quote(speaker.name) : '') + wordsOf(message, context);
    const isNew = said.size < MOST_LABELLED && !said.has(message.from + words);
    const note = isNew
      ? placeNote(words, route, taken, room, said.size === 0 && (message === current || talk.length > 0))
      : null;
    if (note) said.add(message.from + words);
    return [{ message, route, note }];
  });
}
