import type { Bytes } from '../data/bytes';
import type { Clock } from './clock';
import type { NodeEvent } from '../events';
import type { Flight, Payload } from './flight';
import { Link, Links, type Site } from './links';
import { Socket } from './socket';
import { type Exchange, LOCALHOST, Station } from './station';

export type { Socket };

/** Where consoles and real clients stand. */
export const OUTSIDE: Site = 'outside';

const FIRST_EPHEMERAL_PORT = 49_152;
const EPHEMERAL_PORTS = 16_384;

/** Processes share no objects. They find each other by port, and talk in bytes. */
export class Network implements Exchange {
  readonly links = new Links();
  /** Hears all that is sent, as it leaves. */
  onFlight: ((flight: Flight<Payload>) => void) | null = null;
  /** Hears what the processes announce. */
  onEvent: ((event: NodeEvent) => void) | null = null;
  /** Hears each write that a master puts into its stream, with the history that then ends in it. */
  onWrite:
    | ((history: { id: string; offset: number; previous: { id: string; upTo: number } | null }) => void)
    | null = null;
  private readonly listeners = new Map<number, (socket: Socket<never>) => void>();
  /** A port stays with its machine when nothing listens on it. */
  private readonly sites = new Map<number, Site>();
  private connections = 0;

  constructor(readonly clock: Clock) {}

  /** For a new process. Its machine has power from now on. */
  station(site: Site): Station {
    return new Station(this, site);
  }

  siteOf(port: number): Site {
    return this.sites.get(port) ?? String(port);
  }

  /** From outside the network, at once. `delay` is one way, in microseconds. Null if nothing listens there. */
  connect(port: number, delay: number, from?: string): Socket | null {
    if (!this.listeners.has(port)) return null;
    const site = this.siteOf(port);
    const quality = { delay, bytesPerSecond: Infinity };
    const links: [Link, Link] = [new Link(OUTSIDE, site, quality), new Link(site, OUTSIDE, quality)];
    return this.open<Bytes>(links, port, 'client', from);
  }

  dial<T extends Payload>(from: Site, port: number, channel: string): Socket<T> {
    const site = this.siteOf(port);
    return this.open([this.links.between(from, site), this.links.between(site, from)], port, channel);
  }

  bind(port: number, site: Site, accept: (socket: Socket<never>) => void): () => void {
    this.sites.set(port, site);
    this.listeners.set(port, accept);
    return () => void this.listeners.delete(port);
  }

  setPower(site: Site, on: boolean): void {
    this.links.setPower(site, on);
  }

  private open<T extends Payload>(
    links: [Link, Link],
    port: number,
    channel: string,
    from?: string,
  ): Socket<T> {
    const id = this.connections++;
    const dialler = links[0].from;
    const answer = (far: Socket<T>): boolean => {
      const accept = this.listeners.get(port);
      accept?.(far as unknown as Socket<never>);
      return accept !== undefined;
    };
    return Socket.open<T>(
      {
        clock: this.clock,
        circuit: { id, channel, dialler, port },
        direct: dialler === OUTSIDE,
        answer,
        report: this.report,
      },
      links,
      [from ?? `${LOCALHOST}:${FIRST_EPHEMERAL_PORT + (id % EPHEMERAL_PORTS)}`, `${LOCALHOST}:${port}`],
    );
  }

  private readonly report = (flight: Flight<Payload>): void => this.onFlight?.(flight);
}
