import { performance } from 'node:perf_hooks';
import type { Clock } from '../engine/machine/clock';

/** The longest delay that `setTimeout` takes. */
const MAX_DELAY_MS = 2 ** 31 - 1;
/** `Date.now` may run ahead of the steady timer by this much before it is believed. */
const SLIP_MS = 100;

/** Makes a world's clock follow real time. It never goes back, even if the system's date does. */
export class WallClock {
  /** What `performance.now` read at virtual time 0. */
  private origin: number;
  private timer: NodeJS.Timeout | undefined;
  /** The virtual time for which the timer is set. */
  private alarm = Infinity;

  constructor(private readonly clock: Clock) {
    this.origin = performance.now() - (Date.now() - clock.startDate);
    clock.wall = () => (performance.now() - this.origin) * 1000;
    this.act(() => {});
  }

  /** Brings the world up to the present, lets the outside act on it, and runs what follows at once. */
  act(action: () => void): void {
    this.clock.runUntil(Math.floor((performance.now() - this.origin) * 1000));
    action();
    this.clock.runUntil(this.clock.now);
    if (this.clock.hold) void this.clock.hold.then(() => this.act(() => {}));
    else if (this.clock.nextEventTime < this.alarm) this.setAlarm();
  }

  private setAlarm(): void {
    clearTimeout(this.timer);
    this.alarm = this.clock.nextEventTime;
    const delay = Math.ceil(this.alarm / 1000 - (performance.now() - this.origin));
    this.timer = setTimeout(() => this.ring(), Math.min(Math.max(delay, 0), MAX_DELAY_MS)).unref();
  }

  private ring(): void {
    // The steady timer stands still while the computer sleeps, but keys must still expire.
    const slip = Date.now() - this.clock.startDate - (performance.now() - this.origin);
    if (slip > SLIP_MS) this.origin -= slip;
    this.alarm = Infinity;
    this.act(() => {});
  }
}
