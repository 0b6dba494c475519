import type { Completion, LogLine } from '../../world/api';
import { present } from './present';
import { refreshLive } from './frames';
import { expectAnswer } from '../kit/answer';
import { ask, look } from './connection';
import { useSession } from './transcript';
import { keepUntilRun } from './unrun';
import { record } from './update';
import { work } from './work';

function submitAs(client: number, text: string): Promise<void> {
  const release = keepUntilRun(client, text);
  return work('command', async () => {
    const update = await expectAnswer(ask((world) => world.submit(client, text))).finally(release);
    record(update);
    if (update.remaining.length > 0) {
      useSession.setState(({ remaining }) => ({
        remaining: [...update.remaining, ...remaining],
        remainingClient: client,
      }));
    }
    present(update);
    refreshLive();
  });
}

/** Runs typed or pasted text on the console tab in use. */
export function submit(text: string): Promise<void> {
  return submitAs(useSession.getState().client, text);
}

/** Closes a client's connection, if it has one, by a line of the run. */
export function hangUp(client: number): Promise<void> {
  const connected = useSession
    .getState()
    .status?.clients.some((each) => each.id === client && each.connected);
  return connected ? submitAs(client, ':disconnect') : Promise.resolve();
}

/** For a button that names a key: the client may be on another database than the stage. */
export function submitOn(db: number, line: string): Promise<void> {
  const { status, client } = useSession.getState();
  const selected = status?.clients.find(({ id }) => id === client)?.db ?? 0;
  return submit(selected === db ? line : `SELECT ${db}\n${line}`);
}

export function continueRemaining(): void {
  const { remaining, remainingClient } = useSession.getState();
  discardRemaining();
  void submitAs(remainingClient, remaining.join('\n'));
}

export function discardRemaining(): void {
  useSession.setState({ remaining: [] });
}

export async function complete(text: string): Promise<Completion> {
  const { client } = useSession.getState();
  return (await look((world) => world.complete(client, text))) ?? { from: 0, candidates: [] };
}

export async function serverLog(): Promise<LogLine[]> {
  return (await look((world) => world.serverLog())) ?? [];
}

export async function hint(text: string): Promise<string> {
  return (await look((world) => world.hint(text))) ?? '';
}
