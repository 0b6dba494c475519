/** Where each client's request is, once the span in hand is over. */
import type { LoopChart, LoopSpan } from '../../../world/api';

export interface Request {
  client: number;
  /** `sent` is on its way here, `buffered` has run and its reply waits, and `answered` is being written. */
  place: 'sent' | 'ready' | 'thread' | 'buffered' | 'answered';
  /** Empty if it is never parsed in this chart. */
  command: string;
}

/** In the order in which the loop will turn to them. */
export function requestsAt({ spans, start, delay }: LoopChart, at: number): Request[] {
  const span = spans[at];
  const now = span?.end ?? start;
  const last = new Map<number, LoopSpan>();
  const next = new Map<number, LoopSpan>();
  const coming = new Map<number, string>();
  spans.forEach((each, index) => {
    const { client, command } = each;
    if (client === null) return;
    if (index <= at) return void last.set(client, each);
    if (!next.has(client)) next.set(client, each);
    if (command && !coming.has(client)) coming.set(client, command);
  });

  const others = [...next].flatMap(([client, { phase, arrived, size }]): Request | never[] => {
    if (client === span?.client) return [];
    if (phase === 'write') {
      const before = last.get(client);
      return before?.phase === 'execute' ? { client, place: 'buffered', command: before.command } : [];
    }
    const hangsUp = phase === 'read' && size === 0;
    if (hangsUp || arrived - delay > now) return [];
    return { client, place: arrived <= now ? 'ready' : 'sent', command: coming.get(client) ?? '' };
  });
  if (!span || span.client === null) return others;
  const command = span.command || (coming.get(span.client) ?? '');
  return [{ client: span.client, place: span.phase === 'write' ? 'answered' : 'thread', command }, ...others];
}
