/**
 * An object's 24-bit `lru` field (`evict.c`). It holds the second of the last access or, under an LFU policy,
 * 16 bits of minutes and an 8-bit counter that climbs ever more rarely and falls back with time.
 */
import type { Random } from '../machine/random';
import type { Value } from '../values/value';
import type { Config } from './config/config';

const LRU_CLOCK_RANGE = 2 ** 24;
const MINUTES_RANGE = 2 ** 16;
/** A new key starts above zero, or it would be the first to be evicted. */
export const LFU_START = 5;

export class Recency {
  /** Unix seconds, as the cron last read them. */
  private seconds = 0;

  constructor(
    private readonly settings: Config['values'],
    private readonly random: Random,
  ) {}

  get countsFrequency(): boolean {
    const policy = this.settings['maxmemory-policy'];
    return policy === 'allkeys-lfu' || policy === 'volatile-lfu';
  }

  /** Under an LRM policy, only a write makes a key recent. */
  get countsWrites(): boolean {
    const policy = this.settings['maxmemory-policy'];
    return policy === 'allkeys-lrm' || policy === 'volatile-lrm';
  }

  /** Whether eviction needs each key to have a field of its own. */
  get inUse(): boolean {
    return this.settings.maxmemory > 0 && /-l(ru|fu|rm)$/.test(this.settings['maxmemory-policy']);
  }

  get lruClock(): number {
    // A remainder of so large a number would be a float, which Chromium keeps in a box of its own for each key.
    return this.seconds & (LRU_CLOCK_RANGE - 1);
  }

  tick(date: number): void {
    this.seconds = Math.floor(date / 1000);
  }

  /** The field of a new object. */
  initial(): number {
    return this.countsFrequency ? (this.minutes << 8) | LFU_START : this.lruClock;
  }

  touch(value: Value): void {
    if (this.countsWrites) return;
    value.lru = this.countsFrequency
      ? (this.minutes << 8) | this.incremented(this.frequency(value))
      : this.lruClock;
  }

  idleSeconds(value: Pick<Value, 'lru'>): number {
    const idle = this.lruClock - value.lru;
    return idle >= 0 ? idle : idle + LRU_CLOCK_RANGE - 1;
  }

  /** `LFUDecrAndReturn` */
  frequency(value: Pick<Value, 'lru'>): number {
    const elapsed = this.minutes - (value.lru >> 8);
    const period = this.settings['lfu-decay-time'];
    const decay =
      period > 0 ? Math.floor((elapsed >= 0 ? elapsed : elapsed + MINUTES_RANGE - 1) / period) : 0;
    return Math.max(0, (value.lru & 255) - decay);
  }

  /** The chance that an access raises this counter. */
  odds(counter: number): number {
    return counter === 255 ? 0 : 1 / (Math.max(0, counter - LFU_START) * this.settings['lfu-log-factor'] + 1);
  }

  private get minutes(): number {
    return Math.floor(this.seconds / 60) % MINUTES_RANGE;
  }

  /** `LFULogIncr` */
  private incremented(counter: number): number {
    return counter < 255 && this.random.fraction() < this.odds(counter) ? counter + 1 : counter;
  }
}
