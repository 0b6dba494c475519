import type { NetworkEvent, NetworkFrame, Site } from '../../../world/api';
import type { Rect, Size } from '../../kit/drawing/shapes';
import type { Language } from '../../kit/text/language';
import { arrange } from './arrange';
import { type Box, clientBox, nodeBox } from './boxes';
import { castOf, sidesOf } from './cast';
import { type Edge, edgesOf } from './edges';
import { type Route, routeBetween } from './routes';

export interface Graph {
  boxes: Box[];
  edges: Edge[];
  /** For each machine that a partition keeps from the largest side, which of the other sides it is on, from 1. */
  cutOff: Map<Site, number>;
  /** Null if either end is not drawn. */
  route: (from: Site, to: Site) => Route | null;
}

/** Boxes seldom move, and a busy cluster asks for hundreds of routes a second. */
let known = { places: '', routes: new Map<string, Route>() };

function router(places: Map<Site, Rect>, room: Size): Graph['route'] {
  const boxes = [...places.values()];
  const key = JSON.stringify([...places]);
  if (known.places !== key) known = { places: key, routes: new Map() };
  const { routes } = known;
  return (from, to) => {
    const [a, b] = [places.get(from), places.get(to)];
    if (!a || !b || a === b) return null;
    const route = routes.get(`${from}>${to}`) ?? routeBetween(a, b, boxes, room);
    routes.set(`${from}>${to}`, route);
    return route;
  };
}

export function layOutGraph(
  frame: NetworkFrame,
  events: NetworkEvent[],
  room: Size,
  language: Language,
): Graph {
  const places = arrange(castOf(frame, events), room);
  const sides = sidesOf(frame);
  return {
    boxes: [
      ...frame.nodes.map((node) => nodeBox(node, places.get(node.site)!, language)),
      ...frame.clients.map((site) => clientBox(site, frame, places.get(site)!, language)),
    ],
    edges: edgesOf(frame, sides, language),
    cutOff: new Map(sides.slice(1).flatMap((sites, side) => sites.map((site) => [site, side + 1]))),
    route: router(places, room),
  };
}
