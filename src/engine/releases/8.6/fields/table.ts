/** Redis's large hash. Its dict's header grows at the first deadline, to hold the index and the hash's own record. */
import type { Bytes } from '../../../data/bytes';
import type { Int64 } from '../../../data/integer';
import type { Server } from '../../../server/server';
import type { Dict } from '../../../structures/dict';
import type { FieldEntry } from '../../embedded/hash-table';
import { TimedTable } from '../../fields/timed-table';
import { Ebuckets } from './ebuckets';

const TIMED_HEADER_BYTES = 88;

export class EbucketsTable extends TimedTable<Ebuckets<FieldEntry>> {
  /** The time that its database has it under. */
  filed: number | null = null;

  get earliest(): number | null {
    const first = this.index?.first;
    return first ? Number(first.deadline) : null;
  }

  due(now: number): FieldEntry | undefined {
    return this.index?.due(now);
  }

  override set(field: Bytes, value: Bytes, keepDeadline = false): boolean {
    if (!this.timedEntry(field)) return super.set(field, value);
    const entry = this.dict.find(field)!;
    this.reindex(entry, () => this.write(entry, value, keepDeadline ? entry.value.deadline : null));
    return false;
  }

  /** Of a field that the caller has looked up. One that loses its deadline keeps the room for it. */
  retime(field: Bytes, deadline: Int64 | null): void {
    const entry = this.dict.peek(field)!;
    this.reindex(entry, () => {
      if (deadline !== null) return this.setDeadline(entry, deadline);
      entry.value.deadline = null;
      this.machine.heap.touch(entry.value.address);
    });
  }

  override copy(): EbucketsTable {
    const copy = new EbucketsTable(this.machine, this.length);
    if (this.server) copy.prepare(this.server);
    for (const { value } of this.dict.entries()) copy.addTimed(value);
    copy.filed = this.filed;
    return copy;
  }

  protected createIndex(): Ebuckets<FieldEntry> {
    const dict = this.dict as Dict<FieldEntry>;
    dict.address = this.machine.heap.resize(dict.address, TIMED_HEADER_BYTES);
    return new Ebuckets(this.machine);
  }

  protected isPast(deadline: Int64, { now }: Server): boolean {
    return deadline < now;
  }
}
