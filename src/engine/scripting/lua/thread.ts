/** A Lua thread's running state. The C API hides some of it, which is read from `lua_State` itself. */
import type { Bytes } from '../../data/bytes';
import { LUA_COST } from './meter';
import { Stack } from './stack';

/** Offsets in Lua 5.1's structures on a 32-bit machine. */
const STATE = { status: 6, cCalls: 52, baseCCalls: 54, hookMask: 56, hookPeriod: 60, hookCount: 64 };
const RECORD = { what: 12, source: 16, line: 20 };

export const STATUS = { ok: 0, yielded: 1, failed: 2 };
export const HOOK = { return: 2, line: 4, count: 8 };

/** Instructions between two calls of the count hook. */
const HOOK_PERIOD = 1000;

export interface Place {
  source: Bytes;
  line: number;
}

export class Thread extends Stack {
  /** Set while it has yielded from the hook, when Lua's own idea of its place is one instruction behind. */
  interruptedAt: Place | null = null;

  get status(): number {
    return this.api.lua_status(this.state);
  }

  /** How deeply C calls are nested. Lua refuses more than 200. */
  get depth(): number {
    return this.wasm.view.getUint16(this.state + STATE.cCalls, true);
  }

  set depth(depth: number) {
    this.wasm.view.setUint16(this.state + STATE.cCalls, depth, true);
  }

  /** Lua 5.1 cannot yield inside a metamethod or an iterator, which it calls through C. */
  get canYield(): boolean {
    return this.depth <= this.wasm.view.getUint16(this.state + STATE.baseCCalls, true);
  }

  /** Whether there is a function this many calls below the running one. */
  hasFrame(level: number): boolean {
    return this.api.lua_getstack(this.state, level, this.wasm.out) !== 0;
  }

  markDead(): void {
    this.wasm.heap[this.state + STATE.status] = STATUS.failed;
  }

  startCounting(mask: number): void {
    this.interruptedAt = null;
    this.api.lua_sethook(this.state, this.wasm.pointers.hook, mask, HOOK_PERIOD);
  }

  /** Changes the hook's events and leaves the count alone. */
  hookOn(mask: number): void {
    this.wasm.heap[this.state + STATE.hookMask] = mask;
  }

  /** For the count hook, which finds the counter already rewound. */
  chargePeriod(): void {
    this.wasm.view.setInt32(this.state + STATE.hookCount, 0, true);
    this.chargeInstructions();
  }

  /** Charges for the instructions run so far. The count hook comes after `next` more. */
  chargeInstructions(next = HOOK_PERIOD): void {
    const { wasm, state } = this;
    const count = wasm.int(state + STATE.hookPeriod) - wasm.int(state + STATE.hookCount);
    this.meter.charge(count * LUA_COST.instruction);
    wasm.view.setInt32(state + STATE.hookPeriod, next, true);
    wasm.view.setInt32(state + STATE.hookCount, next, true);
  }

  /** The line in hand: the running function's or, if that is a library's, its caller's. */
  place(): Place | null {
    const { wasm } = this;
    if (this.interruptedAt) return this.interruptedAt;
    for (const level of [0, 1]) {
      if (!this.hasFrame(level)) break;
      wasm.lend('Sl', (fields) => this.api.lua_getinfo(this.state, fields, wasm.out));
      if (level === 0 && wasm.readTerminated(wasm.int(wasm.out + RECORD.what)) === 'C') continue;
      return {
        source: wasm.readTerminated(wasm.int(wasm.out + RECORD.source)),
        line: wasm.int(wasm.out + RECORD.line),
      };
    }
    return null;
  }

  /** Stops at each of the running function's variables, with its value on top. */
  *locals(): Generator<Bytes> {
    for (let index = 1; this.hasFrame(0); index++) {
      const address = this.api.lua_getlocal(this.state, this.wasm.out, index);
      if (address === 0) return;
      const name = this.wasm.readTerminated(address);
      try {
        // The compiler's own variables have names such as `(for index)`.
        if (!name.startsWith('(')) yield name;
      } finally {
        this.pop();
      }
    }
  }
}
