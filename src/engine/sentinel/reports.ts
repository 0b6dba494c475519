/** `sentinelRefreshInstanceInfo`: all that a Sentinel knows of a node's role and progress, it reads in `INFO`. */
import { leadingInteger, sameAddress } from './address';
import { confirmPromotion, followRepointing, sendReplicaOf } from './failover';
import type { Master, Replica } from './instances';
import type { Sentinel } from './sentinel';

const WANTED = /^(run_id|role|master_(?:host|port|link_\w+)|slave\w+|replica_announced):(.*)$/gm;

type Fields = ReadonlyMap<string, string>;

export function readInfo(sentinel: Sentinel, node: Master | Replica, info: string): void {
  const { events, now } = sentinel;
  const fields: Fields = new Map(Array.from(info.matchAll(WANTED), ([, name, value]) => [name!, value!]));
  node.info = info;
  node.infoAt = now;
  noteRunId(sentinel, node, fields.get('run_id') ?? null);
  const role = fields.get('role') === 'master' ? 'master' : 'slave';
  if (node.kind === 'master') discoverReplicas(sentinel, node, fields);
  else noteProgress(node, fields, now);

  if (role !== node.reports) {
    node.reports = role;
    node.reportsSince = now;
    if (node.kind === 'replica' && role === 'slave') node.followsSince = now;
    const expected = (node.kind === 'master') === (role === 'master');
    events.publish(
      `${expected ? '+' : '-'}role-change`,
      `${events.describe(node)} new reported role is ${role}`,
    );
  }

  if (sentinel.tiltedAt !== null || node.kind === 'master') return;
  if (role === 'slave') {
    correct(sentinel, node, now);
    followRepointing(sentinel, node);
  } else if (node.stage === 'promoted') confirmPromotion(sentinel, node);
  else demote(sentinel, node, now);
}

function noteRunId({ events, now }: Sentinel, node: Master | Replica, runId: string | null): void {
  const before = node.runId;
  node.runId = runId ?? before;
  if (before === null || before === node.runId) return;
  if (node.kind === 'master' && node.options['master-reboot-down-after-period'] > 0) node.rebootedAt = now;
  events.notice('+reboot', node).announce('sentinel.reboot', { port: node.address.port, kind: node.kind });
}

function discoverReplicas(sentinel: Sentinel, master: Master, fields: Fields): void {
  for (const [name, value] of fields) {
    const found = /^slave\d/.test(name) && /ip=([^,]*),port=(\d+)/.exec(value);
    const address = found && sentinel.locate(found[1]!, Number(found[2]));
    if (!address || master.replicas.some((replica) => sameAddress(replica.address, address))) continue;
    const replica = sentinel.addReplica(master, address);
    sentinel.events.notice('+slave', replica).announce('sentinel.found-replica', { port: address.port });
    sentinel.save();
  }
}

function noteProgress(replica: Replica, fields: Fields, now: number): void {
  const number = (name: string): number => leadingInteger(fields.get(name) ?? '');
  replica.linkDownFor = number('master_link_down_since_seconds') * 1000;
  const host = fields.get('master_host');
  if (host === undefined) return;
  const port = number('master_port');
  if (replica.follows?.host !== host || replica.follows.port !== port) replica.followsSince = now;
  replica.follows = { host, port };
  replica.linkUp = fields.get('master_link_status') === 'up';
  replica.priority = number('slave_priority');
  replica.offset = number('slave_repl_offset');
  replica.announces = fields.get('replica_announced') !== '0';
}

/** It waits for four hellos first: the node may have been promoted by a leader that this Sentinel has yet to hear. */
function demote(sentinel: Sentinel, replica: Replica, now: number): void {
  const { address, master } = replica;
  if (!mayOverrule(sentinel, replica, replica.reportsSince, now - 4 * sentinel.periods['publish-period']))
    return;
  sendReplicaOf(sentinel, replica, master.address);
  sentinel.events
    .notice('+convert-to-slave', replica)
    .announce('sentinel.demote', { port: address.port, master: master.address.port });
}

/** It waits for as long as a failover may take, since the leader of one repoints the replicas a few at a time. */
function correct(sentinel: Sentinel, replica: Replica, now: number): void {
  const { address, master } = replica;
  if (sentinel.follows(replica, master.address)) return;
  if (!mayOverrule(sentinel, replica, replica.followsSince, now - master.options['failover-timeout'])) return;
  sendReplicaOf(sentinel, replica, master.address);
  sentinel.events
    .notice('+fix-slave-config', replica)
    .announce('sentinel.correct', { port: address.port, master: master.address.port });
}

/** Only for a master that looks well, and if the replica has been both up and wrong since before the `limit`. */
function mayOverrule(
  { now, periods }: Sentinel,
  replica: Replica,
  wrongSince: number,
  limit: number,
): boolean {
  const { infoAt, odown, reports, sdown } = replica.master;
  const well = reports === 'master' && !sdown && !odown && now - infoAt < 2 * periods['info-period'];
  return well && replica.sdownAt < limit && wrongSince < limit;
}
