import { submit } from './commands';
import { aside } from './spare-client';
import { useRun } from './store';

/** For a button that acts on the server, as opposed to typing for the user. */
export function administer(text: string): void {
  const { status, client } = useRun.getState();
  void submit(status ? aside(status, client, text) : text);
}
