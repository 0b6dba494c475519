/**
 * A cluster-aware client library. It sends each request straight to the node that its cache names, and lets the
 * nodes correct it. It repeats a request only if a node has said that it did not carry it out.
 */
import { keySlot } from '../../engine/cluster/key-slot';
import type { Bytes } from '../../engine/data/bytes';
import type { Clock } from '../../engine/machine/clock';
import type { Station } from '../../engine/machine/station';
import type { Request } from '../clients/connection';
import { words } from '../network/actor';
import { type Result, Wires } from '../network/wire';
import type { Journeys, Trip } from './journeys';
import { redirectIn } from './redirect';
import { SlotCache } from './slot-cache';

const MAX_ATTEMPTS = 16;
const TRYAGAIN_MICROS = 20_000;
/** A burst of redirects or failures costs one `CLUSTER SLOTS` in this long. */
const REFRESH_MICROS = 200_000;
const ASKING = words('ASKING');
const CLUSTER_SLOTS = words('CLUSTER', 'SLOTS');

interface Errand extends Trip {
  attempts: number;
  done: (result: Result, port: number) => void;
}

export class ClusterClient {
  readonly cache = new SlotCache();
  /** Microseconds that a node has to answer. */
  timeout = 1_000_000;
  closed = false;
  private readonly wires: Wires;
  private refreshing = false;
  private refreshedAt = -Infinity;
  private turn = 0;

  constructor(
    readonly station: Station,
    private readonly clock: Clock,
    private readonly seeds: readonly number[],
    private readonly journeys: Journeys,
  ) {
    this.wires = new Wires(station, clock);
    this.refresh();
  }

  /** `done` gets the last answer, and the port that gave it. */
  send(key: Bytes, request: Request, done: Errand['done']): void {
    const slot = keySlot(key);
    const errand = { client: this.station.site, key, slot, request, journey: null, attempts: 0, done };
    this.attempt(errand, this.cache.get(slot) ?? this.anyNode(), false);
  }

  close(): void {
    this.closed = true;
    this.wires.close();
  }

  private attempt(errand: Errand, port: number, asking: boolean): void {
    if (this.closed) return;
    const wire = this.wires.to(port);
    errand.attempts++;
    if (asking) wire.send(ASKING, this.timeout, () => {});
    wire.send(errand.request, this.timeout, (result) => this.hear(errand, port, asking, result));
  }

  private hear(errand: Errand, port: number, asking: boolean, result: Result): void {
    if (this.closed) return;
    const { cache, journeys, station } = this;
    const redirect = result.type === 'error' ? redirectIn(result) : null;
    const code = result.type === 'error' ? result.text.split(' ', 1)[0] : null;
    const again = (redirect !== null || code === 'TRYAGAIN') && errand.attempts < MAX_ATTEMPTS;

    const before = cache.ranges;
    if (redirect?.kind === 'MOVED') cache.set(redirect.slot, redirect.port);
    journeys.note(errand, { port, asking, first: errand.attempts === 1, result }, [before, cache.ranges]);
    // Slots seldom move alone, and a master that is silent may have been replaced.
    if (redirect?.kind === 'MOVED') this.refresh(redirect.port);
    else if (result.type === 'failure' || code === 'CLUSTERDOWN') this.refresh();

    if (!again) errand.done(result, port);
    else if (redirect) this.attempt(errand, redirect.port, redirect.kind === 'ASK');
    else {
      station.at(this.clock.now + TRYAGAIN_MICROS, () =>
        this.attempt(errand, cache.get(errand.slot) ?? port, false),
      );
    }
  }

  private refresh(from?: number): void {
    if (this.refreshing) return;
    this.refreshing = true;
    this.station.at(this.refreshedAt + REFRESH_MICROS, () => {
      if (this.closed) return;
      this.refreshedAt = this.clock.now;
      this.wires.to(from ?? this.anyNode()).send(CLUSTER_SLOTS, this.timeout, (result) => {
        this.refreshing = false;
        if (result.type === 'array' && result.items.length > 0) this.cache.load(result);
      });
    });
  }

  /** Each in turn, so that a dead one is not asked twice running. */
  private anyNode(): number {
    const known = [...new Set([...this.seeds, ...this.cache.nodes])];
    return known[this.turn++ % known.length]!;
  }
}
