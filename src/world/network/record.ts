/** A bounded stretch of the network's past: all that was sent. The oldest goes first. */
import type { Flight, Payload } from '../../engine/machine/flight';
import type { History, HistoryQuery, Message, MessageContent, NetworkFrame, Sought } from './api';
import { contentOf, describe, gist, passes } from './labels';
import type { Snapshot } from './snapshot';

const FLIGHT_BYTES = 400;
const MAX_IN_FRAME = 200;
const DEFAULT_LIMIT = 500;
/** Two sites count as connected for this long after they have talked. */
const LATELY = 5_000_000;

const weightOf = ({ data }: Flight<Payload>): number =>
  FLIGHT_BYTES + (typeof data === 'string' ? data.length : 0);

const endOf = ({ arrivesAt, lost, dueAt }: Flight<Payload>): number => arrivesAt ?? (lost ? dueAt : Infinity);

export class NetworkRecord {
  /** It has all that was sent after this time. */
  since = -Infinity;
  private readonly flights: Flight<Payload>[] = [];
  /** The serial number of the first. */
  private firstSerial = 0;
  private flightBytes = 0;
  /** Of the flights before the serial number `sifted`, those that were under way for longer than `LATELY`. */
  private slow: number[] = [];
  private sifted = 0;

  /** `capacity` is in bytes, roughly. */
  constructor(private readonly capacity: number) {}

  /** Serial numbers follow each other without a gap. */
  addFlight(flight: Flight<Payload>, serial: number): void {
    if (this.flights.push(flight) === 1) this.firstSerial = serial;
    this.flightBytes += weightOf(flight);
    if (this.flightBytes <= this.capacity) return;
    const dropped = this.flights.splice(0, Math.ceil(this.flights.length / 4));
    for (const each of dropped) this.flightBytes -= weightOf(each);
    this.firstSerial += dropped.length;
    this.slow = this.slow.filter((each) => each >= this.firstSerial);
    this.since = Math.max(this.since, dropped.at(-1)!.sentAt);
  }

  /** Adds what is in flight. */
  frame(snapshot: Snapshot): NetworkFrame {
    const { at } = snapshot;
    const connections = new Map<string, NetworkFrame['connections'][number]>();
    const circuits = new Set<object>();
    const inFlight: number[] = [];
    this.visit(at, at, (flight, index) => {
      const { sentAt, circuit, outbound } = flight;
      if (sentAt > at) return;
      if (endOf(flight) > at) inFlight.push(index);
      if (sentAt < at - LATELY || flight.kind !== 'data' || circuits.has(circuit)) return;
      circuits.add(circuit);
      const { dialler: from, channel } = circuit;
      const to = outbound ? flight.to : flight.from;
      connections.set(`${from} ${to} ${channel}`, { from, to, channel });
    });
    const nodes = new Set(snapshot.nodes.map(({ site }) => site));
    const diallers = [...connections.values()].map(({ from }) => from).filter((site) => !/^\d+$/.test(site));
    const clients = [
      ...new Set([...snapshot.clients, ...(snapshot.app ? [snapshot.app.site] : []), ...diallers]),
    ].sort();
    const stands = ({ from, to }: { from: string; to: string }): boolean =>
      [from, to].every((site) => nodes.has(site) || clients.includes(site));
    return {
      ...snapshot,
      clients,
      links: snapshot.links.filter(stands),
      connections: [...connections]
        .sort(([a], [b]) => (a < b ? -1 : 1))
        .map(([, each]) => each)
        .filter(stands),
      messages: this.choose(inFlight).filter(stands),
    };
  }

  messages({
    from,
    to,
    limit = DEFAULT_LIMIT,
    ...filter
  }: HistoryQuery): Pick<History, 'messages' | 'omitted'> {
    const found: number[] = [];
    this.visit(from, to, (flight, index) => {
      if (flight.sentAt <= to && endOf(flight) >= from && passes(flight, filter)) found.push(index);
    });
    const omitted = Math.max(0, found.length - limit);
    return { messages: found.slice(omitted).map((index) => this.describe(index)), omitted };
  }

  content(serial: number): MessageContent | null {
    const flight = this.flights[serial - this.firstSerial];
    return flight ? contentOf(flight, serial) : null;
  }

  neighbour(at: number, by: 1 | -1, sought: Sought): number | undefined {
    const fits = (flight: Flight<Payload>): boolean =>
      (flight.sentAt - at) * by > 0 && passes(flight, sought);
    return (by === 1 ? this.flights.find(fits) : this.flights.findLast(fits))?.sentAt;
  }

  sentAt(at: number): Message[] {
    return this.messages({ heartbeats: true, from: at, to: at, limit: Infinity }).messages.filter(
      ({ sentAt }) => sentAt === at,
    );
  }

  /** In order, all that may have been under way between these times or sent lately before, and some others. */
  private visit(from: number, to: number, visitor: (flight: Flight<Payload>, index: number) => void): void {
    const { flights, firstSerial, slow } = this;
    const start = this.indexAt(from - LATELY);
    for (let index = Math.max(0, this.sifted - firstSerial); index < start; index++) {
      if (endOf(flights[index]!) - flights[index]!.sentAt > LATELY) slow.push(firstSerial + index);
      this.sifted = firstSerial + index + 1;
    }
    for (const serial of slow)
      if (serial - firstSerial < start) visitor(flights[serial - firstSerial]!, serial - firstSerial);
    const end = this.indexAt(to + LATELY);
    for (let index = start; index < end; index++) visitor(flights[index]!, index);
  }

  /** About where those sent at this time begin: a busy sender's stand a little early in the list. */
  private indexAt(time: number): number {
    let [low, high] = [0, this.flights.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.flights[middle]!.sentAt < time) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** The latest, with heartbeats only if there is room for them. */
  private choose(indices: number[]): Message[] {
    const recent = indices.slice(-10 * MAX_IN_FRAME);
    const routine = (index: number): number => Number(gist(this.flights[index]!).heartbeat);
    return recent
      .sort((a, b) => routine(b) - routine(a) || a - b)
      .slice(-MAX_IN_FRAME)
      .sort((a, b) => a - b)
      .map((index) => this.describe(index));
  }

  private describe(index: number): Message {
    return describe(this.flights[index]!, this.firstSerial + index);
  }
}
