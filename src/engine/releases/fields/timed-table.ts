/** A hash table that keeps its fields with deadlines in an index too. */
import type { Bytes } from '../../data/bytes';
import type { Int64 } from '../../data/integer';
import type { Relocate } from '../../machine/heap';
import type { Server } from '../../server/server';
import type { Entry } from '../../structures/key-table';
import type { TimedField } from '../../values/field-expiry';
import type { Field } from '../../values/hash';
import { EmbeddedHashTable, type FieldEntry } from '../embedded/hash-table';
import type { DeadlineIndex } from './deadline-index';

export abstract class TimedTable<I extends DeadlineIndex<FieldEntry>> extends EmbeddedHashTable {
  /** Both are null until a field is to have a deadline. */
  index: I | null = null;
  protected server: Server | null = null;

  protected abstract createIndex(): I;
  protected abstract isPast(deadline: Int64, server: Server): boolean;

  /** Comes before the first deadline. */
  prepare(server: Server): I {
    this.server = server;
    return (this.index ??= this.createIndex());
  }

  get timedCount(): number {
    return this.index?.size ?? 0;
  }

  override shows({ deadline }: FieldEntry): boolean {
    return deadline === null || !this.isPast(deadline, this.server!);
  }

  override get(field: Bytes): Bytes | null {
    return this.findLive(field)?.text ?? null;
  }

  /** Whether or not it has expired. */
  look(field: Bytes): FieldEntry | null {
    return this.dict.find(field)?.value ?? null;
  }

  findLive(field: Bytes): FieldEntry | null {
    const found = this.look(field);
    if (!found || this.shows(found)) return found;
    this.machine.trace?.step(this, 'field.hide', {
      field,
      lateMs: this.server!.now - Number(found.deadline),
    });
    return null;
  }

  override fields(): Field[] {
    return this.dict
      .entries()
      .flatMap(({ key, value }): Field[] => (this.shows(value) ? [[key, value.text]] : []));
  }

  /** All of them, expired or not, at no cost. */
  stored(): TimedField[] {
    return Array.from(this.dict, ({ value }) => value);
  }

  /** Of a field that is absent. */
  addTimed({ field, text, deadline }: TimedField): Bytes {
    const name = this.add([field, text], deadline);
    if (deadline !== null) this.index!.add(this.dict.peek(name)!.value);
    return name;
  }

  override delete(field: Bytes): boolean {
    const timed = this.timedEntry(field);
    if (timed) this.index!.remove(timed.value);
    return super.delete(field);
  }

  override relocate(visit: Relocate): void {
    super.relocate(visit);
    this.index?.relocate(visit);
  }

  override relocateShell(visit: Relocate): void {
    super.relocateShell(visit);
    this.index?.relocate(visit);
  }

  protected timedEntry(field: Bytes): Entry<FieldEntry> | null {
    const entry = this.timedCount > 0 ? this.dict.peek(field) : null;
    return entry && entry.value.deadline !== null ? entry : null;
  }

  /** Takes the entry out of the index for as long as `change` takes, and reports where that leaves it. */
  protected reindex({ value }: Entry<FieldEntry>, change: () => void): void {
    const index = this.index!;
    const before = index.size > 0 ? index.form : null;
    const had = value.deadline !== null;
    if (had) index.remove(value);
    change();
    const { field, deadline } = value;
    const { trace } = this.machine;
    if (deadline === null)
      return had ? trace?.step(this, 'field.persist', { field, count: index.size }) : undefined;
    index.add(value);
    const { form, size: count } = index;
    const inMs = Number(deadline) - this.server!.now;
    trace?.step(this, 'field.index', {
      field,
      inMs,
      form,
      count,
      reshaped: before !== null && before !== form,
    });
  }
}
