/**
 * A small hash with deadlines: a listpack of field, value and time in turn, soonest first. Those with no deadline come
 * last, with the time 0. So the listpack is its own index, and expiry only ever cuts off its front.
 */
import { type Bytes, bytes } from '../../../data/bytes';
import type { Int64 } from '../../../data/integer';
import { COST } from '../../../machine/cpu';
import type { Address, Relocate } from '../../../machine/heap';
import type { Server } from '../../../server/server';
import { type PackedSequence, type Position, createPacked, packedFormat } from '../../../structures/packed';
import type { Conversion } from '../../../values/encoding';
import type { TimedField } from '../../../values/field-expiry';
import { type Field, type HashValue, PackedHash } from '../../../values/hash';
import { EbucketsTable } from './table';

/** The hash's record in its database's index, and a pointer to the listpack. */
const HEADER_BYTES = 24;

const textsOf = ({ field, text, deadline }: TimedField): Bytes[] => [
  field,
  text,
  bytes(String(deadline ?? 0)),
];

export class ListpackEx extends PackedHash {
  /** The time that its database has it under. */
  filed: number | null = null;
  address: Address;

  constructor(
    private readonly server: Server,
    packed: PackedSequence,
  ) {
    super(server.machine, packed, 3);
    this.address = server.machine.heap.allocate(HEADER_BYTES);
  }

  /** Of fields that are in order already. */
  static of(server: Server, fields: readonly TimedField[]): ListpackEx {
    const { machine } = server;
    return new ListpackEx(server, createPacked(machine, packedFormat(machine).pack(fields.flatMap(textsOf))));
  }

  /** Takes over a plain hash's listpack, and gives each field a time. */
  static widen(server: Server, { packed }: PackedHash): ListpackEx {
    server.machine.untraced(() => {
      for (let at = packed.first() ?? packed.end; at < packed.end;)
        at = packed.insert(packed.next(packed.next(at)!) ?? packed.end, bytes('0'));
    });
    return new ListpackEx(server, packed);
  }

  override get encoding(): 'listpackex' {
    return 'listpackex';
  }

  get earliest(): number | null {
    const first = this.packed.first();
    return first === null ? null : this.timeAt(first);
  }

  due(now: number): TimedField | undefined {
    return (this.earliest ?? Infinity) <= now ? this.timedAt(this.packed.first()!) : undefined;
  }

  /** Whether or not it has expired. */
  look(field: Bytes): TimedField | null {
    const at = this.packed.find(field, 3);
    return at === null ? null : this.timedAt(at);
  }

  /** All of them, expired or not, at no cost. */
  stored(): TimedField[] {
    const fields: TimedField[] = [];
    for (let at = this.packed.first(); at !== null; at = this.after(at)) fields.push(this.timedAt(at));
    return fields;
  }

  override fields(): Field[] {
    return this.live(this.pairs((at) => this.timedAt(at)));
  }

  override rows(): Field[] {
    return this.live(this.stored());
  }

  override set(field: Bytes, value: Bytes, keepDeadline = false): boolean {
    const at = this.packed.find(field, 3);
    if (at === null) this.place({ field, text: value, deadline: null });
    else {
      this.packed.replace(this.packed.next(at)!, value);
      if (!keepDeadline && this.timeAt(at) !== null) this.move(at, null);
    }
    return at === null;
  }

  /** Of a field that the caller has looked up. */
  retime(field: Bytes, deadline: Int64 | null): void {
    this.move(
      this.machine.untraced(() => this.packed.find(field, 3))!,
      deadline,
    );
  }

  override copy(): ListpackEx {
    const copy = new ListpackEx(this.server, createPacked(this.machine, this.packed.snapshot()));
    copy.filed = this.filed;
    return copy;
  }

  override intoTable(hash: HashValue, why: Conversion): EbucketsTable {
    const table = new EbucketsTable(this.machine, this.length);
    table.prepare(this.server);
    table.filed = this.filed;
    hash.convert(
      why,
      table,
      () => this.stored(),
      (field) => table.addTimed(field),
    );
    return table;
  }

  override usage(): number {
    return HEADER_BYTES + super.usage();
  }

  override relocate(visit: Relocate): void {
    this.address = visit(this.address);
    super.relocate(visit);
  }

  private live(fields: readonly TimedField[]): Field[] {
    const { now } = this.server;
    return fields.filter(({ deadline }) => (deadline ?? now) >= now).map(({ field, text }) => [field, text]);
  }

  private move(at: Position, deadline: Int64 | null): void {
    const old = this.timedAt(at);
    this.machine.untraced(() => this.packed.remove(at, 3));
    this.place({ ...old, deadline });
  }

  /** Before the first that is due no sooner. */
  private place(timed: TimedField): void {
    const { machine, packed } = this;
    const { field, deadline } = timed;
    let before = deadline === null ? null : packed.first();
    let passed = 0;
    for (; before !== null && (this.timeAt(before) ?? Infinity) < deadline!; before = this.after(before))
      passed++;
    machine.cpu.charge(3 * passed * COST.packedEntry);
    machine.untraced(() =>
      textsOf(timed).reduce((at, text) => packed.insert(at, text), before ?? packed.end),
    );
    machine.trace?.step(this, 'field.place', {
      field,
      inMs: deadline === null ? null : Number(deadline) - this.server.now,
      position: before === null ? this.length : passed + 1,
      count: this.length,
    });
  }

  private timePlace(at: Position): Position {
    return this.packed.next(this.packed.next(at)!)!;
  }

  private after(at: Position): Position | null {
    return this.packed.next(this.timePlace(at));
  }

  private timeAt(at: Position): number | null {
    return Number(this.packed.item(this.timePlace(at))) || null;
  }

  private timedAt(at: Position): TimedField {
    const { packed } = this;
    return { field: packed.get(at), text: packed.get(packed.next(at)!), deadline: this.timeAt(at) };
  }
}
