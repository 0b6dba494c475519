import { submit } from '../session/commands';
import { useSession } from '../session/store';
import { aside } from './aside';

/** For a button that acts on the server, as opposed to typing for the user. */
export function administer(text: string): void {
  const { status, client } = useSession.getState();
  void submit(status ? aside(status, client, text) : text);
}
