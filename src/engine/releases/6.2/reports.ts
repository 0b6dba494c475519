/** What 6.2 says of itself: `INFO`, `COMMAND` and `CLIENT LIST` without what 7.0 added. */

import { legacyKeyRange } from '../../commands/specs/keys';
import { writeFlags } from '../../commands/specs/describe';
import { foldCase } from '../../data/bytes';
import type { Call } from '../../server/call';
import type { ClientFields } from '../parts';
import { type Revision, takeText } from '../revise';

const LATER_FIELDS = new RegExp(
  '^(aof_rewrites\\w*|async_loading|(current|total)_(active_defrag|eviction_exceeded)_time|current_cow_peak|' +
    'evicted_clients|instantaneous_\\w+_repl_kbps|mem_cluster_links|mem_total_replication_buffers|' +
    'number_of_(functions|libraries)|pubsubshard_channels|rdb_last_load_keys_\\w+|rdb_saves|reply_buffer_\\w+|' +
    'total_net_repl_\\w+|used_memory_(functions|scripts_eval|vm_\\w+)):.*\\r\\n',
  'gm',
);

const LATER_CLIENT_FIELDS = new Set(['ssub', 'multi-mem', 'rbs', 'rbp', 'resp']);

export const info: Revision = (call, usual) => {
  const { reply, server } = call;
  const mark = reply.size;
  usual(call);
  const text = takeText(reply, mark);
  const buffered = server.persistence.aof.rewriteBuffer?.length ?? 0;

  reply.verbatim(
    text
      .replace(LATER_FIELDS, '')
      .replace(/(^|\r\n)# Latencystats\r\n(latency_.*\r\n)*/, '')
      .replace(/^aof_pending_bio_fsync:/m, `aof_rewrite_buffer_length:${buffered}\r\n$&`),
  );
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
  const known = Object.entries(fields).filter(([name]) => !LATER_CLIENT_FIELDS.has(name));
  return { ...Object.fromEntries(known), cmd: String(fields.cmd).split('|')[0] };
}
