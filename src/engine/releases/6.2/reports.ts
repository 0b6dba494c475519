/** What 6.2 says of itself: `INFO`, `COMMAND` and `CLIENT LIST` without what 7.0 added. */

import { legacyKeyRange } from '../../commands/specs/keys';
import { writeFlags } from '../../commands/specs/describe';
import { foldCase } from '../../data/bytes';
import type { Call } from '../../server/call';
import { insert, omit } from '../info';
import type { ClientFields, InfoChanges } from '../parts';

export const info: InfoChanges = {
  Memory: (fields) =>
    omit(
      fields,
      /^(mem_(cluster_links|total_replication_buffers)|number_of_(functions|libraries)|used_memory_(functions|scripts_eval|vm_\w+))$/,
    ),
  Persistence: (fields, { persistence: { aof } }) => {
    const known = omit(
      fields,
      /^(aof_rewrites\w*|async_loading|current_cow_peak|rdb_last_load_keys_\w+|rdb_saves)$/,
    );
    const buffer = { aof_rewrite_buffer_length: aof.rewriteBuffer?.length ?? 0 };
    return 'aof_buffer_length' in known ? insert(known, 'aof_buffer_length', buffer) : known;
  },
  Stats: (fields) =>
    omit(
      fields,
      /(defrag|exceeded)_time$|^evicted_clients|_repl_(kbps|\w+_bytes)$|^pubsubshard|^reply_buffer/,
    ),
  Latencystats: null,
};

export function describeCommands({ args, reply, server }: Call): void {
  const { specs } = server.dispatcher.names;
  const named =
    args.length === 1 ? [...specs.values()] : args.slice(2).map((name) => specs.get(foldCase(name)));
  reply.array(named.length);
  for (const spec of named) {
    if (!spec) {
      reply.nil();
      continue;
    }
    reply.array(7);
    reply.bulk(spec.name);
    reply.integer(spec.arity);
    writeFlags(reply, spec.flags);
    for (const position of legacyKeyRange(spec)) reply.integer(position);
    writeFlags(reply, spec.categories);
  }
}

export function clientFields(fields: ClientFields): ClientFields {
  return { ...omit(fields, /^(ssub|multi-mem|rbs|rbp|resp)$/), cmd: String(fields.cmd).split('|')[0] };
}
