/** The subcommands that change who is in the cluster, in what role and with what epoch. */
import { error, int64, keyword, wrongSubcommand } from '../../commands/arguments';
import type { Bytes } from '../../data/bytes';
import { parseInt64 } from '../../data/integer';
import { beyondLimit } from '../../server/limits';
import type { Cluster } from '../cluster';
import { SLOTS } from '../key-slot';
import { BUS_PORT_OFFSET } from '../node';
import { saveNodes } from '../node-file';
import { type Subcommands, knownNode } from './handler';

const OCTET = '(25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)';
const IP_ADDRESS = new RegExp(`^${OCTET}(\\.${OCTET}){3}$|^[\\da-f]{0,4}(:[\\da-f]{0,4}){2,7}$`, 'i');
/** Epochs are kept as numbers, which must have room to go on counting exactly. */
const MAX_EPOCH = 10 ** 15;

function portNumber(text: Bytes, kind: 'base' | 'bus'): number {
  const port = parseInt64(text);
  if (port === null) throw error(`Invalid TCP ${kind} port specified: ${text}`);
  return Number(port);
}

/** `clusterReset` */
function reset(cluster: Cluster, hard: boolean): void {
  const { claims, handover, machine, members, myself, roles, server, voter } = cluster;
  if (myself.role === 'replica') {
    roles.makeMaster(myself);
    server.replication.promote();
    for (const db of server.databases) db.flush();
    server.tracking?.flushed();
  }
  handover.end();
  claims.migrating.clear();
  claims.importing.clear();
  claims.assign([[0, SLOTS - 1]], null);
  for (const node of members.all.filter((other) => other !== myself)) members.remove(node);
  if (!hard) return;
  myself.shardId = members.newShardId();
  claims.currentEpoch = voter.lastVoteEpoch = myself.configEpoch = 0;
  members.rename(myself);
  machine.warn('configEpoch set to 0 via CLUSTER RESET HARD');
  machine.notice(`Node hard reset, now I'm ${myself.id}`);
}

export const MEMBERSHIP: Subcommands = {
  meet: ({ heartbeats }, [ip, base, bus, extra], { args, reply }) => {
    if (extra !== undefined) throw wrongSubcommand(args);
    const port = portNumber(base!, 'base');
    const busPort = bus === undefined ? port + BUS_PORT_OFFSET : portNumber(bus, 'bus');
    if (!IP_ADDRESS.test(ip!) || [port, busPort].some((number) => number <= 0 || number > 65_535))
      throw error(`Invalid node address specified: ${ip}:${base}`);
    heartbeats.meet({ ip: ip!, port, busPort });
    reply.ok();
  },

  forget: (cluster, [id], { reply }) => {
    const { machine, members, myself } = cluster;
    const node = knownNode(cluster, id!);
    if (node === myself) throw error("I tried hard but I can't forget myself...");
    if (node === myself.master) throw error("Can't forget my master!");
    members.ban(node);
    members.remove(node);
    machine.announce('cluster.forgot', { peer: node.port });
    reply.ok();
  },

  replicate: (cluster, [id], { db, reply }) => {
    const { myself, roles } = cluster;
    const node = knownNode(cluster, id!);
    if (node === myself) throw error("Can't replicate myself");
    if (node.role === 'replica') throw error('I can only replicate a master, not a replica.');
    if (myself.role === 'master' && (myself.slotCount > 0 || db.keys.size > 0))
      throw error('To set a master the node must be empty and without assigned slots.');
    roles.follow(node, 'command');
    reply.ok();
  },

  failover: ({ claims, handover, machine, myself, roles }, [option, extra], { args, reply }) => {
    if (extra !== undefined) throw wrongSubcommand(args);
    const how = option === undefined ? 'agreed' : keyword(option, 'force', 'takeover');
    const { master } = myself;
    if (myself.role === 'master') throw error('You should send CLUSTER FAILOVER to a replica');
    if (!master) throw error("I'm a replica but my master is unknown to me");
    if (how === 'agreed' && (master.health === 'fail' || !master.link))
      throw error('Master is down or failed, please use CLUSTER FAILOVER FORCE');
    if (how === 'takeover') {
      machine.warn('Taking over the master (user request).');
      claims.bump('command');
      roles.replaceMaster(false);
    } else handover.start(master, how === 'force');
    reply.ok();
  },

  reset: (cluster, [option, extra], { args, db, reply }) => {
    if (extra !== undefined) throw wrongSubcommand(args);
    const hard = option !== undefined && keyword(option, 'hard', 'soft') === 'hard';
    if (cluster.myself.role === 'master' && db.keys.size > 0)
      throw error("CLUSTER RESET can't be called with master nodes containing keys");
    reset(cluster, hard);
    reply.ok();
  },

  bumpepoch: ({ claims, myself }, _, { reply }) => {
    const verdict = claims.bump('command') ? 'BUMPED' : 'STILL';
    reply.status(`${verdict} ${myself.configEpoch}`);
  },

  'set-config-epoch': (cluster, [text], { reply }) => {
    const { claims, machine, members, myself } = cluster;
    const epoch = int64(text!);
    if (epoch < 0) throw error(`Invalid config epoch specified: ${epoch}`);
    if (members.all.length > 1)
      throw error('The user can assign a config epoch only when the node does not know any other node.');
    if (myself.configEpoch !== 0) throw error('Node config epoch is already non-zero');
    if (epoch > MAX_EPOCH) throw beyondLimit(`${MAX_EPOCH} for an epoch`);
    myself.configEpoch = Number(epoch);
    claims.currentEpoch = Math.max(claims.currentEpoch, myself.configEpoch);
    machine.warn(`configEpoch set to ${epoch} via CLUSTER SET-CONFIG-EPOCH`);
    cluster.changed();
    reply.ok();
  },

  saveconfig: (cluster, _, { reply }) => {
    saveNodes(cluster);
    reply.ok();
  },
};
