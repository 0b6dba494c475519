/** The RESP bytes of the request in hand and of its reply or, while the loop polls, its sockets. */
import type { LoopChart, LoopSpan } from '../../../world/api';
import { cutEnd, textWidth } from '../../kit/drawing/measure';
import {
  box,
  caption,
  type Cell,
  type Drawing,
  enclose,
  type Item,
  type Options,
  type Span,
  spansWidth,
} from '../../kit/drawing/shapes';
import { loopText } from './text';

const HEIGHT = 22;
const BREAK = '\\r\\n';
const SOCKET = { size: 12, pitch: 15 };

/** One cell for each line of the protocol, for as long as there is room. */
function bytesRow(
  name: string,
  title: string,
  span: LoopSpan,
  left: number,
  right: number,
  current: boolean,
): Item[] {
  const head = caption(name, left, 4, [{ text: title, font: 'note' }]);
  const items: Item[] = [{ ...head, title: span.data, data: { bytes: name, text: span.data } }];
  const lines = span.data.split(BREAK);
  let x = left + head.width + 6;
  let isPayload = false;
  for (const [index, line] of lines.entries()) {
    const ended = index < lines.length - 1;
    if (!ended && line === '') break;
    const room = right - x - 8 - (ended ? textWidth(`${BREAK}…`, 'small') + 4 : 0);
    if (room < textWidth(line.slice(0, 3), 'strong'))
      return [...items, caption(`${name} rest`, x, 4, [{ text: '…', font: 'small' }])];
    const spans: Span[] = [{ text: cutEnd(line, room, 'strong'), font: isPayload ? 'strong' : 'code' }];
    if (ended) spans.push({ text: BREAK, font: 'small' });
    const width = spansWidth(spans) + 8;
    const tone = current ? (isPayload ? 'visited' : 'plain') : isPayload ? 'plain' : 'muted';
    items.push(box(`${name} ${index}`, { x, y: 0, width, height: HEIGHT }, tone, [spans]));
    x += width + 2;
    isPayload = !isPayload && /^[$=]\d/.test(line);
  }
  return items;
}

function socketsRow({ ready, watched }: NonNullable<LoopSpan['poll']>, { width, language }: Options): Item[] {
  const head = caption('sockets', 0, 4, [{ text: loopText[language].sockets(ready, watched), font: 'note' }]);
  const x = head.width + 10;
  const shown = Math.min(watched, Math.floor((width - x - 14) / SOCKET.pitch));
  const cells = Array.from({ length: shown }, (_, index): Cell => {
    const look = index < ready ? 'bar' : undefined;
    return {
      x: index * SOCKET.pitch,
      y: 5,
      width: SOCKET.size,
      height: SOCKET.size,
      tone: look ? 'visited' : 'empty',
      look,
    };
  });
  const end = shown * SOCKET.pitch;
  const row = { id: 'row', x, y: 0, width: end, height: HEIGHT, cells, labels: [], data: { ready, watched } };
  return [
    head,
    row,
    ...(shown < watched ? [caption('rest', x + end, 4, [{ text: '…', font: 'small' }])] : []),
  ];
}

export function layoutWire({ spans, lanes }: LoopChart, at: number | null, options: Options): Drawing {
  const text = loopText[options.language];
  const least = { width: options.width, height: HEIGHT };
  const span = at === null ? undefined : spans[at];
  if (span?.poll) return enclose(socketsRow(span.poll, options), [], least);

  const client = at === null ? lanes[0]?.client : span?.client;
  const own = spans
    .slice(0, at === null ? undefined : at + 1)
    .filter((each) => each.client !== null && each.client === client && each.size > 0);
  const request = own.findLast(({ phase }) => phase !== 'write');
  const reply = own.at(-1)?.phase === 'write' ? own.at(-1) : undefined;
  const divide = reply ? options.width * 0.6 : options.width;
  return enclose(
    [
      ...(request ? bytesRow('request', text.request, request, 0, divide - 10, request === span) : []),
      ...(reply ? bytesRow('reply', text.reply, reply, divide, options.width, reply === span) : []),
    ],
    [],
    least,
  );
}
