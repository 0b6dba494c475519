/** The client's side of one world's cluster: its tools, its clients, and what the Slots view remembers of them. */
import { keySlot } from '../../engine/cluster/key-slot';
import { keysOf } from '../../engine/commands/specs/keys';
import { bytes, encodeUtf8, foldCase } from '../../engine/data/bytes';
import { frameCluster } from '../../engine/inspect/cluster-frame';
import type { Clock } from '../../engine/machine/clock';
import type { Network } from '../../engine/machine/network';
import { Random } from '../../engine/machine/random';
import type { Station } from '../../engine/machine/station';
import type { Reply } from '../../engine/protocol/reply';
import type { Request } from '../clients/connection';
import { Actor } from '../network/actor';
import type { SlotsFrame, SlotsQuery } from './api';
import { ClusterClient } from './client';
import { Journeys, type Trip } from './journeys';
import { Logbook, subjectOf } from './logbook';
import { frameHash, frameLoad, frameOpenSlot, frameSlot, type Servers } from './look';
import { ToolRun } from './tool-run';
import { plainCall, type ToolCall } from './tools/call';
import { TOOLS } from './tools/messages';
import { perform } from './tools/perform';
import { type Paper, Screen } from './tools/screen';

const SITE = 'redis-cli';
const MAX_RUNNING = 4;
const SETTLE_STEP = 100_000;
const SETTLE_LIMIT = 25_000_000;
const NO_PAPER: Paper = { say: () => {}, remark: () => {} };

interface Surroundings {
  clock: Clock;
  network: Network;
  seed: number;
  servers: Servers;
}

export class ClusterDesk {
  private readonly running = new Set<ToolRun>();
  private readonly clients = new Set<ClusterClient>();
  private readonly journeys: Journeys;
  /** The request that each console tab is following. */
  private readonly trips = new Map<number, Trip>();
  private readonly random: Random;
  private logbook: Logbook | null = null;
  private lastKey = bytes('user:1001');

  constructor(private readonly around: Surroundings) {
    this.journeys = new Journeys(around.clock, around.servers);
    this.random = new Random(around.seed, SITE);
    // A slot takes a round trip to each master and more, so nobody reshards from far away.
    around.network.links.near.add(SITE);
  }

  /** The run may be `done` at once. */
  start(call: ToolCall, paper: Paper): ToolRun {
    if (call.name === 'stop') {
      paper.remark(this.running.size > 0 ? TOOLS.killed : TOOLS.noneRunning);
      for (const run of this.running) run.stop();
      return this.launch(call, paper, null);
    }
    if (this.running.size === MAX_RUNNING) {
      paper.remark(TOOLS.tooMany(MAX_RUNNING));
      return this.launch(plainCall('stop'), paper, null);
    }
    if (call.background) paper.remark(TOOLS.started);
    // A look at the cluster does not take the place of a migration that is still being watched.
    const looksOn = this.logbook?.record.running && (call.name === 'check' || call.name === 'info');
    return this.launch(call, paper, looksOn ? null : this.newLogbook(call.name));
  }

  /** Makes a cluster of empty nodes with `create`, and runs the clock until every node knows every other's role. */
  form(ports: readonly number[], replicas: number): void {
    const { clock } = this.around;
    const call: ToolCall = { ...plainCall('create'), ports: [...ports], replicas, tidy: true };
    call.switches.add('yes');
    const run = this.launch(call, NO_PAPER, null);
    const limit = clock.now + SETTLE_LIMIT;
    while (!run.done || !this.isSettled(ports, Math.floor(ports.length / (replicas + 1)))) {
      if (clock.now >= limit) throw new Error('The cluster did not form');
      clock.runUntil(clock.now + SETTLE_STEP);
    }
  }

  client(station: Station, seeds: readonly number[]): ClusterClient {
    const client = new ClusterClient(station, this.around.clock, seeds, this.journeys);
    for (const old of this.clients) if (old.closed || !old.station.alive) this.clients.delete(old);
    this.clients.add(client);
    return client;
  }

  /** Hears each answer that a console tab gets. `first`: the request had not been redirected. */
  noteHop(tab: number, request: Request, port: number, reply: Reply, first: boolean): void {
    const server = this.around.servers().get(port);
    if (!server?.cluster) return;
    if (subjectOf(request, reply)) return this.noteByHand(request, port, reply);
    if (first) {
      const spec = server.dispatcher.lookup([request[0]!])?.spec;
      const [key] = spec ? keysOf(spec, request) : [];
      const hashed = foldCase(bytes(request.slice(0, 2).join(' '))) === 'cluster keyslot';
      this.lastKey = (hashed ? request[2] : key) ?? this.lastKey;
      if (key === undefined) return void this.trips.delete(tab);
      this.trips.set(tab, { client: tab, key, slot: keySlot(key), request, journey: null });
    }
    const trip = this.trips.get(tab);
    const asking = trip?.journey?.hops.at(-1)?.outcome === 'ASK';
    if (trip) this.journeys.note(trip, { port, asking, first, result: reply }, null);
  }

  frame({ slot, key }: SlotsQuery): SlotsFrame {
    const { servers } = this.around;
    const caches = [...this.clients]
      .filter(({ closed, station }) => !closed && station.alive)
      .map(({ station, cache }) => ({ client: station.site, ranges: cache.ranges }));
    return {
      ...frameLoad(servers),
      slot: slot === null ? null : frameSlot(servers, slot),
      open: frameOpenSlot(servers),
      hash: frameHash(key === null ? this.lastKey : encodeUtf8(key)),
      caches,
      journeys: this.journeys.latest,
      record: this.logbook?.record ?? null,
    };
  }

  private noteByHand(request: Request, port: number, reply: Reply): void {
    const { logbook } = this;
    if (logbook?.record.running) return;
    const own = logbook?.record.tool === null ? logbook : this.newLogbook(null);
    own.note(this.around.clock.now, port, request, reply);
  }

  private newLogbook(tool: string | null): Logbook {
    return (this.logbook = new Logbook((this.logbook?.record.id ?? 0) + 1, tool, this.around.servers));
  }

  private launch(call: ToolCall, paper: Paper, logbook: Logbook | null): ToolRun {
    const { network, servers } = this.around;
    const screen = new Screen(paper, call.switches.has('verbose'));
    const conversation = perform({ call, screen, random: this.random });
    const run: ToolRun = new ToolRun(new Actor(network, SITE), conversation, logbook, () => {
      this.running.delete(run);
      // Tutorials use other ports.
      if (run.refusedBy !== null && call.ports.includes(run.refusedBy))
        paper.remark(TOOLS.nodesHere([...servers().keys()]));
    });
    this.running.add(run);
    run.start();
    return run;
  }

  private isSettled(ports: readonly number[], masters: number): boolean {
    const servers = this.around.servers();
    return ports.every((port) => {
      const { state, nodes } = frameCluster(servers.get(port)!)!;
      const replicas = nodes.filter(({ role }) => role === 'replica').length;
      return state === 'ok' && nodes.length === ports.length && replicas === ports.length - masters;
    });
  }
}
