import TinyQueue from 'tinyqueue';

interface Event {
  time: number;
  /** Events of one instant run in the order in which they were set. */
  order: number;
  run: () => void;
}

/** A world's virtual time, in whole microseconds since its start, and its one queue of events. */
export class Clock {
  now = 0;
  /** While this is set, no event runs and no time passes. Whoever drives the clock awaits it, and goes on. */
  hold: Promise<void> | null = null;
  /** If the clock follows the wall clock, reads that: the same microseconds, with fractions. */
  wall: (() => number) | null = null;
  eventsRun = 0;
  private nextOrder = 0;
  private readonly events = new TinyQueue<Event>([], (a, b) => a.time - b.time || a.order - b.order);

  /** `startDate` is the Unix time, in milliseconds, at virtual time 0. It may be changed while no process runs. */
  constructor(public startDate: number) {}

  at(time: number, run: () => void): void {
    this.events.push({ time: Math.max(time, this.now), order: this.nextOrder++, run });
  }

  /**
   * Stops the world for work outside it, such as loading Lua.
   *
   * If the work fails, the hold rejects and stays: a replay in which it succeeds would go another way, so this world
   * must be thrown away. One that follows the wall clock is never replayed, and goes on.
   */
  holdFor(work: Promise<unknown>): void {
    const release = (): void => void (this.hold = null);
    this.hold = work.then(release, this.wall ? release : undefined);
    // The driver may be between two slices, and await it only later.
    this.hold.catch(() => {});
  }

  get nextEventTime(): number {
    return this.events.peek()?.time ?? Infinity;
  }

  /** Runs the earliest event, if one is due by `limit`. */
  runNext(limit = Infinity): boolean {
    const event = !this.hold && this.nextEventTime <= limit ? this.events.pop() : undefined;
    if (!event) return false;
    this.now = event.time;
    this.eventsRun++;
    event.run();
    return true;
  }

  /** Runs every event up to and including `time`, and stops the clock there, unless it comes to a `hold`. */
  runUntil(time: number): void {
    while (this.runNext(time));
    if (!this.hold) this.now = Math.max(this.now, time);
  }
}
