/** `sendTrackingMessage` */
import { type Bytes, bytes } from '../data/bytes';
import { COST } from '../machine/cpu';
import { encodeRequest } from '../protocol/request';
import { encodePush } from '../protocol/writer';
import type { Client } from '../server/client';
import type { Server } from '../server/server';
import type { Fate } from './steps';

const AS_PUSH = '>2\r\n$10\r\ninvalidate\r\n';
const AS_MESSAGE = '*3\r\n$7\r\nmessage\r\n$20\r\n__redis__:invalidate\r\n';

/** Null `keys` stand for all, and take the form of the tracking client's protocol, even if another hears them. */
export function invalidate({ clients, machine, stats }: Server, client: Client, keys: Bytes[] | null): Fate {
  const options = client.tracking;
  const hearer = options?.redirect ? clients.all.get(options.redirect) : client;
  if (!hearer) {
    options!.broken = true;
    if (client.reply.protocol === 3)
      clients.push(client, encodePush(3, ['tracking-redir-broken', options!.redirect]));
    return 'broken';
  }
  const head = hearer.reply.protocol === 3 ? AS_PUSH : options?.redirect && hearer.subscribed && AS_MESSAGE;
  if (!head) return 'deaf';
  const data = head + (keys ? encodeRequest(keys) : client.reply.protocol === 3 ? '_\r\n' : '$-1\r\n');
  machine.cpu.charge(COST.hop + data.length * COST.byte);
  clients.push(hearer, bytes(data));
  stats.count.invalidations++;
  return hearer === client ? 'sent' : 'redirected';
}
