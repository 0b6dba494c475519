/** Edits the HyperLogLog in a string. It starts sparse, and turns dense for good when that stops paying. */
import type { Int64 } from '../data/integer';
import { readInteger, writeInteger } from '../data/little-endian';
import { COST } from '../machine/cpu';
import type { Machine } from '../machine/machine';
import type { Promotion } from './steps';
import { ReplyError } from '../protocol/error';
import type { RawValue } from '../values/string';
import type { Probe } from './hll-estimate';
import {
  CACHE_AT,
  DENSE,
  DENSE_BYTES,
  ENCODING_AT,
  HEADER_BYTES,
  MAX_SPARSE_VALUE,
  MAX_VAL_SPAN,
  STALE,
  STALE_AT,
  denseByte,
  denseRegister,
  encodeRun,
  isSparse,
  opcodeAt,
  setDenseRegister,
  unpack,
} from './hll-format';

export const CORRUPT = new ReplyError('INVALIDOBJ Corrupted HLL object detected');

/** At worst an XZERO becomes XZERO, VAL, XZERO. */
const MAX_GROWTH = 3;
/** An edit can only have made equal neighbours among this many opcodes. */
const MERGE_REACH = 5;

export class HyperLogLog {
  constructor(
    private readonly machine: Machine,
    readonly value: RawValue,
    private readonly sparseLimit: number,
  ) {}

  get data(): Uint8Array {
    return this.value.sds.view();
  }

  get sparse(): boolean {
    return isSparse(this.data);
  }

  /** The header's count, or null if a register has changed since. */
  get cached(): Int64 | null {
    return this.data[STALE_AT]! & STALE ? null : readInteger(this.data, CACHE_AT, 8);
  }

  set cached(count: Int64 | null) {
    const data = this.value.sds.edit(CACHE_AT, 8);
    if (count === null) data[STALE_AT]! |= STALE;
    else writeInteger(data, CACHE_AT, 8, count);
  }

  /** Lifts a register to `count`, and returns whether it was lower. With a `probe`, the work is told in steps. */
  raise(index: number, count: number, probe?: Probe): boolean {
    const { sds } = this.value;
    const { length } = sds;
    const from = this.sparse ? this.raiseSparse(index, count, probe) : this.raiseDense(index, count);
    if (probe) {
      const { trace } = this.machine;
      const { sparse, value } = this;
      const grown = sds.length - length;
      if (from < count) trace?.step(value, 'hll.raise', { index, from, to: count, sparse, grown }, probe);
      else trace?.step(value, 'hll.keep', { index, count, register: from }, probe);
    }
    return from < count;
  }

  /** `hllSparseToDense` */
  promote(reason: Promotion): void {
    const { value, data } = this;
    const { trace, cpu } = this.machine;
    const registers = unpack(data);
    if (!registers) throw CORRUPT;
    trace?.step(value, 'hll.outgrow', { reason, length: data.length, limit: this.sparseLimit });
    const dense = new Uint8Array(DENSE_BYTES);
    dense.set(data.subarray(0, HEADER_BYTES));
    dense[ENCODING_AT] = DENSE;
    registers.forEach((register, index) => setDenseRegister(dense, index, register));
    value.sds.renew(dense);
    cpu.charge(data.length * COST.packedEntry);
    trace?.step(value, 'hll.dense', { from: data.length, to: DENSE_BYTES });
  }

  /** Returns what the register held. */
  private raiseDense(index: number, count: number): number {
    const old = denseRegister(this.data, index);
    if (old < count) setDenseRegister(this.value.sds.edit(denseByte(index), 2), index, count);
    return old;
  }

  /** `hllSparseSet`: cuts the register's run in up to three. Returns what the register held. */
  private raiseSparse(index: number, count: number, probe?: Probe): number {
    const { sds } = this.value;
    if (count > MAX_SPARSE_VALUE) {
      this.promote('value');
      return this.raiseDense(index, count);
    }
    const { hllGrowth } = sds.machine.profile.traits;
    if (hllGrowth === null) sds.reserve(MAX_GROWTH);
    else sds.reserveWithin(MAX_GROWTH, hllGrowth, this.sparseLimit);
    const { at, previous, first } = this.seek(index, probe);
    const { size, span, value } = opcodeAt(this.data, at);
    if (value >= count) return value;

    const runs = [
      ...encodeRun(value, index - first),
      ...encodeRun(count, 1),
      ...encodeRun(value, first + span - 1 - index),
    ];
    if (runs.length > size && sds.length + runs.length - size > this.sparseLimit) {
      this.promote('size');
      return this.raiseDense(index, count);
    }
    sds.splice(at, Math.min(size, sds.length - at), runs);
    this.joinRuns(previous);
    this.cached = null;
    return value;
  }

  /** The sparse form has no index: it is read from the start. */
  private seek(index: number, probe?: Probe): { at: number; previous: number; first: number } {
    const { data, machine } = this;
    let previous = HEADER_BYTES;
    for (let at = HEADER_BYTES, first = 0, passed = 0; at < data.length; passed++) {
      const { name, size, span } = opcodeAt(data, at);
      if (index < first + span) {
        machine.cpu.charge(passed * COST.byte * 8);
        if (probe)
          machine.trace?.step(this.value, 'hll.seek', { index, opcode: name, first, span, passed }, probe);
        return { at, previous, first };
      }
      previous = at;
      at += size;
      first += span;
    }
    throw CORRUPT;
  }

  private joinRuns(at: number): void {
    const { sds } = this.value;
    for (let tries = 0; tries < MERGE_REACH && at + 1 < sds.length; tries++) {
      const { data } = this;
      const { value, span, size } = opcodeAt(data, at);
      const next = opcodeAt(data, at + 1);
      if (value > 0 && next.value === value && span + next.span <= MAX_VAL_SPAN)
        sds.splice(at, 2, encodeRun(value, span + next.span));
      else at += size;
    }
  }
}
