import type { NetworkEvent, NetworkFrame, NodeFrame, Site } from '../../../../world/api';
import type { Language } from '../../../kit/text/language';
import { type SceneText, sceneText } from './text';

/** What all parts of the scene are worked out from. */
export interface Context {
  frame: NetworkFrame;
  /** Up to the player's place. */
  events: NetworkEvent[];
  language: Language;
  text: SceneText;
  nodeAt: (port: number | Site | null) => NodeFrame | undefined;
  /** One that is gone is named by its port. */
  name: (port: number | Site | null) => string;
  isCut: (from: Site, to: Site) => boolean;
}

/** Microseconds for which an outcome stays on the scene, unless another fault comes first. */
const NEWS = 45e6;
const FAULTS = new Set(['world.crash', 'world.powercut', 'world.pause', 'world.partition']);

export function contextOf(frame: NetworkFrame, events: NetworkEvent[], language: Language): Context {
  const nodes = new Map(frame.nodes.map((node) => [node.site, node]));
  const cuts = new Set(frame.links.filter(({ cut }) => cut).map(({ from, to }) => `${from}>${to}`));
  const text = sceneText[language];
  return {
    frame,
    events,
    language,
    text,
    nodeAt: (port) => nodes.get(String(port)),
    name: (port) =>
      nodes.get(String(port))?.name ?? (port === frame.app?.site ? text.app : String(port ?? '?')),
    isCut: (from, to) => cuts.has(`${from}>${to}`),
  };
}

export function isNews(at: number, { frame, events }: Context): boolean {
  return frame.at - at < NEWS && (events.findLast(({ kind }) => FAULTS.has(kind))?.at ?? -Infinity) <= at;
}

/** Whether a master's stream can reach this replica. */
export function isFed({ master, site, state }: NodeFrame, { nodeAt, isCut }: Context): boolean {
  return state === 'up' && nodeAt(master)?.state === 'up' && !isCut(String(master), site);
}
