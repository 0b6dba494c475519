import type { Completion } from '../../world/api';
import { expectAnswer } from '../kit/answer';
import { ask, look } from './connection';
import { withFrames } from './frames';
import { useRun } from './store';
import { keepUntilRun } from './unrun';
import { present, record } from './update';
import { work } from './work';

function submitAs(client: number, text: string): Promise<void> {
  const release = keepUntilRun(client, text);
  return work('command', async () => {
    const update = await expectAnswer(ask((world) => world.submit(client, text))).finally(release);
    await withFrames(() => {
      record(update);
      if (update.remaining.length > 0)
        useRun.setState(({ remaining }) => ({
          remaining: [...update.remaining, ...remaining],
          remainingClient: client,
        }));
      present(update);
    });
  });
}

/** Runs typed or pasted text on the console tab in use. */
export function submit(text: string): Promise<void> {
  return submitAs(useRun.getState().client, text);
}

/** Closes a client's connection, if it has one, by a line of the run. */
export function hangUp(client: number): Promise<void> {
  const connected = useRun.getState().status?.clients.some((each) => each.id === client && each.connected);
  return connected ? submitAs(client, ':disconnect') : Promise.resolve();
}

/** For a button that names a key: the client may be on another database than the stage. */
export function submitOn(db: number, line: string): Promise<void> {
  const { status, client } = useRun.getState();
  const selected = status?.clients.find(({ id }) => id === client)?.db ?? 0;
  return submit(selected === db ? line : `SELECT ${db}\n${line}`);
}

export function continueRemaining(): void {
  const { remaining, remainingClient } = useRun.getState();
  discardRemaining();
  void submitAs(remainingClient, remaining.join('\n'));
}

export function discardRemaining(): void {
  useRun.setState({ remaining: [] });
}

export async function complete(text: string): Promise<Completion> {
  const { client } = useRun.getState();
  return (await look((world) => world.complete(client, text))) ?? { from: 0, candidates: [] };
}

export async function hint(text: string): Promise<string> {
  return (await look((world) => world.hint(text))) ?? '';
}
