/** A step is a scene of requests going round the loop. When all steps are over, the time lines sum them up. */
import type { LoopChart, LoopSpan } from '../../../world/api';
import {
  clamp,
  combine,
  type Drawing,
  enclose,
  headline,
  HEADLINE_HEIGHT,
  type Layer,
  type Options,
  sum,
} from '../../kit/drawing/shapes';
import { isUpright } from '../../kit/drawing/upright';
import { microseconds } from '../../kit/text/microseconds';
import { layoutDetails } from './details';
import { layoutLanes, layoutMainThread } from './lanes';
import { type Request, requestsAt } from './requests';
import { layoutScene } from './scene';
import { loopText } from './text';
import { layoutWire } from './wire';

type Says = (typeof loopText)['en']['says'];

const SIDE_BY_SIDE = 630;
const SPACE = 6;

function summaryOf({ spans, start, end, partial, totals }: LoopChart, says: Says): string {
  if (partial) return says.partial(totals.execute.count);
  const busy = sum(spans.map((span) => (span.thread === 0 ? span.end - span.start : 0)));
  return says.busy(Math.round((100 * busy) / (end - start)), microseconds(end - start));
}

function headlineOf(span: LoopSpan | undefined, requests: Request[], says: Says): string {
  if (!span) return says.waits;
  if (span.poll) return says.poll(span.poll.ready, span.poll.watched);
  const client = span.client ?? 0;
  switch (span.phase) {
    case 'read':
      return span.size === 0 ? says.hangUp(client) : says.read(client);
    case 'parse':
      return says.parse(span.command);
    case 'execute':
      return says.execute(
        span.command,
        requests.filter(({ place }) => place === 'ready' || place === 'buffered').length,
      );
    case 'write':
      return says.write(client);
    default:
      return says.timers;
  }
}

function stack(parts: Record<string, Drawing>): Drawing {
  let y = 0;
  return combine(
    Object.entries(parts).map(([part, drawing]): Layer => {
      const layer = { part, drawing, y };
      y += part === 'title' ? HEADLINE_HEIGHT : drawing.height + SPACE;
      return layer;
    }),
  );
}

export function layoutLoop(chart: LoopChart, at: number | null, room: Options): Drawing {
  const { says } = loopText[room.language];
  const stacked = room.width < SIDE_BY_SIDE && isUpright(room);
  const width = clamp(room.width, stacked ? 356 : SIDE_BY_SIDE, 700);
  const requests = at === null ? [] : requestsAt(chart, at);
  const words = at === null ? summaryOf(chart, says) : headlineOf(chart.spans[at], requests, says);
  const title = enclose([headline(words, width)], []);
  const options = { ...room, width, height: room.height - HEADLINE_HEIGHT };
  if (room.details)
    return stack({ title, details: layoutDetails(chart, at, { ...options, width: room.width }) });
  if (at === null)
    return stack({
      title,
      lanes: layoutLanes(chart, at, { ...options, height: Math.min(200, options.height) }),
    });
  const scene = layoutScene(chart, at, requests, options, stacked);
  if (stacked) return stack({ title, scene });
  return stack({
    title,
    scene,
    wire: layoutWire(chart, at, options),
    lanes: layoutMainThread(chart, at, options),
  });
}
