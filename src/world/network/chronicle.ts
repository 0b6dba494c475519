import type { Flight, Payload } from '../../engine/machine/flight';
import { OUTSIDE } from '../../engine/machine/network';
import type { Node } from '../machines/node';
import type { World } from '../machines/world';
import type { Milestone, NetworkEvent, NetworkEventKind, Sought } from './api';
import { Divergence } from './divergence';
import { passes } from './labels';
import { NetworkRecord } from './record';
import { type FrameApp, type Snapshot, takeSnapshot } from './snapshot';

const MAX_EVENTS = 20_000;
/** Microseconds. */
const TICK = 50_000;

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
export interface NetworkListener {
  milestones: readonly Milestone[];
  sought: Sought | null;
  /** Bytes of messages to keep. */
  capacity: number;
  hear(event: NetworkEvent): void;
  halt(event: NetworkEvent | null): void;
}

/** Hears all that happens between a world's machines, and writes it down. */
export class Chronicle {
  readonly events: NetworkEvent[] = [];
  readonly record: NetworkRecord;
  private readonly divergence: Divergence;
  private eventCount = 0;
  private flightCount = 0;
  private withdrawn = false;

  constructor(
    private readonly world: World,
    private readonly listener: NetworkListener,
    private readonly app: FrameApp,
  ) {
    const { clock, network } = world;
    this.record = new NetworkRecord(listener.capacity);
    this.divergence = new Divergence(world);
    network.onWrite = (history) => this.divergence.lineage.noteWrite(history);
    network.onFlight = (flight) => this.hearFlight(flight);
    network.onEvent = (event) => this.hear({ id: ++this.eventCount, ...event });
    world.announce = (site, kind, vars) =>
      this.hear({ id: ++this.eventCount, at: clock.now, site, kind, vars } as NetworkEvent);
    world.nodes.forEach((node) => this.noteExits(node));
    world.onAdd.push((node) => this.noteExits(node));
    clock.at(clock.now, this.tick);
  }

  /** Before its first tick, leaves the world as if it had never listened. */
  withdraw(): void {
    this.withdrawn = true;
    this.world.network.onFlight = this.world.network.onEvent = this.world.network.onWrite = null;
    this.world.announce = () => {};
  }

  get present(): Snapshot {
    return takeSnapshot(this.world, this.app, this.divergence);
  }

  /** A line that waits in vain ends at the first event after its time is up, so there is always one soon. */
  private readonly tick = (): void => {
    const { clock } = this.world;
    if (!this.withdrawn) clock.at(clock.now + TICK, this.tick);
  };

  private hearFlight(flight: Flight<Payload>): void {
    if (flight.circuit.dialler === OUTSIDE) return;
    const { listener } = this;
    this.flightCount++;
    this.record.addFlight(flight, this.flightCount);
    if (listener.sought?.what === 'message' && passes(flight, listener.sought)) listener.halt(null);
  }

  private hear(event: NetworkEvent): void {
    const { events, listener } = this;
    if (events.push(event) > MAX_EVENTS * 1.25) events.splice(0, events.length - MAX_EVENTS);
    this.divergence.hear(event);
    listener.hear(event);
    const moved = event.kind !== 'cluster.setSlot' || event.vars.state === 'node';
    const reached = moved && listener.milestones.some((name) => MILESTONES[name].includes(event.kind));
    if (reached || listener.sought?.what === 'event') listener.halt(event);
  }

  private noteExits({ host, site }: Node): void {
    host.onExit = () => {
      const struck = host.ending?.how === 'kill' || host.ending?.how === 'power';
      const itself = host.recovery?.state === 'done' ? !struck : host.recovery?.refusal;
      if (itself) this.world.announce(site, 'world.exit', {});
    };
  }
}
