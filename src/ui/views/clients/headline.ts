/** The one thing to say of the Clients view: what the step marks, or else how things stand. */
import type { ClientsFrame } from '../../../world/api';
import { cutEnd } from '../../kit/drawing/measure';
import { isGap, sum, withoutGaps } from '../../kit/drawing/shapes';
import type { clientsText } from './text';

type Says = (typeof clientsText)['en']['says'];

const brief = (words: string): string => cutEnd(words, 110, 'headline');

function ofQueueStep({ queues }: ClientsFrame, says: Says): string | undefined {
  for (const { key, waiters } of withoutGaps(queues)) {
    const { client, mark, taken } = withoutGaps(waiters).find((waiter) => waiter.mark) ?? {};
    if (client === undefined) continue;
    if (taken !== undefined) return says.served(brief(taken), client);
    return mark === 'new' ? says.joins(client, brief(key)) : says.next(client);
  }
  return undefined;
}

function ofTransactions({ transactions }: ClientsFrame, says: Says, marked: boolean): string | undefined {
  const found = withoutGaps(transactions).find(
    ({ mark, watched, queue }) =>
      !marked || [{ mark }, ...withoutGaps(watched), ...withoutGaps(queue)].some((each) => each.mark),
  );
  if (!found) return undefined;
  const { client, doomed, open, queue } = found;
  if (doomed) return says.doomed[doomed];
  if (!open) return says.watches(client);
  const commands = withoutGaps(queue);
  const running = commands.find(({ mark }) => mark === 'current');
  if (running) return says.runs(running.index);
  const failed = commands.findLast((command) => command.failed);
  if (failed) return says.failed(failed.index);
  const length = sum(queue.map((each) => (isGap(each) ? each.count : 1)));
  if (commands.some(({ mark }) => mark === 'removed')) return says.discarded;
  return commands.some(({ mark }) => mark === 'visited') ? says.ran(length) : says.queued(length);
}

function ofQueues({ queues }: ClientsFrame, says: Says): string | undefined {
  const shown = withoutGaps(queues);
  const queue = shown.find(({ ready }) => ready) ?? shown[0];
  if (!queue) return undefined;
  const waiting = sum(queue.waiters.map((each) => (isGap(each) ? each.count : Number(each.reply === null))));
  return queue.ready && queue.items.length > 0
    ? says.ready(brief(queue.key))
    : says.waiting(waiting, brief(queue.key));
}

export function headlineOf(frame: ClientsFrame, { says }: { says: Says }): string {
  const { message, channels } = frame;
  if (message)
    return message.copies === null ? says.publishes(brief(message.text)) : says.copies(message.copies);
  const subscribing = withoutGaps(channels).some(({ listeners }) =>
    withoutGaps(listeners).some(({ mark }) => mark),
  );
  if (subscribing) return says.listening;
  return (
    ofQueueStep(frame, says) ??
    ofTransactions(frame, says, true) ??
    ofQueues(frame, says) ??
    ofTransactions(frame, says, false) ??
    (channels.length > 0 ? says.listening : says.quiet)
  );
}
