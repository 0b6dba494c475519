/** Whether a request is this node's to run (`getNodeByQuery`). A node never forwards one: it says where to go. */
import { error } from '../commands/arguments';
import { keysOf } from '../commands/specs';
import type { Command } from '../commands/table';
import type { Bytes } from '../data/bytes';
import { ReplyError } from '../protocol/error';
import type { Flag } from '../scripting/flags';
import type { Client } from '../server/client';
import type { Cluster } from './cluster';
import { SLOTS, keySlot } from './key-slot';
import type { ClusterNode } from './node';

const CROSS_SLOT = new ReplyError("CROSSSLOT Keys in request don't hash to the same slot");
const TRY_AGAIN = new ReplyError('TRYAGAIN Multiple keys request during rehashing of slot');
const UNSERVED = new ReplyError('CLUSTERDOWN Hash slot not served');
const DOWN = new ReplyError('CLUSTERDOWN The cluster is down');
const READS_ONLY = new ReplyError('CLUSTERDOWN The cluster is down and only accepts read commands');

/** Shard channels are routed as keys are. */
const SHARDED = new Set(['ssubscribe', 'sunsubscribe', 'spublish']);

function routedBy({ spec }: Command, args: readonly Bytes[]): readonly Bytes[] {
  if (!SHARDED.has(spec.name)) return spec.keySpecs.length > 0 ? keysOf(spec, args) : [];
  return args.slice(1, spec.name === 'spublish' ? 2 : undefined);
}

function redirect(how: 'MOVED' | 'ASK', slot: number, { address }: ClusterNode): ReplyError {
  return new ReplyError(`${how} ${slot} ${address.ip}:${address.port}`);
}

export class Router {
  /** By slot, those that were let through. */
  readonly requests = new Uint32Array(SLOTS);

  constructor(private readonly cluster: Cluster) {}

  /** `EXEC` is routed by the keys of all that it would run. */
  route(client: Client, command: Command, args: readonly Bytes[]): ReplyError | null {
    const queue = command.spec.name === 'exec' ? client.transaction?.queue : undefined;
    const keys = queue
      ? queue.flatMap((entry) => routedBy(entry.command, entry.args))
      : routedBy(command, args);
    client.slot = keys.length > 0 ? keySlot(keys[0]!) : null;
    if (client.slot === null) return null;
    const writes = queue ? queue.some((entry) => entry.command.writes) : command.writes;
    const refusal = this.judge(client, command, keys, client.slot, writes);
    if (!refusal) this.requests[client.slot]!++;
    return refusal;
  }

  /** A script cannot be redirected halfway. One with no shebang may use any slot of this node. */
  routeInScript(
    client: Client,
    command: Command,
    args: readonly Bytes[],
    flags: readonly Flag[] | null,
  ): ReplyError | null {
    const keys = routedBy(command, args);
    if (keys.length === 0 || client.master || this.cluster.server.loading) return null;
    const slot = keySlot(keys[0]!);
    const refusal = this.judge(client, command, keys, slot, command.writes);
    if (refusal === READS_ONLY)
      return error('Script attempted to execute a write command while the cluster is down and readonly');
    if (refusal === DOWN) return error('Script attempted to execute a command while the cluster is down');
    if (refusal) return error('Script attempted to access a non local key in a cluster node');
    if (!flags || flags.includes('allow-cross-slot-keys') || (client.slot ??= slot) === slot) return null;
    return error('Script attempted to access keys that do not hash to the same slot');
  }

  /** A client would wait for ever for a key whose slot has left. */
  releaseStranded(): void {
    const { claims, health, myself, server } = this.cluster;
    for (const [client, { call, wait }] of server.blocking.clients) {
      if (wait.keys.length === 0) continue;
      const slot = keySlot(wait.keys[0]!);
      const owner = claims.slots.ownerOf(slot);
      const readsReplica =
        client.readOnly && call.name === 'xread' && owner !== null && owner === myself.master;
      if (!health.up) server.blocking.interrupt(client, DOWN);
      else if (owner !== myself && !readsReplica && !claims.importing.has(slot))
        server.blocking.interrupt(client, owner ? redirect('MOVED', slot, owner) : UNSERVED);
    }
  }

  private judge(
    client: Client,
    command: Command,
    keys: readonly Bytes[],
    slot: number,
    writes: boolean,
  ): ReplyError | null {
    const { claims, health, myself, settings } = this.cluster;
    const { name, flags } = command.spec;
    const owner = claims.slots.ownerOf(slot);
    if (!owner) return UNSERVED;
    const several = keys.some((key) => key !== keys[0]);
    if (several && keys.some((key) => keySlot(key) !== slot)) return CROSS_SLOT;

    const sharded = SHARDED.has(name);
    if (!health.up) {
      if (!settings[sharded ? 'cluster-allow-pubsubshard-when-down' : 'cluster-allow-reads-when-down'])
        return DOWN;
      if (command.writes) return READS_ONLY;
    }

    const target = owner === myself ? claims.migrating.get(slot) : undefined;
    if (target || claims.importing.has(slot)) {
      if (name === 'migrate') return null;
      const missing = sharded ? 0 : keys.filter((key) => !this.holds(key)).length;
      if (target && missing > 0) return missing < keys.length ? TRY_AGAIN : redirect('ASK', slot, target);
      if (!target && (client.asking || flags.includes('asking')))
        return several && missing > 0 ? TRY_AGAIN : null;
    }

    const readsReplica = owner === myself.master && !writes && (client.readOnly || sharded);
    return owner === myself || readsReplica ? null : redirect('MOVED', slot, owner);
  }

  private holds(key: Bytes): boolean {
    const { databases, now } = this.cluster.server;
    const db = databases[0]!;
    return db.keys.peek(key) !== null && now <= (db.expires.peek(key)?.value ?? Infinity);
  }
}
