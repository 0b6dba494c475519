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
  private nextOrder = 0;
  private readonly events = new TinyQueue<Event>([], (a, b) => a.time - b.time || a.order - b.order);

  /** `startDate` is the Unix time, in milliseconds, at virtual time 0. */
  constructor(readonly startDate: number) {}

  at(time: number, run: () => void): void {
    this.events.push({ time: Math.max(time, this.now), order: this.nextOrder++, run });
  }

  get nextEventTime(): number {
    return this.events.peek()?.time ?? Infinity;
  }

  /** Runs the earliest event, if one is due by `limit`. */
  runNext(limit = Infinity): boolean {
    const event = this.nextEventTime <= limit ? this.events.pop() : undefined;
    if (!event) return false;
    this.now = event.time;
    event.run();
    return true;
  }

  /** Runs every event up to and including `time`, and stops the clock there. */
  runUntil(time: number): void {
    while (this.runNext(time));
    this.now = Math.max(this.now, time);
  }
}
