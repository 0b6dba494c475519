/** A replay that hung or crashed its tab is not started again unasked. */
import { localText } from '../../kit/web-storage';

/** Names the run that is being replayed. If it is set and no tab answers for it, that replay never ended. */
const OPENING = 'redscope.opening';
const ANSWER_PATIENCE_MS = 500;

/** A tab that replays a run answers with its ID whenever it is sent `null`. */
const openChannel = (): BroadcastChannel => new BroadcastChannel(OPENING);

export async function guarded<T>(id: string, call: () => Promise<T>): Promise<T> {
  const channel = openChannel();
  channel.addEventListener('message', ({ data }) => data === null && channel.postMessage(id));
  localText.setItem(OPENING, id);
  const result = await call().finally(() => channel.close());
  localText.removeItem(OPENING);
  return result;
}

function isStillOpening(id: string): Promise<boolean> {
  const channel = openChannel();
  return new Promise<boolean>((resolve) => {
    channel.addEventListener('message', ({ data }) => data === id && resolve(true));
    channel.postMessage(null);
    setTimeout(resolve, ANSWER_PATIENCE_MS, false);
  }).finally(() => channel.close());
}

/** The run whose last replay never ended, if there is one. It is told only once. */
export async function takeUnfinished(): Promise<string | null> {
  const id = localText.getItem(OPENING);
  // The replay may also have ended while its tab was being asked.
  if (id === null || (await isStillOpening(id)) || localText.getItem(OPENING) !== id) return null;
  localText.removeItem(OPENING);
  return id;
}
