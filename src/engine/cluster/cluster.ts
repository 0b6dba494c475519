/** A cluster node (`cluster.c`): its parts, and when each of them runs. */
import { error } from '../commands/arguments';
import type { ClusterFrame, SlotLoad } from '../inspect/cluster-frame';
import type { Machine } from '../machine/machine';
import type { Random } from '../machine/random';
import type { Config } from '../server/config/config';
import type { Part } from '../server/mode';
import type { Server } from '../server/server';
import { Bus } from './bus';
import { Channels } from './channels';
import { Claims } from './claims';
import { Election } from './election';
import { Failures } from './failures';
import { frameOf } from './frame';
import { Handover } from './handover';
import { ClusterHealth } from './health';
import { Heartbeats } from './heartbeats';
import { Members } from './members';
import { BUS_PORT_OFFSET, type ClusterNode, NO_ADDRESS } from './node';
import { loadNodes, saveNodes } from './node-file';
import { adoptOrphan } from './orphans';
import { Roles } from './roles';
import { Router } from './router';
import { SlotKeys } from './slot-keys';
import { Voter } from './voter';

const TICK_MS = 100;
const MAX_PORT = 65_535 - BUS_PORT_OFFSET;

export class Cluster implements Part {
  readonly members = new Members(this);
  readonly bus = new Bus(this);
  readonly heartbeats = new Heartbeats(this);
  readonly failures = new Failures(this);
  readonly health = new ClusterHealth(this);
  readonly claims = new Claims(this);
  readonly roles = new Roles(this);
  readonly election = new Election(this);
  readonly voter = new Voter(this);
  readonly handover = new Handover(this);
  readonly router = new Router(this);
  readonly channels = new Channels(this);
  readonly keys: SlotKeys;
  readonly machine: Machine;
  readonly settings: Config['values'];
  readonly random: Random;
  readonly myself: ClusterNode;
  private unsaved = false;
  private crons = 0;

  /** Throws a `ReplyError` where Redis would refuse to start. */
  constructor(readonly server: Server) {
    const { config, databases, machine, replication } = server;
    const { port, replicaof } = config.values;
    if (port > MAX_PORT)
      throw error(`Redis port number too high. Your Redis port number must be ${MAX_PORT} or less.`);
    if (replicaof !== '') throw error('replicaof directive not allowed in cluster mode');
    config.record('cluster-enabled', 'yes');
    this.machine = machine;
    this.settings = config.values;
    this.random = machine.stream('cluster');
    databases[0]!.keys.index = this.keys = new SlotKeys(machine.profile.traits.slotKeys, databases[0]!.keys);

    this.myself = this.findMyself();
    this.myself.address = { ip: this.myself.address.ip, port, busPort: port + BUS_PORT_OFFSET };
    if (this.myself.master) replication.followAtStartup(this.myself.master.port);
    this.bus.listen(this.myself.address.busPort);
    saveNodes(this);
  }

  get now(): number {
    return this.machine.date;
  }

  get nodeTimeout(): number {
    return Number(this.settings['cluster-node-timeout']);
  }

  /** The cluster's state is to be judged again before the next reply leaves, and `nodes.conf` is out of date. */
  changed(): void {
    this.unsaved = this.health.due = true;
  }

  /** `verifyClusterConfigWithData`: no key that was loaded may be out of everybody's reach. */
  start(): void {
    const { claims, keys, machine, myself, server } = this;
    if (myself.role === 'replica') return;
    if (server.databases.some((db) => db.id > 0 && db.keys.size > 0)) {
      machine.warn("You can't have keys in a DB different than DB 0 when in Cluster mode. Exiting.");
      return machine.halt('error');
    }
    for (const slot of keys.occupied()) {
      const owner = claims.slots.ownerOf(slot);
      if (owner === myself || claims.importing.has(slot)) continue;
      if (owner) {
        machine.warn(
          `I have keys for slot ${slot}, but the slot is assigned to another node. Setting it to importing state.`,
        );
        claims.importing.set(slot, owner);
      } else {
        machine.warn(`I have keys for unassigned slot ${slot}. Taking responsibility for it.`);
        claims.assign([[slot, slot]], myself);
      }
      this.changed();
    }
  }

  /** `clusterCron`, ten times a second whatever `hz` is. */
  tick(): void {
    const { health, myself, settings } = this;
    this.bus.read();
    this.router.releaseStranded();
    if (++this.crons < Math.floor(TICK_MS / Math.floor(1000 / this.server.hz))) return;
    this.crons = 0;
    myself.noFailover = settings['cluster-replica-no-failover'];
    this.heartbeats.tick();
    this.failures.tick();
    this.roles.tick();
    this.handover.tick();
    this.election.proceed();
    adoptOrphan(this);
    health.due ||= !health.up;
    this.save();
  }

  stop(): void {
    this.save();
  }

  /** The end of every pass of the event loop. So a request that was waiting is answered before the bus is read. */
  beforeSleep(): void {
    const { election, health } = this;
    this.bus.read();
    this.handover.checkProgress();
    while (election.due) election.proceed();
    if (health.due) health.update();
  }

  /** Between the slices of a long script or of a load. A master that is loading has nothing true to say yet. */
  whileBusy(): void {
    if (!this.server.loading || this.myself.role === 'replica') this.bus.read();
  }

  frame(): ClusterFrame {
    return frameOf(this);
  }

  load(): SlotLoad {
    return { keys: this.keys.counts.slice(), requests: this.router.requests.slice() };
  }

  /**
   * Redis writes the file at every change, thousands of times in a resharding. Only the next process reads it,
   * so writing it once a tick and as this one ends, however it ends, comes to the same.
   */
  private save(): void {
    if (this.unsaved) saveNodes(this);
    this.unsaved = false;
  }

  private findMyself(): ClusterNode {
    const loaded = loadNodes(this);
    if (loaded === 'corrupt') throw error('Unrecoverable error: corrupted cluster config file.');
    const myself = loaded === 'absent' ? this.members.add(NO_ADDRESS) : loaded;
    myself.role ??= 'master';
    myself.shardId ??= this.members.newShardId();
    const found = loaded === 'absent' ? 'No cluster configuration found' : 'Node configuration loaded';
    this.machine.notice(`${found}, I'm ${myself.id}`);
    return myself;
  }
}
