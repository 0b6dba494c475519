/** Consumer groups, one to a row: the cursor, and the entries that wait to be acknowledged. */
import type { GroupFrame, PendingFrame, StreamFrame } from '../../../world/api';
import { count, duration } from '../../kit/drawing/format';
import { cut, textWidth } from '../../kit/drawing/measure';
import {
  box,
  caption,
  isGap,
  type Item,
  type Span,
  spansWidth,
  type Tip,
  withoutGaps,
} from '../../kit/drawing/shapes';
import { type Chip, chipRow } from './chips';
import type { NodeStyle } from './node';
import { streamText } from './text';

const HEIGHT = 20;
const PITCH = 24;

function nameSpans({ name }: GroupFrame, { language }: NodeStyle): Span[] {
  return [
    { text: `${streamText[language].group} `, font: 'note', tone: 'structure' },
    { text: cut(name || '""', 90, 'strong'), font: 'strong', tone: 'structure' },
  ];
}

export function pendingTip({ id, consumer, deliveries, idleMs }: PendingFrame, { language }: NodeStyle): Tip {
  const { tip } = streamText[language];
  const rows = [
    { code: consumer, meaning: tip.owner },
    { code: count(deliveries), meaning: tip.deliveries },
    { code: duration(idleMs, language), meaning: tip.idle },
  ];
  return { heading: id, rows };
}

export function groupTip({ name, lastId, lag, consumers }: GroupFrame, { language }: NodeStyle): Tip {
  const { tip } = streamText[language];
  const rows = [
    { code: lastId, meaning: tip.cursor },
    { code: lag === null ? '?' : count(lag), meaning: tip.lag },
    { code: count(consumers), meaning: tip.consumers },
  ];
  return { heading: name, rows };
}

function pendingChip(pending: PendingFrame, group: string, style: NodeStyle): Chip {
  const { id, consumer, deliveries, mark } = pending;
  const spans: Span[] = [
    { text: style.shortId(id), font: 'code' },
    {
      text: ` ${cut(consumer, 60, 'small')}${deliveries === 1 ? '' : ` ×${count(deliveries)}`}`,
      font: 'small',
    },
  ];
  const rect = { x: 0, y: 0, width: spansWidth(spans) + 12, height: HEIGHT };
  return {
    item: {
      ...box(`pending:${group}:${id}`, rect, mark ?? 'plain', [spans]),
      mark,
      tip: pendingTip(pending, style),
      data: { kind: 'pending', id, consumer, deliveries },
    },
    weight: mark ? Infinity : 1,
  };
}

export function layoutGroups(groups: StreamFrame['groups'], top: number, style: NodeStyle): Item[] {
  const text = streamText[style.language];
  const shown = withoutGaps(groups);
  const factsOf = (group: GroupFrame): string =>
    `${text.lag(group.lag)} · ${text.pending(group.pendingCount)}`;
  const nameWidth = Math.max(...shown.map((group) => spansWidth(nameSpans(group, style)))) + 14;
  const chipsAt = nameWidth + Math.max(...shown.map((group) => textWidth(factsOf(group), 'note'))) + 14;

  const items = shown.flatMap((group, row) => {
    const { name, lastId, mark } = group;
    const id = `${row}:${name}`;
    const y = top + row * PITCH;
    const label: Item = {
      ...box(`group:${id}`, { x: 0, y, width: nameWidth, height: HEIGHT }, mark ?? 'structure', [
        nameSpans(group, style),
      ]),
      mark,
      tip: groupTip(group, style),
      data: { kind: 'group', name, cursor: lastId },
    };
    const chips = group.pending.map((pending) =>
      isGap(pending) ? pending : pendingChip(pending, id, style),
    );
    return [
      label,
      caption(`facts:${id}`, nameWidth + 7, y + 3, [{ text: factsOf(group), font: 'note' }]),
      ...chipRow(chips, {
        id,
        x: chipsAt,
        y,
        width: style.width - chipsAt,
        height: HEIGHT,
        describeGap: text.moreEntries,
      }),
    ];
  });
  const hidden = groups.filter(isGap).reduce((total, gap) => total + gap.count, 0);
  if (hidden === 0) return items;
  return [
    ...items,
    caption('groups', 0, top + shown.length * PITCH, [{ text: text.moreGroups(hidden), font: 'note' }]),
  ];
}
