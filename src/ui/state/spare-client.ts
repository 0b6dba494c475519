/** A button's commands must run, on the chosen node, wherever the client in front is and whatever it is in the middle of. */
import type { Status } from '../../world/api';

/** Where a client that has not spoken yet is connected. */
export const FIRST_PORT = 6379;

/** `text` itself if the client would run it. Otherwise a spare client connects, logs in, runs it and leaves. */
export function aside({ clients, settings, node }: Status, client: number, text: string): string {
  const own = clients.find(({ id }) => id === client);
  const password = settings.find(({ name }) => name === 'requirepass')?.argument;
  const there = (own?.port ?? FIRST_PORT) === node;
  const free =
    there && !own?.waiting && !own?.limited && !own?.prompt.includes('(TX)') && password === undefined;
  if (free || (there && text.split('\n').every((line) => line.startsWith(':')))) return text;
  let spare = 1;
  while (spare === client || clients.some(({ id, connected }) => id === spare && connected)) spare++;
  const login = password === undefined ? [] : [`AUTH ${password}`];
  const moved =
    (clients.find(({ id }) => id === spare)?.port ?? FIRST_PORT) === node ? [] : [`:connect ${node}`];
  return [`:client ${spare}`, ...moved, ...login, text, ':disconnect', `:client ${client}`].join('\n');
}
