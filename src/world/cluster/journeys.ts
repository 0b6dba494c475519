import type { Bytes } from '../../engine/data/bytes';
import { label } from '../../engine/data/display';
import type { Clock } from '../../engine/machine/clock';
import type { Request } from '../clients/connection';
import type { Result } from '../network/wire';
import type { Hop, Journey, OwnedRange } from './api';
import { briefReply, briefRequest, frameMap, frameSlot, type Servers } from './look';
import { redirectIn } from './redirect';

/** A request under way. `journey` is null until it has had an answer worth drawing. */
export interface Trip {
  client: Journey['client'];
  key: Bytes;
  slot: number;
  request: Request;
  journey: Journey | null;
}

interface Answer {
  port: number;
  asking: boolean;
  first: boolean;
  result: Result;
}

/** How many of the console's requests are kept. */
const TYPED = 8;
/** An application's requests are much alike, so one of each outcome in this long will do. */
const SAMPLE_MICROS = 1_000_000;

function outcomeOf(result: Result): Hop['outcome'] {
  if (result.type !== 'error') return result.type === 'failure' ? 'lost' : 'reply';
  return redirectIn(result)?.kind ?? (result.text.startsWith('TRYAGAIN') ? 'TRYAGAIN' : 'error');
}

function hopOf({ port, asking, result }: Answer, cache: Hop['cache']): Hop {
  const hop = { port, asking, cache, outcome: outcomeOf(result) };
  if (result.type === 'failure') return { ...hop, to: null, reply: '' };
  return { ...hop, to: redirectIn(result)?.port ?? null, reply: briefReply(result) };
}

/** The paths that requests have lately taken. */
export class Journeys {
  private readonly typed: Journey[] = [];
  /** The applications' latest, by the outcome of the first hop. */
  private readonly sampled = new Map<Hop['outcome'], Journey>();
  private count = 0;

  constructor(
    private readonly clock: Clock,
    private readonly servers: Servers,
  ) {}

  get latest(): Journey[] {
    return [...this.typed.toReversed(), ...[...this.sampled.values()].sort((a, b) => b.id - a.id)];
  }

  /** `caches`: the client's, before and after this answer. */
  note(trip: Trip, answer: Answer, caches: [OwnedRange[], OwnedRange[]] | null): void {
    if (!trip.journey && (!answer.first || (caches && this.isRoutine(answer.result)))) return;
    const hop = hopOf(answer, caches?.[1] ?? null);
    if (trip.journey) return void trip.journey.hops.push(hop);
    trip.journey = {
      id: ++this.count,
      at: this.clock.now,
      client: trip.client,
      command: briefRequest(trip.request),
      key: label(trip.key),
      slot: frameSlot(this.servers, trip.slot),
      map: frameMap(this.servers, answer.port),
      cache: caches?.[0] ?? null,
      hops: [hop],
    };
    if (caches) this.sampled.set(hop.outcome, trip.journey);
    else if (this.typed.push(trip.journey) > TYPED) this.typed.shift();
  }

  private isRoutine(result: Result): boolean {
    const last = this.sampled.get(outcomeOf(result));
    return last !== undefined && this.clock.now - last.at < SAMPLE_MICROS;
  }
}
