/**
 * An intset (`intset.c`): a sorted array of integers, all as wide as the widest needs to be.
 *
 *     [width: 4] [length: 4] member…        little endian; the width is 2, 4 or 8
 *
 * A member that is too wide upgrades them all. Nothing ever narrows them again.
 */
import type { Int64 } from '../data/integer';
import { readInteger, writeInteger } from '../data/little-endian';
import { COST } from '../machine/cpu';
import type { Machine } from '../machine/machine';
import { Block } from './block';
import type { Absence } from './steps/intset';

export const INTSET_HEADER_BYTES = 8;

function widthFor(value: Int64): number {
  if (value < -(2 ** 31) || value >= 2 ** 31) return 8;
  return value < -(2 ** 15) || value >= 2 ** 15 ? 4 : 2;
}

export class Intset extends Block {
  constructor(machine: Machine, data: Uint8Array = Uint8Array.of(2, 0, 0, 0, 0, 0, 0, 0)) {
    super(machine, data);
  }

  get width(): number {
    return this.data[0]!;
  }

  get count(): number {
    return Number(readInteger(this.data, 4, 4));
  }

  get(position: number): Int64 {
    return readInteger(this.data, this.offsetOf(position), this.width);
  }

  values(): Int64[] {
    return Array.from({ length: this.count }, (_, position) => this.get(position));
  }

  has(value: Int64): boolean {
    return this.fits(value) && this.search(value).found;
  }

  /** `intsetAdd` */
  add(value: Int64): boolean {
    const { trace } = this.machine;
    const { count } = this;
    let position: number;
    if (this.fits(value)) {
      const result = this.search(value);
      if (result.found) return false;
      ({ position } = result);
      this.splice(this.offsetOf(position), 0, this.width);
      trace?.step(this, 'intset.open', { position, shifted: count - position, total: this.size });
    } else {
      // Too wide means beyond every member, so it belongs at one end and needs no search.
      position = value < 0 ? 0 : count;
      this.widen(widthFor(value), position);
    }
    writeInteger(this.data, this.offsetOf(position), this.width, value);
    writeInteger(this.data, 4, 4, count + 1);
    trace?.step(this, 'intset.write', { position, value });
    return true;
  }

  /** `intsetRemove` */
  remove(value: Int64): boolean {
    const { trace } = this.machine;
    if (!this.fits(value)) return false;
    const { found, position } = this.search(value);
    if (!found) return false;
    const { count, width } = this;
    trace?.step(this, 'intset.remove', { position, value });
    this.splice(this.offsetOf(position), width, 0);
    writeInteger(this.data, 4, 4, count - 1);
    trace?.step(this, 'intset.close', { position, shifted: count - 1 - position, total: this.size, width });
    return true;
  }

  private offsetOf(position: number): number {
    return INTSET_HEADER_BYTES + position * this.width;
  }

  private fits(value: Int64): boolean {
    const { width } = this;
    const needed = widthFor(value);
    if (needed > width) this.machine.trace?.step(this, 'intset.tooWide', { wanted: value, width, needed });
    return needed <= width;
  }

  /** `intsetSearch`: where the value is, or where it would go. */
  private search(wanted: Int64): { found: boolean; position: number } {
    const { trace, cpu } = this.machine;
    let low = 0;
    let high = this.count - 1;
    // IDs tend to arrive in order, so the ends are tried first.
    if (high < 0) return this.absent(wanted, 0, 'empty');
    if (wanted > this.get(high)) return this.absent(wanted, high + 1, 'above');
    if (wanted < this.get(0)) return this.absent(wanted, 0, 'below');

    while (low <= high) {
      const middle = (low + high) >>> 1;
      const value = this.get(middle);
      cpu.charge(COST.packedEntry);
      if (value === wanted) {
        trace?.step(this, 'intset.found', { position: middle, wanted });
        return { found: true, position: middle };
      }
      trace?.step(this, 'intset.probe', { low, high, middle, wanted });
      if (wanted < value) high = middle - 1;
      else low = middle + 1;
    }
    return this.absent(wanted, low, 'searched');
  }

  private absent(wanted: Int64, position: number, why: Absence): { found: false; position: number } {
    this.machine.trace?.step(this, 'intset.absent', { position, wanted, why });
    return { found: false, position };
  }

  /** `intsetUpgradeAndAdd`: back to front, so that no member is overwritten before it is read. */
  private widen(to: number, hole: number): void {
    const { count, width: from } = this;
    this.splice(this.size, 0, (count + 1) * to - count * from);
    this.data[0] = to;
    for (let i = count - 1; i >= 0; i--) {
      const value = readInteger(this.data, INTSET_HEADER_BYTES + i * from, from);
      writeInteger(this.data, this.offsetOf(hole === 0 ? i + 1 : i), to, value);
    }
    this.machine.heap.touch(this.address, this.size);
    this.machine.cpu.charge(count * COST.packedEntry);
    this.machine.trace?.step(this, 'intset.widen', { position: hole, from, to, count, total: this.size });
  }
}
