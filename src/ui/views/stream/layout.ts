/** A stream is a log, with a lane under it for each group. How it is stored is under Details. */
import type { StreamFrame } from '../../../world/api';
import { cut } from '../../kit/drawing/measure';
import {
  box,
  caption,
  clamp,
  combine,
  type Drawing,
  enclose,
  headline,
  HEADLINE_HEIGHT,
  type Options,
  withoutGaps,
} from '../../kit/drawing/shapes';
import { idShortener } from './chips';
import { layoutDetails } from './details';
import { layoutLanes, recordsOf } from './lanes';
import { layoutLog, LOG } from './log';
import type { NodeStyle } from './node';
import { streamText } from './text';

function headlineOf(frame: StreamFrame, { language, shortId }: NodeStyle): string {
  const { says } = streamText[language];
  const { step, length } = frame;
  const groups = withoutGaps(frame.groups);
  if (!step) return says.rest(length, frame.groups.length === 1 ? groups[0]!.pendingCount : 0);
  if (step.id === null) return step.kind === 'rax.walk' ? says.walk : says.index;
  const id = shortId(step.id);
  const record = groups.flatMap(recordsOf).find(({ mark }) => mark);
  const who = cut(record?.consumer ?? '', 90, 'headline');
  switch (step.kind) {
    case 'stream.deliver':
      return record ? says.deliver(id, who) : says.untracked(id);
    case 'stream.redeliver':
      return says.redeliver(id, who);
    case 'stream.claim':
      return says.claim(id, who);
    case 'stream.tooSoon':
      return says.tooSoon(id, who);
    case 'stream.forget':
      return says.forget(id);
    case 'stream.id':
      return says.id(id);
    case 'stream.append':
      return says.append(id);
    case 'stream.read':
      return says.read(id);
    case 'stream.tombstone':
      return says.tombstone;
    case 'stream.cursor':
      return says.cursor(id);
    case 'stream.fits':
      return says.fits;
    case 'stream.full':
      return says.full;
    case 'stream.newNode':
      return says.newNode;
    case 'stream.dropNode':
      return says.dropNode;
    case 'stream.spare':
      return says.spare;
    default:
      return says.seek;
  }
}

/** `open` shows the bytes of an entry of a node. */
export function layoutStream(frame: StreamFrame, options: Options, open?: NodeStyle['open']): Drawing {
  const text = streamText[options.language];
  const ids = withoutGaps(frame.nodes).flatMap((node) => withoutGaps(node.entries).map(({ id }) => id));
  const shorten = idShortener(ids);
  const shortId = (id: string): string => (ids.includes(id) ? shorten(id) : id);
  const width = clamp(options.width, 356, 720);
  const style: NodeStyle = { ...options, width, shortId };
  const title = headline(headlineOf(frame, style), width);
  if (options.details)
    return combine([
      { part: 'stream', drawing: enclose([title], []), y: 0 },
      { part: 'stream', drawing: layoutDetails(frame, options, open), y: HEADLINE_HEIGHT },
    ]);

  const log = layoutLog(frame, style);
  const rect = { x: 0, y: LOG.top - 19, width: Math.max(log.width, 150), height: 16 };
  const tree = box('tree', rect, 'current', [
    [{ text: `${text.tree} · ${text.treeNodes(frame.treeNodes)}`, font: 'note', tone: 'current' }],
  ]);
  const above =
    frame.step?.id === null
      ? { ...tree, mark: 'current' as const, data: { kind: 'tree' } }
      : caption('order', 0, rect.y + 1, [
          { text: log.items.length > 0 ? text.order : text.empty, font: 'note' },
        ]);
  return enclose([title, above, ...log.items, ...layoutLanes(frame.groups, log, style)], [], { width: 356 });
}
