import { readdirSync, readFileSync } from 'node:fs';
import { MESSAGES } from '../src/world/console/messages';
import { Session } from '../src/world/session';

const root = new URL('../', import.meta.url);

export function texts(folder: string, ending: string): string[] {
  return readdirSync(new URL(folder, root), { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith(ending))
    .sort()
    .map((name) => readFileSync(new URL(`${folder}/${name}`, root), 'utf8'));
}

/** How the world begins to speak of an exception that it did not expect. */
export const INTERNAL_ERROR = MESSAGES.internalError('').en.split(':')[0]!;

/** Its user presses Stop at every `patience`th pause. Its wall clock is counted, so that is alike everywhere. */
export function impatient(patience: number): {
  session: Session;
  host: ConstructorParameters<typeof Session>[0];
} {
  let time = 0;
  let pauses = 0;
  const host = {
    now: () => time++,
    async pause(): Promise<void> {
      if (++pauses % patience === 0) session.stop();
    },
  };
  const session = new Session(host);
  return { session, host };
}
