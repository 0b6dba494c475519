import { submit } from './commands';
import { useSession } from './transcript';
import { aside } from './spare-client';

/** For a button that acts on the server, as opposed to typing for the user. */
export function administer(text: string): void {
  const { status, client } = useSession.getState();
  void submit(status ? aside(status, client, text) : text);
}
