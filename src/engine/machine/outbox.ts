import type { Clock } from './clock';
import type { Flight, Payload } from './flight';
import type { Link } from './links';

/**
 * One direction of a connection. As with TCP, nothing overtakes, and a cut loses nothing: what meets one is
 * sent again when the link opens.
 */
export class Outbox<T extends Payload> {
  private flights: Flight<T>[] = [];
  /** How many of the first are held back. */
  private held = 0;
  private lastArrival = -Infinity;

  constructor(
    private readonly clock: Clock,
    readonly link: Link,
    private readonly listener: { arrived(flight: Flight<T>): void; stalled(flight: Flight<T>): void },
  ) {}

  add(flight: Flight<T>): void {
    this.flights.push(flight);
    flight.dueAt = this.launch(flight, flight.sentAt);
  }

  /** Loses the first flight that is not to be kept, and all behind it. */
  keepWhile(keep: (flight: Flight<T>) => boolean): void {
    const count = this.flights.findIndex((flight) => !keep(flight));
    if (count < 0) return;
    for (const flight of this.flights.splice(count)) Object.assign(flight, { arrivesAt: null, lost: true });
    this.held = Math.min(this.held, count);
    this.lastArrival = this.flights.at(-1)?.arrivesAt ?? -Infinity;
    if (count === 0) this.link.waiting.delete(this.resend);
  }

  private launch(flight: Flight<T>, time: number): number {
    const { link } = this;
    this.lastArrival = Math.max(this.lastArrival, link.carry(flight.data?.length ?? 0, time) + link.delay);
    this.clock.at(this.lastArrival, this.land);
    return (flight.arrivesAt = this.lastArrival);
  }

  /** An event may outlive the flight that it was set for, so it looks at whichever is next. */
  private readonly land = (): void => {
    const flight = this.flights[this.held];
    if (!flight || flight.arrivesAt! > this.clock.now) return;
    if (this.link.open) return this.listener.arrived(this.flights.shift()!);
    flight.arrivesAt = null;
    this.held++;
    this.link.waiting.add(this.resend);
    this.listener.stalled(flight);
  };

  private readonly resend = (): void => {
    this.held = 0;
    this.lastArrival = -Infinity;
    for (const flight of this.flights) this.launch(flight, Math.max(this.clock.now, flight.sentAt));
  };
}
