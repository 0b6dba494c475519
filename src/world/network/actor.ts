/**
 * A simulated program on a machine of its own, which dials nodes by port and suffers the network's faults. Its
 * scripts are generators that the clock resumes:
 *
 *     actor.run(function* () {
 *       const reply = yield* actor.ask(6379, words('GET', 'pet'), 1_000_000);
 *       yield* actor.sleep(5000);
 *     }());
 */
import { type Bytes, encodeUtf8 } from '../../engine/data/bytes';
import type { Site } from '../../engine/machine/links';
import type { Network } from '../../engine/machine/network';
import type { Station } from '../../engine/machine/station';
import type { Request } from '../clients/connection';
import { type Result, Wire, Wires } from './wire';

/** A script yields what it waits for: a function that is given the way to resume it. */
export type Script<T = void> = Generator<(resume: () => void) => void, T, void>;

export const words = (...parts: (string | number)[]): Bytes[] =>
  parts.map((part) => encodeUtf8(String(part)));

/** Waits for a callback, which must not be called at once. */
function* waitFor<T>(start: (done: (value: T) => void) => void): Script<T> {
  let result!: T;
  yield (resume) =>
    start((value) => {
      result = value;
      resume();
    });
  return result;
}

export class Actor {
  /** Pause, resume or kill this to do so to the program. */
  readonly station: Station;
  readonly wires: Wires;

  constructor(
    private readonly network: Network,
    site: Site,
  ) {
    this.station = network.station(site);
    this.wires = new Wires(this.station, network.clock);
  }

  get now(): number {
    return this.network.clock.now;
  }

  /** It starts at once. Any number may run side by side. */
  run(script: Script): void {
    const resume = (): void => script.next().value?.(resume);
    this.station.run(resume);
  }

  sleep(micros: number): Script {
    return waitFor((done) => this.station.at(this.now + micros, done));
  }

  /** A connection that is not shared, for a transaction, a blocking command or a subscription. */
  open(port: number, channel?: string): Wire {
    return new Wire(this.station, this.network.clock, port, channel);
  }

  ask(to: number | Wire, request: Request, timeout = Infinity): Script<Result> {
    return waitFor((done) => (typeof to === 'number' ? this.wires.to(to) : to).send(request, timeout, done));
  }
}
