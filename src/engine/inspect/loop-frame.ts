/** Turns the event loop's log into a chart, and the chart into steps. */
import { bytes } from '../data/bytes';
import { quote } from '../data/display';
import type { StepEvent } from '../steps';
import type { LoopLog, Span } from '../server/loop-log';
import type { Numbering } from './clients-frame';
import type { LoopTrace, Step } from './frames';
import { MAX_STEPS } from './recorder';
import type { LoopChart, LoopFrame, LoopLane, LoopSpan } from './server-frames';

const MAX_SPANS = 3000;
const MAX_BYTES = 80;

function nameOf(span: Span): string {
  if (span.kind === 'execute') return span.command?.toUpperCase().replace('|', ' ') ?? '?';
  return span.kind === 'parse'
    ? (/^.*\r\n.*\r\n(\w{1,24})\r/.exec(span.data)?.[1]?.toUpperCase() ?? '?')
    : '';
}

function spanOf(span: Span, numberOf: Numbering): LoopSpan {
  const { kind: phase, start, end, thread } = span;
  const data = 'data' in span ? quote(bytes(span.data.slice(0, MAX_BYTES))).slice(1, -1) : '';
  const size = 'size' in span ? span.size : 0;
  return {
    phase,
    start,
    end,
    thread,
    client: 'client' in span ? numberOf(span.client) : null,
    command: nameOf(span),
    data: size > MAX_BYTES ? `${data}…` : data,
    size,
    arrived: 'arrived' in span ? span.arrived : start,
    ...(span.kind === 'poll' && { poll: { poller: span.poller, ready: span.ready, watched: span.watched } }),
  };
}

function lanesOf(spans: LoopSpan[], delay: number): LoopLane[] {
  const lanes = new Map<number, LoopLane>();
  for (const { client, phase, arrived, end } of spans) {
    if (client === null) continue;
    const lane = lanes.get(client) ?? { client, trips: [], slowest: 0 };
    lanes.set(client, lane);
    if (lane.trips.at(-1)?.answered !== false) lane.trips.push({ arrived, left: end, answered: false });
    Object.assign(lane.trips.at(-1)!, { left: end, answered: phase === 'write' });
    if (phase === 'write')
      lane.slowest = Math.max(lane.slowest, end - lane.trips.at(-1)!.arrived + 2 * delay);
  }
  return [...lanes.values()].sort((a, b) => a.client - b.client);
}

/** `start` is when the first request left its client. */
export function chartLoop(
  log: LoopLog,
  { start, delay, numberOf }: { start: number; delay: number; numberOf: Numbering },
): LoopChart | null {
  const all = log.passes.flatMap((pass) => pass.spans);
  const end = all.findLastIndex((span) => 'client' in span) + 1;
  if (end === 0) return null;
  const spans = all.slice(Math.max(0, end - MAX_SPANS), end).map((span) => spanOf(span, numberOf));
  const whole = end <= MAX_SPANS && log.passes[0]!.number === 1;
  const nothing = (): { count: number; micros: number } => ({ count: 0, micros: 0 });
  const totals = {
    poll: nothing(),
    read: nothing(),
    parse: nothing(),
    execute: nothing(),
    timers: nothing(),
    write: nothing(),
  };
  for (const span of spans) {
    totals[span.phase].count++;
    totals[span.phase].micros += span.end - span.start;
  }
  return {
    start: whole ? start : spans[0]!.start,
    end: Math.max(...spans.map((span) => span.end)) + delay,
    delay,
    spans,
    partial: !whole || log.passes.some((pass) => pass.omitted > 0),
    lanes: lanesOf(spans, delay),
    totals,
  };
}

const rounded = (micros: number): number => Math.round(micros * 100) / 100;

function eventOf({ spans, lanes }: LoopChart, index: number): StepEvent {
  const { phase, start, end, thread, command, size, arrived, poll, client: number } = spans[index]!;
  const client = number ?? 0;
  const micros = rounded(end - start);
  switch (phase) {
    case 'poll':
      return { kind: 'loop.poll', vars: { ...poll!, micros } };
    case 'read':
      return { kind: 'loop.read', vars: { client, bytes: size, thread, waited: rounded(start - arrived) } };
    case 'parse':
      return { kind: 'loop.parse', vars: { client, command, bytes: size } };
    case 'execute': {
      const waits = (lane: LoopLane): boolean =>
        lane.client !== client && lane.trips.some((trip) => trip.arrived < end && trip.left > start);
      return { kind: 'loop.execute', vars: { client, command, micros, stalled: lanes.filter(waits).length } };
    }
    case 'timers':
      return { kind: 'loop.timers', vars: { micros } };
    case 'write': {
      const own = spans.slice(0, index).filter((span) => span.client === client);
      const since = own.slice(own.findLastIndex((span) => span.phase === 'write') + 1);
      const replies = since.filter((span) => span.phase === 'parse').length;
      return { kind: 'loop.write', vars: { client, bytes: size, thread, replies } };
    }
  }
}

/** The steps from a time on. */
export function traceLoop(chart: LoopChart | null, from: number): LoopTrace | undefined {
  const first = chart?.spans.findIndex((span) => span.start >= from) ?? -1;
  if (!chart || first < 0) return undefined;
  const frame = (at: number | null): LoopFrame => ({ view: 'loop', chart, at });
  const count = chart.spans.length - first;
  const steps = Array.from({ length: Math.min(count, MAX_STEPS) }, (_, offset): Step => {
    return { ...eventOf(chart, first + offset), target: 'loop', frame: frame(first + offset) };
  });
  if (count > MAX_STEPS)
    steps.push({
      kind: 'trace.rest',
      vars: { count: count - MAX_STEPS },
      target: 'loop',
      frame: frame(null),
    });
  return { before: frame(first - 1), steps, after: frame(null) };
}
