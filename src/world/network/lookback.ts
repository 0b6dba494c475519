/** Questions about the network's past. What the live record no longer has comes from a replay on the side. */
import type { Timeline } from '../timeline';
import type {
  History,
  HistoryQuery,
  MessageContent,
  NetworkApi,
  NetworkEvent,
  NetworkFrame,
  Sought,
} from './api';
import { NetworkRecord } from './record';
import { takeSnapshot } from './snapshot';

/** A replay on the side records this much on either side of what was asked for, so that scrubbing on is quick. */
const BEFORE = 10_000_000;
const AFTER = 20_000_000;

interface Stretch {
  record: NetworkRecord;
  until: number;
  /** It was made for this time, and is the best there can be. */
  madeFor?: number;
}

export class Lookback implements NetworkApi {
  private side: Stretch | null = null;

  constructor(private readonly timeline: Timeline) {}

  async networkFrame(at: number | null): Promise<NetworkFrame | null> {
    const { fleet, world, now } = this.timeline.runner;
    if (at === null || at >= now || !fleet)
      return this.live.record.frame(fleet?.chronicle.present ?? takeSnapshot(world, () => null), now);
    const time = Math.max(at, fleet.since);
    const record = await this.covering(time, time);
    const snapshot = record?.snapshotAt(time);
    return record && snapshot ? record.frame(snapshot, time) : null;
  }

  async history(query: HistoryQuery): Promise<History | null> {
    const { fleet, now } = this.timeline.runner;
    if (!fleet) return { events: [], messages: [], omitted: 0 };
    const clamp = (time: number): number => Math.min(Math.max(time, fleet.since), now);
    const record = await this.covering(clamp(query.from), clamp(query.to));
    const events = this.allEvents.filter(({ at }) => at >= query.from && at <= query.to);
    return record && { events, ...record.messages(query) };
  }

  async events({ limit, until = Infinity }: { limit: number; until?: number }): Promise<NetworkEvent[]> {
    const end = this.allEvents.findLastIndex(({ at }) => at <= until) + 1;
    return this.allEvents.slice(Math.max(0, end - limit), end);
  }

  async message(id: string): Promise<MessageContent | null> {
    return this.live.record.content(Number(id)) ?? this.side?.record.content(Number(id)) ?? null;
  }

  async neighbour({ at, by, ...sought }: Sought & { at: number; by: 1 | -1 }): Promise<number | null> {
    const { fleet, now } = this.timeline.runner;
    if (sought.what === 'event') {
      const fits = (event: NetworkEvent): boolean => (event.at - at) * by > 0;
      return (by === 1 ? this.allEvents.find(fits) : this.allEvents.findLast(fits))?.at ?? null;
    }
    const time = Math.min(Math.max(at, fleet?.since ?? now), now);
    // It may be a little after the present: a reply leaves only when the work behind it has been paid for.
    return (fleet && (await this.covering(time, time))?.neighbour(at, by, sought)) ?? null;
  }

  private get allEvents(): NetworkEvent[] {
    return this.timeline.runner.fleet?.chronicle.events ?? [];
  }

  private get live(): Stretch {
    const { fleet, now } = this.timeline.runner;
    return { record: fleet?.chronicle.record ?? new NetworkRecord(), until: now };
  }

  /** A window wider than a record can hold is met by one that has its latter part. */
  private async covering(from: number, to: number): Promise<NetworkRecord | null> {
    const covers = ({ record: { since }, until, madeFor }: Stretch): boolean =>
      madeFor === to || (to <= until && since <= Math.max(from, to - Math.min(BEFORE, (until - since) / 2)));
    const { live, side } = this;
    if (covers(live) || (to === live.until && live.record.since <= to)) return live.record;
    if (side && covers(side)) return side.record;

    const runner = await this.timeline.replayAside((aside) => {
      aside.lookout.recordFrom = Math.max(from, to - 6 * BEFORE) - BEFORE;
      aside.lookout.enough = (record) => aside.now >= to + (record.nearlyFull ? 0 : AFTER);
    });
    if (!runner.fleet || runner.now < to) return null;
    this.side = { record: runner.fleet.chronicle.record, until: runner.now, madeFor: to };
    return this.side.record;
  }
}
