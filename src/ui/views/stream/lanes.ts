/** A group's lane is filled as far as its cursor. Under each pending entry hangs the name of whoever holds it. */
import type { GroupFrame, PendingFrame, StreamFrame } from '../../../world/api';
import { count } from '../../kit/drawing/format';
import { cut, cutEnd, textWidth } from '../../kit/drawing/measure';
import { box, caption, isGap, type Item, type Span, sum, withoutGaps } from '../../kit/drawing/shapes';
import { groupTip, pendingTip } from './groups';
import { LOG, type Log } from './log';
import type { NodeStyle } from './node';
import { streamText } from './text';

export function recordsOf({ held, pending }: GroupFrame): PendingFrame[] {
  return [...held, ...withoutGaps(pending)];
}

function laneItems(
  group: GroupFrame,
  row: number,
  y: number,
  height: number,
  log: Log,
  style: NodeStyle,
): Item[] {
  const text = streamText[style.language];
  const { name, lastId, lag, pendingCount, mark } = group;
  const x = log.cursorAt(name, lastId);
  const roomy = height > 30;
  const records = group.held.flatMap((record): Item | never[] => {
    const entry = log.entries.get(record.id);
    if (!entry) return [];
    const { id, consumer, deliveries } = record;
    const times = deliveries === 1 ? '' : ` ×${count(deliveries)}`;
    const owner = `${cut(consumer, Math.max(15, entry.width - 8 - textWidth(times, 'strong')), 'strong')}${times}`;
    const lines: Span[][] = [[{ text: cutEnd(owner, entry.width - 4, 'strong'), font: 'strong' }]];
    if (roomy) lines.push([{ text: text.unacknowledged, font: 'note' }]);
    return {
      ...box(
        `pending:${name}:${id}`,
        { x: entry.x, y: y + 2, width: entry.width, height: height - 4 },
        record.mark ?? 'plain',
        lines,
      ),
      mark: record.mark,
      tip: pendingTip(record, style),
      data: { kind: 'pending', id, consumer, deliveries },
    };
  });
  const hidden = pendingCount - records.length;
  const facts = [text.pending(pendingCount) + (hidden > 0 ? text.undrawn(hidden) : ''), text.lag(lag)].join(
    ' · ',
  );
  const title: Span = {
    text: `${text.group} ${cut(name || '""', 80, 'title')}`,
    font: 'title',
    tone: mark ?? 'structure',
  };
  const room = style.width - textWidth(title.text, 'title');
  const label = caption(`group:${name}`, 0, y + height + 1, [
    title,
    { text: cutEnd(`  ${facts}`, room, 'note'), font: 'note' },
  ]);
  // The first group's cursor reaches up between the entries.
  const top =
    row === 0 && !log.items.some((item) => !item.backdrop && item.x < x && x < item.x + item.width)
      ? LOG.top
      : y;
  const post = { width: 4, height: y + height - top };
  const tone = mark ?? 'structure';
  const flag = caption(`flag:${name}`, x + 7, y + height / 2 - 7, [
    { text: text.readTo, font: 'title', tone },
  ]);
  const hasFlag = flag.x + flag.width <= style.width && records.every((record) => record.x < x);
  return [
    {
      id: `read:${name}`,
      x: 0,
      y,
      width: x,
      height,
      cells: [{ x: 0, y: 0, width: x, height, tone: 'structure', look: 'patch' }],
      labels: [],
      backdrop: true,
    },
    {
      id: `cursor:${name}`,
      x: Math.max(0, x - 2),
      y: top,
      ...post,
      cells: [{ x: 0, y: 0, ...post, tone, look: 'bar' }],
      labels: [],
      mark,
      unbadged: true,
      title: text.tip.cursor,
      data: { kind: 'cursor', group: name },
    },
    ...(hasFlag ? [flag] : []),
    ...records,
    { ...label, tip: groupTip(group, style), data: { kind: 'group', name, cursor: lastId } },
  ];
}

export function layoutLanes(groups: StreamFrame['groups'], log: Log, style: NodeStyle): Item[] {
  const shown = withoutGaps(groups);
  const height = shown.length > 2 ? 22 : 38;
  const top = LOG.top + LOG.height + 3;
  const pitch = height + (shown.length > 2 ? 17 : 24);
  const items = shown.flatMap((group, row) => laneItems(group, row, top + row * pitch, height, log, style));
  const hidden = sum(groups.filter(isGap).map((gap) => gap.count));
  if (hidden === 0) return items;
  const more = streamText[style.language].moreGroups(hidden);
  return [...items, caption('groups', 0, top + shown.length * pitch - 1, [{ text: more, font: 'note' }])];
}
