import type { FailoverState, MasterBelief } from '../../../engine/inspect/sentinel-frame';
import type { Site } from '../../../world/network/api';
import {
  type Drawing,
  type Item,
  type Link,
  type Options,
  box,
  clamp,
  enclose,
} from '../../kit/drawing/shapes';
import { candidateTable } from './candidates';
import { HEADING, heading, row } from './rows';
import { type SentinelText, sentinelText } from './text';
import type { Watcher } from './watchers';

const STEP = { height: 22, gap: 18 };
const GAP = 12;

export interface Scene {
  at: number;
  watchers: Watcher[];
  focus: Watcher;
  onChoose: (site: Site) => void;
}

/** The states of a failover, with the one that this Sentinel is in. */
function steps(
  belief: MasterBelief,
  y: number,
  width: number,
  text: SentinelText,
): { items: Item[]; links: Link[] } {
  const { configEpoch, election, failover } = belief;
  const states = Object.keys(text.steps) as FailoverState[];
  const finished = election?.won === true && election.epoch === configEpoch;
  const reached = failover ? states.indexOf(failover.state) : finished ? states.length : -1;
  const pitch = (width + STEP.gap) / states.length;
  const items = states.map((state, index): Item => {
    const tone = index < reached ? 'new' : index === reached ? 'current' : 'empty';
    const words = `${index < reached ? '✓ ' : ''}${text.steps[state]}`;
    const rect = { x: index * pitch, y, width: pitch - STEP.gap, height: STEP.height };
    return { ...box(state, rect, tone, [[{ text: words, font: 'title', tone }]]), data: { state, tone } };
  });
  const middle = y + STEP.height / 2;
  const links = items.slice(1).map(({ id, x }): Link => ({
    id,
    points: [
      [x - STEP.gap + 3, middle],
      [x - 3, middle],
    ],
  }));
  return { items, links };
}

export function layoutSentinels({ at, focus, onChoose, watchers }: Scene, options: Options): Drawing {
  const { language, squeeze } = options;
  const text = sentinelText[language];
  const width = clamp(options.width, squeeze === 0 ? 700 : 600, 860);
  const pitch = squeeze < 2 ? 47 : 39;
  const rows = watchers.flatMap((watcher, index) =>
    row(
      watcher,
      { x: 0, y: HEADING + index * pitch, width, height: pitch - (squeeze < 2 ? 5 : 3) },
      { at, language, focused: watcher === focus, action: () => onChoose(watcher.node.site) },
    ),
  );
  const top = HEADING + watchers.length * pitch + GAP / 2;
  const { items, links } = steps(focus.belief!, top, width, text);
  const table = candidateTable(focus.node.port, focus.belief!.choice, top + STEP.height + GAP, width, text);
  return enclose([heading(width, language), ...rows, ...items, ...table], links);
}
