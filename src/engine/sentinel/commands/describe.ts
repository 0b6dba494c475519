/** The fields of `SENTINEL MASTER`, `REPLICAS` and `SENTINELS`, and the Sentinel section of `INFO`. */
import type { Instance, Master, Peer, Replica } from '../instances';
import { NEVER } from '../periods';
import { FAILURES, type Sentinel } from '../sentinel';

/** One that is null is left out. */
type Fields = Record<string, string | number | null>;

export function ageOf(moment: number | null, now: number): number {
  return moment === null || moment === NEVER ? 0 : now - moment;
}

function flagsOf(instance: Instance): string {
  const master = instance.kind === 'master' ? instance : null;
  const stage = instance.kind === 'replica' ? instance.stage : null;
  const flags = {
    s_down: instance.sdown,
    o_down: master?.odown,
    [instance.kind === 'replica' ? 'slave' : instance.kind]: true,
    disconnected: !instance.link.connected,
    master_down: instance.kind === 'sentinel' && instance.saysDown,
    failover_in_progress: master?.failover,
    promoted: stage === 'promoted',
    reconf_sent: stage === 'sent',
    reconf_inprog: stage === 'syncing',
    reconf_done: stage === 'done' || (instance.kind === 'replica' && instance.overdue),
    force_failover: master?.failover?.forced,
    script_kill_sent: instance.scriptKillSent,
  };
  return Object.entries(flags)
    .flatMap(([name, set]) => (set ? [name] : []))
    .join(',');
}

export function describe(sentinel: Sentinel, instance: Instance): [string, string][] {
  const { now } = sentinel;
  const { address, link, name } = instance;
  const master = instance.kind === 'master' ? instance : null;
  const fields: Fields = {
    name,
    ip: sentinel.hostOf(address),
    port: address.port,
    runid: instance.kind === 'sentinel' ? name : (instance.runId ?? ''),
    flags: flagsOf(instance),
    'link-pending-commands': link.commands?.pending ?? 0,
    'link-refcount': link.users,
    'failover-state': master?.failover?.state ?? null,
    'last-ping-sent': ageOf(link.owedSince, now),
    'last-ok-ping-reply': now - link.goodReplyAt,
    'last-ping-reply': now - link.repliedAt,
    's-down-time': instance.sdown ? now - instance.sdownAt : null,
    'o-down-time': master?.odown ? now - master.odownAt : null,
    'down-after-milliseconds': instance.master.options['down-after-milliseconds'],
    ...(instance.kind === 'sentinel' ? peerFields(instance, now) : nodeFields(instance, now)),
  };
  return Object.entries(fields).flatMap(([field, value]) => (value === null ? [] : [[field, String(value)]]));
}

function nodeFields(node: Master | Replica, now: number): Fields {
  return {
    'info-refresh': ageOf(node.infoAt, now),
    'role-reported': node.reports,
    'role-reported-time': now - node.reportsSince,
    ...(node.kind === 'master' ? masterFields(node) : replicaFields(node)),
  };
}

function masterFields({ configEpoch, options, peers, replicas }: Master): Fields {
  return {
    'config-epoch': configEpoch,
    'num-slaves': replicas.length,
    'num-other-sentinels': peers.length,
    quorum: options.quorum,
    'failover-timeout': options['failover-timeout'],
    'parallel-syncs': options['parallel-syncs'],
  };
}

function replicaFields(replica: Replica): Fields {
  return {
    'master-link-down-time': replica.linkDownFor,
    'master-link-status': replica.linkUp ? 'ok' : 'err',
    'master-host': replica.follows?.host ?? '?',
    'master-port': replica.follows?.port ?? 0,
    'slave-priority': replica.priority,
    'slave-repl-offset': replica.offset,
    'replica-announced': Number(replica.announces),
  };
}

function peerFields({ helloAt, vote }: Peer, now: number): Fields {
  return {
    'last-hello-message': now - helloAt,
    'voted-leader': vote.leader ?? '?',
    'voted-leader-epoch': vote.epoch,
  };
}

export function sentinelInfo(sentinel: Sentinel): Record<string, string | number> {
  const { failures, masters, now, tiltedAt } = sentinel;
  const lines = [...masters.values()].map(({ address, name, odown, replicas, sdown, voters }, index) => [
    `master${index}`,
    `name=${name},status=${odown ? 'odown' : sdown ? 'sdown' : 'ok'},` +
      `address=${sentinel.hostOf(address)}:${address.port},slaves=${replicas.length},sentinels=${voters}`,
  ]);
  return {
    sentinel_masters: masters.size,
    sentinel_tilt: Number(tiltedAt !== null),
    sentinel_tilt_since_seconds: tiltedAt === null ? -1 : Math.floor((now - tiltedAt) / 1000),
    sentinel_running_scripts: 0,
    sentinel_scripts_queue_length: 0,
    sentinel_simulate_failure_flags: FAILURES.reduce(
      (sum, name, bit) => sum + (failures.has(name) ? 1 << bit : 0),
      0,
    ),
    ...Object.fromEntries(lines),
  };
}
