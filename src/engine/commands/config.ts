import type { Bytes } from '../data/bytes';
import { ReplyError } from '../protocol/error';
import type { Handlers } from '../server/call';
import { fault } from '../protocol/errors';
import { rewriteConfig } from './persistence/reload';

export const configCommands: Handlers = {
  'config|get': ({ args, reply, server }) => {
    const found = server.config.get(args.slice(2));
    reply.map(found.length);
    for (const text of found.flat()) reply.bulk(text);
  },

  *'config|set'({ args, client, reply, server }) {
    if (args.length % 2 !== 0) throw new ReplyError('ERR syntax error');
    const pairs: [Bytes, Bytes][] = [];
    for (let at = 2; at < args.length; at += 2) pairs.push([args[at]!, args[at + 1]!]);
    const { values } = server.config;
    const limit = values.maxmemory;
    const { outside } = server.machine;
    const changes = server.config.check(pairs, outside?.moveTo !== undefined);
    const port = Number(changes.findLast(({ name }) => name === 'port')?.text ?? values.port);
    if (port !== values.port) {
      let moved = false;
      const until = outside!.moveTo!(port).then((done) => void (moved = done));
      yield { micros: 0, progress: null, until };
      if (!moved)
        throw fault('badSetting', 'port', 'Unable to listen on this port. Check server logs.', pairs[0]!);
    }
    const password = values.requirepass;
    for (const { name, text } of changes) server.config.record(name, text);
    if (values.requirepass !== password) server.acl?.obeyRequirepass();
    if (values.maxmemory !== limit && values.maxmemory > 0) server.eviction.startTimer();
    for (const each of server.clients.all.values()) server.clients.limits.update(each);
    server.replication.obeySettings();
    yield* server.persistence.obeySettings(client.transaction !== null);
    reply.ok();
  },

  'config|resetstat': ({ reply, server }) => {
    server.stats.reset();
    reply.ok();
  },

  'config|rewrite': rewriteConfig,
};
