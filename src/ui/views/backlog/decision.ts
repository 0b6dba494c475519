/** The two questions by which a master chooses between a partial and a full resync, as it answered them. */
import type { Resync } from '../../../engine/replication/event-kinds';
import { byteSize, count, duration } from '../../kit/drawing/format';
import { cutEnd, textWidth } from '../../kit/drawing/measure';
import {
  box,
  caption,
  type Drawing,
  enclose,
  type Link,
  type Options,
  type Span,
  sum,
  type Tone,
} from '../../kit/drawing/shapes';
import { missed, shortId } from '../../../narrative/replication';
import { backlogText } from './text';

const GAP = 16;
const BOX_Y = 20;
const BOX_HEIGHT = 46;
export const DECISION_HEIGHT = BOX_Y + BOX_HEIGHT + 14;

type Text = (typeof backlogText)['en'];

interface Stop {
  id: string;
  tone: Tone;
  head: string;
  detail: string;
}

function stopsOf(resync: Resync, text: Text): Stop[] {
  const { askedId, askedOffset, first, id, offset, previous, verdict } = resync;
  const partial = verdict === 'continue' || verdict === 'continuePrevious';
  const sameHistory = !['noHistory', 'oldCommand', 'unknownId', 'diverged'].includes(verdict);
  const answer = (name: string, question: string, yes: boolean, detail: string): Stop => ({
    id: name,
    tone: yes ? 'new' : 'removed',
    head: `${question} ${yes ? text.yes : text.no}`,
    detail,
  });
  const old = askedId !== null && askedId.toLowerCase() === previous?.id;
  const history =
    askedId === null ? text.noId : old ? text.upTo(count(previous.upTo)) : text.mine(shortId(id));
  const reach =
    first === null
      ? text.noBacklog
      : first > offset
        ? text.nothingMissed
        : text.kept(count(first), count(offset));
  return [
    {
      id: 'request',
      tone: 'plain',
      head: verdict === 'oldCommand' ? 'SYNC' : 'PSYNC',
      detail:
        verdict === 'oldCommand' ? '' : `${askedId === null ? '?' : shortId(askedId)} ${count(askedOffset)}`,
    },
    answer('history', text.sameHistory, sameHistory, history),
    sameHistory
      ? answer('reach', text.inBacklog, partial, reach)
      : { id: 'reach', tone: 'empty', head: text.inBacklog, detail: '' },
    {
      id: 'outcome',
      tone: 'current',
      head: partial ? text.partial : text.full,
      detail: partial ? text.only(byteSize(missed(resync))) : text.everything,
    },
  ];
}

export function layoutDecision(
  resync: Resync | undefined,
  agoMs: number,
  { language, squeeze, width }: Options,
): Drawing {
  const text = backlogText[language];
  if (!resync) return enclose([caption('title', 0, BOX_Y, [{ text: text.noResync, font: 'note' }])], []);
  const port = resync.replica ? String(resync.replica) : text.unnamed;
  const title = agoMs < 1000 ? text.asks(port) : text.asked(port, duration(agoMs, language));
  let x = 0;
  const stops = stopsOf(resync, text);
  const needs = stops.map(
    ({ detail, head }) => Math.max(textWidth(head, 'title'), textWidth(detail, 'small')) + 8,
  );
  // Too wide a row makes the picture smaller. Its words are cut only as a last resort.
  const spare = Math.max((width - 3 * GAP - sum(needs)) / stops.length, squeeze < 3 ? 0 : -Infinity);
  const boxes = stops.map(({ detail, head, id, tone }, index) => {
    const rect = { x, y: BOX_Y, width: needs[index]! + spare, height: BOX_HEIGHT };
    x += rect.width + GAP;
    const line = (words: string, font: Span['font']): Span[] => [
      { text: cutEnd(words, rect.width - 7, font), font, tone },
    ];
    const lines = detail ? [line(head, 'title'), line(detail, 'small')] : [line(head, 'title')];
    return {
      ...box(id, rect, tone, lines),
      title: `${head} ${detail}`,
      data: { stop: id, tone, verdict: resync.verdict },
    };
  });

  const middle = BOX_Y + BOX_HEIGHT / 2;
  const links = boxes.slice(1).flatMap((to, index): Link[] => {
    const from = boxes[index]!;
    if (from.data.tone === 'empty') return [];
    if (to.data.tone !== 'empty')
      return [
        {
          id: from.id,
          points: [
            [from.x + from.width, middle],
            [to.x, middle],
          ],
        },
      ];
    // A question that is not asked is passed by.
    const [start, end] = [from, boxes.at(-1)!].map((item) => item.x + item.width / 2) as [number, number];
    const bottom = BOX_Y + BOX_HEIGHT;
    return [
      {
        id: 'bypass',
        points: [
          [start, bottom],
          [start, DECISION_HEIGHT],
          [end, DECISION_HEIGHT],
          [end, bottom],
        ],
      },
    ];
  });
  return enclose([caption('title', 0, 0, [{ text: title, font: 'title' }]), ...boxes], links, {
    height: DECISION_HEIGHT,
  });
}
