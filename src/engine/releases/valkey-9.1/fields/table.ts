/** Valkey's large hash. A field past its deadline is hidden from every search, and stays until the cron comes. */
import type { Bytes } from '../../../data/bytes';
import type { Int64 } from '../../../data/integer';
import type { Heap } from '../../../machine/heap';
import type { Server } from '../../../server/server';
import type { FieldEntry } from '../../embedded/hash-table';
import { hasCome } from '../../fields/shared';
import { TimedTable } from '../../fields/timed-table';
import { Vset } from './vset';

export class VsetTable extends TimedTable<Vset<FieldEntry>> {
  /** Whether a write to this field would replace one that has expired. */
  hasLapsed(field: Bytes): boolean {
    const timed = this.timedEntry(field);
    return timed !== null && hasCome(this.server!, timed.value.deadline!);
  }

  override set(field: Bytes, value: Bytes): boolean {
    return this.timedEntry(field) ? this.setTimed(field, value, null) : super.set(field, value);
  }

  /** Returns whether the field is new, as one that had expired is taken to be. */
  setTimed(field: Bytes, value: Bytes, deadline: Int64 | null | 'keep'): boolean {
    const lapsed = this.hasLapsed(field);
    const added = !this.dict.peek(field) && super.set(field, value);
    const entry = (added ? this.dict.peek(field) : this.dict.find(field))!;
    const present = entry.value.deadline;
    const wanted = deadline !== 'keep' ? deadline : lapsed ? null : present;
    if (wanted !== present) this.reindex(entry, () => this.write(entry, value, wanted));
    else if (!added) this.write(entry, value, wanted);
    return added || lapsed;
  }

  /** Of a field that the caller has looked up. */
  retime(field: Bytes, deadline: Int64 | null): void {
    const entry = this.dict.peek(field)!;
    if (deadline !== entry.value.deadline) this.reindex(entry, () => this.setDeadline(entry, deadline));
  }

  override delete(field: Bytes): boolean {
    const timed = this.timedEntry(field);
    return timed && !this.shows(timed.value) ? this.findLive(field) !== null : super.delete(field);
  }

  deleteEvenIfExpired(field: Bytes): boolean {
    return super.delete(field);
  }

  /** Deletes up to `most` fields that the index says are due. `before` hears of each group of them first. */
  expire(now: number, most: number, before: (due: readonly FieldEntry[]) => void): Bytes[] {
    const names: Bytes[] = [];
    for (let due; names.length < most && (due = this.index!.due(now, most - names.length)).length > 0;) {
      before(due);
      this.index!.shift(due);
      for (const entry of due) {
        entry.deadline = null;
        this.machine.untraced(() => super.delete(entry.field));
        names.push(entry.field);
      }
    }
    return names;
  }

  /** It leaves expired fields behind. */
  override copy(): VsetTable {
    const copy = new VsetTable(this.machine, this.length);
    if (this.server) copy.prepare(this.server);
    for (const { value } of this.dict.entries()) if (this.shows(value)) copy.addTimed(value);
    return copy;
  }

  override usage(heap: Heap, samples: number): number {
    return super.usage(heap, samples) + (this.index ? heap.measure(this.index) : 0);
  }

  protected createIndex(): Vset<FieldEntry> {
    return new Vset(this.machine);
  }

  protected isPast(deadline: Int64, { now, loading, dispatcher }: Server): boolean {
    return deadline < now && !loading && !dispatcher.fromMaster;
  }
}
