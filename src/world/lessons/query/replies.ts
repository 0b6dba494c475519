/** A world keeps no replies once they are printed, so a copy of it is played again with someone listening. */
import type { Reply } from '../../../engine/protocol/reply';
import type { SavedRun } from '../../api';
import { Client } from '../../clients/client';
import type { Request } from '../../clients/connection';
import type { Pacer } from '../../common/pacer';
import { breathe, emptyWorld } from './side-world';

class ListeningClient extends Client {
  readonly replies: Reply[] = [];

  override observe(args: Request, reply: Reply): void {
    this.replies.push(reply);
    super.observe(args, reply);
  }
}

/** All that a console's client has received, in order, including what came after its line was over. */
export async function repliesTo(number: number, run: SavedRun, pacer: Pacer): Promise<Reply[]> {
  const copy = emptyWorld(run.header, pacer, false);
  const client = new ListeningClient(number, copy.runner.world.port);
  copy.runner.traffic.clients.set(number, client);
  await copy.load(run);
  await breathe(pacer);
  return client.replies;
}
