import { encodeUtf8 } from './data/bytes';
import { splitArguments } from './protocol/split';
import { TestNetwork } from './testing-network';

export const MS = 1000;
export const SECOND = 1000 * MS;

export const request = (line) => splitArguments(encodeUtf8(line));

/** A `TestNetwork` whose times are microseconds, for tests that stop at an exact event. */
export class FineNetwork extends TestNetwork {
  wait(micros) {
    this.clock.runUntil(this.clock.now + micros);
  }

  /** Returns the microseconds that it took. */
  until(done, limit = 200 * SECOND) {
    const start = this.clock.now;
    while (!done()) if (!this.clock.runNext(start + limit)) throw new Error(`Never came true: ${done}`);
    return this.clock.now - start;
  }
}
