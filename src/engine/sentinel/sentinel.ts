/**
 * A Sentinel (`sentinel.c`) is a server with no data. It is a client of the nodes that it watches and of the other
 * Sentinels, and knows only what they have answered. Every decision is taken in a tick, from timers and those answers.
 */
import { withUsers } from '../acl/files';
import { type Bytes, EMPTY, fromArray, toArray } from '../data/bytes';
import type { SentinelFrame } from '../inspect/sentinel-frame';
import type { Machine } from '../machine/machine';
import type { Random } from '../machine/random';
import { NO_SPACE } from '../persistence/waits';
import { randomId } from '../replication/history';
import type { Part } from '../server/mode';
import type { Server } from '../server/server';
import { type Address, addressOf, sameAddress } from './address';
import { frameOf } from './beliefs';
import { SENTINEL_CONF, type Saved, readDirectives } from './conf';
import { rewriteConf } from './conf-rewrite';
import { askPeers, checkOdown } from './election';
import { Events } from './events';
import { advance, startIfDue } from './failover';
import { type Instance, Master, Peer, Replica } from './instances';
import { Link } from './link';
import { NEVER, PERIODS } from './periods';
import type { OwnOptions } from './settings';
import { checkSdown, dropQuietConnections, probe, reconnect } from './watching';

export const FAILURES = ['crash-after-election', 'crash-after-promotion'] as const;
type Failure = (typeof FAILURES)[number];

const LEAST_HZ = 10;
/** Sentinels that tied in one election should not all try again at the same moment. */
const MAX_DESYNC = 1000;

export class Sentinel implements Part {
  readonly machine: Machine;
  readonly events = new Events(this);
  readonly periods = { ...PERIODS };
  readonly masters = new Map<string, Master>();
  readonly options: OwnOptions;
  /** Unlike a run ID, it is kept over a restart. */
  readonly id: string;
  /** The highest that it has heard of. Each attempt at a failover takes the next. */
  epoch: number;
  /** In TILT it has found a gap in its own time. Its timers prove nothing then, so it watches but does not act. */
  tiltedAt: number | null = null;
  /** `SENTINEL SIMULATE-FAILURE` */
  readonly failures = new Set<Failure>();
  /** Drawn anew at every tick, so that Sentinels started together drift apart and seldom split a vote. */
  hz = LEAST_HZ;
  private readonly random: Random;
  private readonly saved: Saved;
  private tickedAt: number;

  constructor(readonly server: Server) {
    this.machine = server.machine;
    this.machine.role = 'X';
    this.random = this.machine.stream('sentinel');
    this.saved = readDirectives(this.confText).saved;
    this.id = this.saved.id ?? randomId(this.random);
    this.options = this.saved.options;
    this.epoch = this.saved.epoch;
    this.tickedAt = this.now;
    for (const saved of this.saved.masters.values()) {
      const { name, address, options, configEpoch, voteEpoch, replicas, peers } = saved;
      const master = new Master(name, address, options, this.now);
      this.masters.set(name, master);
      master.configEpoch = configEpoch;
      master.vote.epoch = voteEpoch;
      for (const replica of replicas) this.addReplica(master, replica);
      for (const [id, peer] of peers) this.addPeer(master, id, peer);
    }
  }

  /** Unix milliseconds. */
  get now(): number {
    return this.machine.date;
  }

  get port(): number {
    return this.server.config.values.port;
  }

  private get confText(): Bytes {
    const file = this.machine.disk.files.get(SENTINEL_CONF);
    return file ? fromArray(file.data) : EMPTY;
  }

  start(): void {
    if (this.saved.id === null) this.save();
    this.machine.warn(`Sentinel ID is ${this.id}`);
    for (const master of this.masters.values()) this.reportMonitoring(master);
    // The first tick comes at once.
    this.tick();
  }

  /** `sentinelTimer` */
  tick(): void {
    const { now } = this;
    this.checkTilt(now);
    for (const master of this.masters.values()) {
      if (this.watch(master, now)) this.judge(master, now);
      if (!this.machine.alive) return;
      for (const replica of master.replicas) this.watch(replica, now);
      for (const peer of master.peers) this.watch(peer, now);
      if (master.failover?.state === 'update_config') this.switchMaster(master, master.announced, null);
    }
    this.hz = LEAST_HZ + this.random.below(LEAST_HZ);
  }

  frame(): SentinelFrame {
    return frameOf(this);
  }

  /** As it is given out. */
  hostOf({ hostname, ip }: Address): string {
    return this.options['announce-hostnames'] ? hostname : ip;
  }

  locate(hostname: string, port: number): Address | null {
    const address = addressOf(hostname, port, this.options['resolve-hostnames']);
    return typeof address === 'string' ? null : address;
  }

