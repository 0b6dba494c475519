/**
 * The writes made while a child rewrites the AOF, on their way to the new file. The parent keeps a second copy of
 * each, and feeds them down a pipe, so that little is left for it to write when the child has gone.
 */

import { type Bytes, EMPTY, bytes } from '../../data/bytes';
import { COST } from '../../machine/cpu';
import type { Address } from '../../machine/heap';
import { EXCERPT_BYTES } from '../../persistence/snapshot-writer';
import type { Server } from '../../server/server';

/** It grows by whole blocks, however little it holds. */
const BLOCK_BYTES = 10 * 1024 * 1024;
const BLOCK_HEADER_BYTES = 16;
/** Linux's. */
const PIPE_BYTES = 64 * 1024;

export class RewriteBuffer {
  /** In the parent, in the pipe, and in the child. */
  text = EMPTY;
  piped = EMPTY;
  received = EMPTY;
  /** The first bytes, which stay to be looked at. */
  head = EMPTY;
  /** Of all that it was given, and of what the child and then the parent have written to the new file. */
  total = 0;
  byChild = 0;
  byParent = 0;
  /** The child has asked for no more. */
  stopped = false;
  readonly pipeCapacity = PIPE_BYTES;
  private readonly blocks: Address[] = [];
  /** Where each write ends, with its number in the ledger. */
  private ends: { offset: number; mark: number }[] = [];
  private sending = false;

  constructor(private readonly server: Server) {}

  get length(): number {
    return this.text.length;
  }

  get memory(): number {
    return this.blocks.reduce((sum, block) => sum + this.server.machine.heap.sizeAt(block), 0);
  }

  /** Of the ledger: the last write that the child has whole. */
  get receivedMark(): number {
    return (this.ends[0]?.mark ?? this.server.propagation.ledger.count + 1) - 1;
  }

  /** `aofRewriteBufferAppend` */
  append(added: string): void {
    const { machine, propagation } = this.server;
    this.text = bytes(this.text + added);
    if (this.total < EXCERPT_BYTES) this.head = bytes((this.head + added).slice(0, EXCERPT_BYTES));
    this.ends.push({ offset: (this.total += added.length), mark: propagation.ledger.count });
    this.fitBlocks();
    machine.cpu.charge(added.length * COST.byte);
    machine.trace?.disk?.('diff.buffer', { bytes: added.length, buffered: this.length });
    this.sendSoon();
  }

  /** `aofReadDiffFromParent`, in the child. Returns whether there was anything. */
  receive(): boolean {
    const { length } = this.piped;
    if (length === 0) return false;
    this.received = bytes(this.received + this.piped);
    this.piped = EMPTY;
    const partial = this.ends.findIndex(({ offset }) => offset > this.received.length);
    this.ends = partial < 0 ? [] : this.ends.slice(partial);
    this.server.machine.trace?.disk?.('diff.receive', { bytes: length, received: this.received.length });
    this.sendSoon();
    return true;
  }

  takeReceived(): Bytes {
    const { received } = this;
    this.byChild = received.length;
    this.received = EMPTY;
    return received;
  }

  takeResidue(): Bytes {
    const { text } = this;
    this.byParent = text.length;
    this.discard();
    return text;
  }

  discard(): void {
    this.text = this.piped = this.received = EMPTY;
    this.stopped = true;
    this.fitBlocks();
  }

  /** When the event loop next finds the pipe writable. */
  private sendSoon(): void {
    const { machine } = this.server;
    if (this.sending || this.length === 0) return;
    this.sending = true;
    machine.at(Math.max(machine.cpu.now, machine.clock.now) + 1, () => this.send());
  }

  /** `aofChildWriteDiffData` */
  private send(): void {
    this.sending = false;
    const count = Math.min(this.length, PIPE_BYTES - this.piped.length);
    if (this.stopped || count === 0) return;
    this.piped = bytes(this.piped + this.text.slice(0, count));
    this.text = bytes(this.text.slice(count));
    this.fitBlocks();
    this.server.machine.trace?.disk?.('diff.send', { bytes: count, buffered: this.length });
  }

  private fitBlocks(): void {
    const { heap } = this.server.machine;
    const needed = Math.ceil(this.length / BLOCK_BYTES);
    while (this.blocks.length < needed) this.blocks.push(heap.allocate(BLOCK_HEADER_BYTES + BLOCK_BYTES));
    while (this.blocks.length > needed) heap.free(this.blocks.shift()!);
  }
}
