import type { Call } from '../../server/call';

export function changeReplicationId({ reply, server }: Call): void {
  server.machine.warn('Changing replication IDs after receiving DEBUG change-repl-id');
  server.replication.history.startAfresh();
  reply.ok();
}

export function replicate({ args, reply, server }: Call): void {
  server.replication.stream.feed(null, args.slice(2));
  reply.ok();
}
