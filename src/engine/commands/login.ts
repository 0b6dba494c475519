/** `AUTH` and `HELLO`. */
import { aclOf } from '../acl/acl';
import { bytes } from '../data/bytes';
import { ReplyError } from '../protocol/error';
import type { Call, Handlers } from '../server/call';
import { error, int64, refuseIf, wordOf } from './arguments';
import { setName } from './client';
import { fault } from '../protocol/errors';
import { numberOf } from '../machine/profile';

function hello(call: Call): void {
  const { args, client, reply, server } = call;
  const version =
    args[1] === undefined
      ? reply.protocol
      : int64(args[1], 'Protocol version is not an integer or out of range');
  if (version !== 2 && version !== 3) throw new ReplyError('NOPROTO unsupported protocol version');
  for (let at = 2; at < args.length; at++) {
    const option = wordOf(args[at]!);
    if (option === 'auth' && at + 2 < args.length) aclOf(server).logIn(call, args[++at]!, args[++at]!);
    else if (option === 'setname' && at + 1 < args.length) setName(client, args[++at]!);
    else throw error(`Syntax error in HELLO option '${args[at]}'`);
  }
  if (!client.authenticated) throw fault('helloWithoutLogin');

  reply.protocol = version;
  const facts = Object.entries({
    server: server.machine.profile.traits.product.toLowerCase(),
    version: numberOf(server.machine.profile),
    proto: version,
    id: client.id,
    mode: server.mode,
    ...(server.mode !== 'sentinel' && { role: server.replication.isReplica ? 'replica' : 'master' }),
  });
  reply.map(facts.length + 1);
  for (const item of facts.flat()) {
    if (typeof item === 'number') reply.integer(item);
    else reply.bulk(item);
  }
  reply.bulk('modules');
  reply.array(0);
}

function auth(call: Call): void {
  const { args, reply, server } = call;
  const acl = aclOf(server);
  refuseIf(args.length > 3);
  if (args.length === 2 && acl.defaultUser.nopass) {
    throw error(
      'AUTH <password> called without any password configured for the default user. ' +
        'Are you sure your configuration is correct?',
    );
  }
  acl.logIn(call, args.length === 3 ? args[1]! : bytes('default'), args.at(-1)!);
  reply.ok();
}

export const loginCommands: Handlers = { auth, hello };
