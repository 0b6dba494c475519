import { wrap } from 'comlink';
import type { Completion, TraceId, WorldApi } from '../../world/api';
import { usePlayer } from '../player/store';
import { appendEntries, useSession } from './store';

const world = wrap<WorldApi>(
  new Worker(new URL('../../world/worker.ts', import.meta.url), { type: 'module' }),
);

export async function submit(text: string): Promise<void> {
  const { entries, status, remaining } = await world.submit(useSession.getState().client, text);
  appendEntries(entries);
  useSession.setState({ status, remaining });
}

export function stopWork(): void {
  void world.stop();
}

export function complete(text: string): Promise<Completion> {
  return world.complete(useSession.getState().client, text);
}

export function hint(text: string): Promise<string> {
  return world.hint(text);
}

export function stepAgain(traceId: TraceId): void {
  usePlayer.setState({ traceId });
}

export function rewindTo(line: number): void {
  void world.rewind(line);
}
