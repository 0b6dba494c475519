import type { Flight, Payload } from '../../engine/machine/flight';
import { OUTSIDE } from '../../engine/machine/network';
import type { Node } from '../node';
import type { World } from '../world';
import type { Milestone, NetworkEvent, NetworkEventKind, Site, Sought } from './api';
import { passes } from './labels';
import { NetworkRecord } from './record';
import { type FrameApp, type Snapshot, takeSnapshot } from './snapshot';

const MAX_EVENTS = 20_000;
const MAX_FRESH = 100;
/** Microseconds between snapshots. */
const TICK = 50_000;
const MANY_NODES = 12;
const TICKS_WITH_MANY = 5;

const MILESTONES: Record<Milestone, NetworkEventKind[]> = {
  resync: ['repl.partial', 'repl.full'],
  sdown: ['sentinel.sdown'],
  odown: ['sentinel.odown'],
  vote: ['sentinel.vote', 'cluster.voteGranted'],
  promotion: ['repl.promote', 'cluster.promoted'],
  switch: ['sentinel.switch'],
  pfail: ['cluster.pfail'],
  fail: ['cluster.fail'],
  slotMoved: ['cluster.setSlot'],
};

/** What the chronicle is to look out for. */
export interface Lookout {
  milestones: readonly Milestone[];
  sought: Sought | null;
  /** A replay needs no record of what is long past when it ends. */
  recordFrom: number;
  /** Asked at every tick. */
  enough: ((record: NetworkRecord) => boolean) | null;
  hear(event: NetworkEvent): void;
  halt(event: NetworkEvent | null): void;
}

/** Hears all that happens between a world's machines, and writes it down. */
export class Chronicle {
  readonly events: NetworkEvent[] = [];
  record = new NetworkRecord();
  private fresh: NetworkEvent[] = [];
  private eventCount = 0;
  private flightCount = 0;
  private ticks = 0;
  private withdrawn = false;
  /** The sites that have announced something in this instant. */
  private readonly changed = new Set<Site>();

  constructor(
    private readonly world: World,
    private readonly lookout: Lookout,
    private readonly app: FrameApp,
  ) {
    const { clock, network } = world;
    network.onFlight = (flight) => this.hearFlight(flight);
    network.onEvent = (event) => this.hear({ id: ++this.eventCount, ...event });
    world.announce = (site, kind, vars) =>
      this.hear({ id: ++this.eventCount, at: clock.now, site, kind, vars } as NetworkEvent);
    world.nodes.forEach((node) => this.noteExits(node));
    world.onAdd.push((node) => this.noteExits(node));
    // It ticks whether or not it records, since a line's end can hang on when events fall.
    clock.at(clock.now, this.tick);
  }

  /** Before its first tick, leaves the world as if it had never listened. */
  withdraw(): void {
    this.withdrawn = true;
    this.world.network.onFlight = this.world.network.onEvent = null;
    this.world.announce = () => {};
  }

  get present(): Snapshot {
    return takeSnapshot(this.world, this.app);
  }

  /** The last events since the last call. */
  takeFresh(): NetworkEvent[] {
    return this.fresh.splice(0).slice(-MAX_FRESH);
  }

  /** The state of this site is to be recorded once the instant's events so far have run. */
  touch(site: Site): void {
    if (!this.recording) return;
    if (this.changed.size === 0) this.world.clock.at(this.world.clock.now, this.snapChanged);
    this.changed.add(site);
  }

  private get recording(): boolean {
    return this.record.since !== Infinity;
  }

  private readonly tick = (): void => {
    if (this.withdrawn) return;
    const { world, lookout } = this;
    const due = world.nodes.size <= MANY_NODES || this.ticks % TICKS_WITH_MANY === 0;
    const early = world.clock.now < lookout.recordFrom;
    if (early && this.recording) this.record = new NetworkRecord();
    if (due && !early) this.record.addSnapshot(this.present);
    if (lookout.enough?.(this.record)) lookout.halt(null);
    this.ticks++;
    world.clock.at(world.clock.now + TICK, this.tick);
  };

  private readonly snapChanged = (): void => {
    const { changed, record } = this;
    const before = record.latest?.nodes;
    if (before)
      record.addSnapshot(
        takeSnapshot(this.world, this.app, (node) =>
          changed.has(node.site) ? undefined : before.find(({ port }) => port === node.port),
        ),
      );
    changed.clear();
  };

  private hearFlight(flight: Flight<Payload>): void {
    if (flight.circuit.dialler === OUTSIDE) return;
    const { lookout } = this;
    this.flightCount++;
    if (this.recording) this.record.addFlight(flight, this.flightCount);
    if (lookout.sought?.what === 'message' && passes(flight, lookout.sought)) lookout.halt(null);
  }

  private hear(event: NetworkEvent): void {
    const { events, lookout } = this;
    if (events.push(event) > MAX_EVENTS * 1.25) events.splice(0, events.length - MAX_EVENTS);
    if (this.fresh.push(event) > 2 * MAX_FRESH) this.fresh = this.fresh.slice(-MAX_FRESH);
    this.touch(event.site);
    lookout.hear(event);
    const moved = event.kind !== 'cluster.setSlot' || event.vars.state === 'node';
    const reached = moved && lookout.milestones.some((name) => MILESTONES[name].includes(event.kind));
    if (reached || lookout.sought?.what === 'event') lookout.halt(event);
  }

  private noteExits({ host, site }: Node): void {
    host.onExit = () => {
      const struck = host.ending?.how === 'kill' || host.ending?.how === 'power';
      const itself = host.recovery?.state === 'done' ? !struck : host.recovery?.refusal;
      if (itself) this.world.announce(site, 'world.exit', {});
    };
  }
}
