/** A button's commands must run, whatever the client in front is in the middle of. */
import type { Status } from '../../world/api';

/** `text` itself if the client would run it. Otherwise a spare client connects, logs in, runs it and leaves. */
export function aside({ clients, settings }: Status, client: number, text: string): string {
  const own = clients.find(({ id }) => id === client);
  const password = settings.find(({ name }) => name === 'requirepass')?.argument;
  const free = !own?.waiting && !own?.prompt.includes('(TX)') && password === undefined;
  if (free || text.split('\n').every((line) => line.startsWith(':'))) return text;
  let spare = 1;
  while (spare === client || clients.some(({ id, connected }) => id === spare && connected)) spare++;
  const login = password === undefined ? [] : [`AUTH ${password}`];
  return [`:client ${spare}`, ...login, text, ':disconnect', `:client ${client}`].join('\n');
}
