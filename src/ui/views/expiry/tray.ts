/** The cycle's latest sample, between the keys in memory and the deleted ones. A thread ties each to its key. */
import type { ExpiryFrame, ExpiryRound } from '../../../world/api';
import {
  box,
  caption,
  clamp,
  type Drawing,
  enclose,
  type Item,
  type Link,
  type Options,
} from '../../kit/drawing/shapes';
import { notice, words } from '../board/marks';
import { gutterOf, layoutDeadlines } from './deadlines';
import { swarm } from './swarm';
import { expiryText } from './text';

const OPENING = 42;
const SLOT = { side: 16, least: 11, most: 15 };

function layoutTray(round: ExpiryRound, dots: Item[], y: number, options: Options): Drawing {
  const text = expiryText[options.language];
  const dotOf = new Map(dots.map((dot) => [dot.id, dot]));
  const left = gutterOf(options) || 88;
  const room = options.width - left - 28;
  const pitch = clamp(Math.floor(room / round.sample.length), SLOT.least, SLOT.most);
  const width = pitch - 2;
  const wanted = ({ id }: { id: string }): number => {
    const dot = dotOf.get(id);
    return dot ? Math.max(0, dot.x + (dot.width - width) / 2 - left) : 0;
  };
  // Each stands as near to its key as the others allow, so that the threads are short and do not cross.
  const shown = round.sample.slice(0, Math.floor(room / pitch)).sort((a, b) => wanted(a) - wanted(b));
  const places = swarm(shown.map(wanted), pitch, room, 1);
  const links: Link[] = [];
  const items = shown.map(({ id, key, expired }, index): Item => {
    const x = left + places[index]!.offset;
    const tone = expired ? 'removed' : 'visited';
    const dot = dotOf.get(id);
    if (dot) {
      const up = dot.y < y;
      links.push({
        id: `thread ${index}`,
        bare: true,
        points: [
          [x + width / 2, up ? y : y + SLOT.side],
          [dot.x + dot.width / 2, up ? dot.y + dot.height : dot.y],
        ],
        data: { thread: key },
      });
    }
    return {
      ...box(`slot ${index}`, { x, y, width, height: SLOT.side }, tone, [
        [words(expired ? '✕' : '✓', 'small', tone)],
      ]),
      title: key,
      data: { sample: key, expired },
    };
  });
  if (shown.length < round.sampled)
    items.push(caption('more', left + room + 1, y + 1, [words(`+${round.sampled - shown.length}`, 'small')]));
  items.push({
    ...caption('sample', 7, y + 1, [words(text.sample(round.sampled), 'title')]),
    data: { round: round.number, verdict: round.verdict ?? undefined },
  });
  return enclose(items, links);
}

export function layoutSampling(frame: ExpiryFrame, options: Options): Drawing {
  const text = expiryText[options.language];
  const { round, enabled } = frame;
  const { items, links } = layoutDeadlines(frame, options, OPENING);
  const memory = items.find(({ data }) => data?.lane === 'memory')!;
  const y = memory.y + memory.height + 2;
  if (!round || !enabled || round.sample.length === 0) {
    const why = enabled ? text.noRound(frame.keysPerRound, frame.thresholdPercent) : text.off;
    return enclose(
      [...items, notice('round', { x: 0, y, width: options.width, height: OPENING }, why)],
      links,
    );
  }
  const tray = layoutTray(round, items, y + (OPENING - SLOT.side) / 2, options);
  return enclose([...items, ...tray.items], [...links, ...tray.links]);
}
