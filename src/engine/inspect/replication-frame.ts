import type { Resync } from '../replication/event-kinds';
import type { Backlog } from '../replication/backlog';
import type { Server } from '../server/server';

/** As `ROLE` names them. In `connect` it waits for its next try. */
export type LinkState = 'connect' | 'connecting' | 'handshake' | 'sync' | 'connected';
export type ReplicaState = 'waitingForFork' | 'waitingForSnapshot' | 'sendingFile' | 'online';

/** A replica as its master sees it. */
export interface ReplicaFrame {
  port: number;
  state: ReplicaState;
  /** The offset that it has acknowledged, and the whole seconds since it last did. */
  acked: number;
  lag: number;
  /** The offset of the last byte given to its socket, or of its snapshot. Null before the fork. */
  sent: number | null;
  /** Bytes of the stream that wait for it in the master's memory. */
  buffered: number;
}

export interface BacklogFrame {
  kind: 'blocks' | 'ring';
  /** `repl-backlog-size` */
  size: number;
  /** The offset of its oldest byte. The newest is the node's `offset`. */
  first: number;
  length: number;
  /** Oldest first, and at most 32: when there are more, each stands for `count` of them. A ring has none. */
  blocks: { first: number; used: number; size: number; count: number }[];
}

/** What one node believes of replication. */
export interface ReplicationFrame {
  role: 'master' | 'replica';
  id: string;
  /** The history that it followed before, which it shares up to but not including the byte `upTo`. */
  previous: { id: string; upTo: number } | null;
  offset: number;
  /** Null on a master. */
  link: {
    master: number;
    state: LinkState;
    /** Whether it will ask to go on from `id` and `offset`, or else for everything. */
    resumable: boolean;
    /** When it last heard from its master, and the silence that `repl-timeout` allows, in the world's microseconds. */
    heardAt: number;
    timeout: number;
    /** Of the snapshot. A diskless master does not say how large it is. */
    transfer: { received: number; total: number | null } | null;
  } | null;
  replicas: ReplicaFrame[];
  /** Bytes that may wait for one replica before it is dropped at once. Null if there is no such limit. */
  bufferLimit: number | null;
  backlog: BacklogFrame | null;
  /** The latest request of each replica, oldest first, with the world's microseconds. */
  resyncs: (Resync & { at: number })[];
  /** Null unless `min-replicas-to-write` is set. */
  goodReplicas: { count: number; wanted: number } | null;
}

const MOST_BLOCKS = 32;

export function frameReplication({ config, machine, replication }: Server): ReplicationFrame {
  const { cached, history, link, replicas, resyncs, stream } = replication;
  const { id, offset, previous } = history;
  const { hard } = config.values['client-output-buffer-limit'].replica;
  return {
    role: link ? 'replica' : 'master',
    id,
    previous,
    offset,
    link: link && {
      master: link.port,
      state: link.state,
      resumable: link.client !== null || cached !== null,
      heardAt: (link.heardAt - machine.clock.startDate) * 1000,
      timeout: config.values['repl-timeout'] * 1e6,
      transfer: link.download && { received: link.download.received, total: link.download.total },
    },
    replicas: [...replicas.all].map(({ acked, greeting, lag, reader, state }) => ({
      port: greeting.port,
      state,
      acked,
      lag,
      sent: reader && reader.next - 1,
      buffered: reader ? offset + 1 - reader.next : 0,
    })),
    bufferLimit: hard > 0 ? Math.max(hard, stream.backlog?.kind === 'blocks' ? stream.size : 0) : null,
    backlog: stream.backlog && frameBacklog(stream.backlog, stream.size),
    resyncs: [...resyncs],
    goodReplicas: replicas.wanted > 0 ? { count: replicas.good, wanted: replicas.wanted } : null,
  };
}

function frameBacklog({ blocks, first, kind, length }: Backlog, size: number): BacklogFrame {
  const each = Math.max(1, Math.ceil(blocks.length / MOST_BLOCKS));
  const groups: BacklogFrame['blocks'] = [];
  for (let at = 0; at < blocks.length; at += each) {
    const head = blocks[at]!;
    const count = Math.min(each, blocks.length - at);
    const tail = blocks[at + count - 1]!;
    const before = tail.first - head.first;
    groups.push({ first: head.first, used: before + tail.used, size: before + tail.size, count });
  }
  return { kind, size, first, length, blocks: groups };
}