  follows({ follows }: Replica, master: Address): boolean {
    const address = follows && this.locate(follows.host, follows.port);
    return address !== null && sameAddress(address, master);
  }

  /** Of the Sentinel with this ID. */
  portOf({ peers }: Master, id: string): number | null {
    return id === this.id ? this.port : (peers.find(({ name }) => name === id)?.address.port ?? null);
  }

  reportMonitoring(master: Master): void {
    const { quorum } = master.options;
    this.events
      .warn('+monitor', master, `${this.events.describe(master)} quorum ${quorum}`)
      .announce('sentinel.monitor', { master: master.address.port, quorum });
  }

  addReplica(master: Master, address: Address): Replica {
    const host = this.hostOf(address);
    const name = `${host.includes(':') ? `[${host}]` : host}:${address.port}`;
    const replica = new Replica(master, name, address, this.now);
    master.replicas.push(replica);
    return replica;
  }

  addPeer(master: Master, id: string, address: Address): Peer {
    const twin = [...this.masters.values()].flatMap(({ peers }) => peers).find(({ name }) => name === id);
    if (twin) twin.link.users++;
    const peer = new Peer(master, id, address, twin?.link ?? new Link(false, this.now), this.now);
    master.peers.push(peer);
    return peer;
  }

  adoptEpoch(master: Master, epoch: number): void {
    if (epoch <= this.epoch) return;
    this.epoch = epoch;
    this.save();
    this.events.warn('+new-epoch', master, String(epoch));
  }

  noteAttempt(master: Master): void {
    master.attemptAt = this.now + this.random.below(MAX_DESYNC);
  }

  /** The name now stands for another node. The old master is listed as a replica, to be made one when it returns. */
  switchMaster(master: Master, to: Address, toldBy: Peer | null): void {
    const from = master.address;
    const others = [...master.replicas.map(({ address }) => address), from];
    master.reset(this.now);
    master.address = to;
    master.sdownAt = NEVER;
    if (!master.election?.won) master.election = null;
    for (const address of others) if (!sameAddress(address, to)) this.addReplica(master, address);
    const text = `${master.name} ${this.hostOf(from)} ${from.port} ${this.hostOf(to)} ${to.port}`;
    this.events.warn('+switch-master', master, text).announce('sentinel.switch', {
      from: from.port,
      to: to.port,
      epoch: master.configEpoch,
      toldBy: toldBy?.address.port ?? null,
    });
    for (const replica of master.replicas) this.events.notice('+slave', replica);
    this.save();
  }

  /** `sentinelFlushConfig`. It waits for the disk, so that no restart can make it forget a vote. */
  save(): boolean {
    const { cpu, disk } = this.machine;
    const text = withUsers(rewriteConf(this.confText, this), this.server);
    if (text.length > disk.free) {
      this.machine.warn(
        `WARNING: Sentinel was not able to save the new configuration on disk!!!: ${NO_SPACE}`,
      );
      return false;
    }
    disk.put(SENTINEL_CONF, toArray(text));
    cpu.charge((disk.speed.writeMicros + disk.speed.syncMicros) * 1000);
    this.machine.notice('Sentinel new configuration saved on disk');
    return true;
  }

  crashIfAsked(failure: Failure): boolean {
    if (!this.failures.has(failure)) return false;
    this.machine.warn('Sentinel CRASH because of SENTINEL simulate-failure');
    this.machine.halt('error');
    return true;
  }

  private checkTilt(now: number): void {
    const gapMs = now - this.tickedAt;
    this.tickedAt = now;
    if (gapMs <= this.periods['tilt-trigger']) return;
    this.tiltedAt = now;
    this.events
      .warn('+tilt', null, '#tilt mode entered')
      .announce('sentinel.tilt', { gapMs, forMs: this.periods['tilt-period'] });
  }

  /** Returns whether it may act on what it has seen. */
  private watch(instance: Instance, now: number): boolean {
    reconnect(this, instance, now);
    probe(this, instance, now);
    if (this.tiltedAt !== null) {
      const afterMs = now - this.tiltedAt;
      if (afterMs < this.periods['tilt-period']) return false;
      this.tiltedAt = null;
      this.events.warn('-tilt', null, '#tilt mode exited').announce('sentinel.tilt-end', { afterMs });
    }
    dropQuietConnections(this, instance, now);
    checkSdown(this, instance, now);
    return true;
  }

  private judge(master: Master, now: number): void {
    checkOdown(this, master, now);
    if (startIfDue(this, master, now)) askPeers(this, master, now, true);
    if (master.failover) advance(this, master, master.failover);
    askPeers(this, master, now);
  }
}
