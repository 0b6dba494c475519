/** Redis 8's `cgroups_ref`: one more radix tree in a stream, of the entries that any group waits for. */
import type { Allocated, Relocate } from '../../machine/heap';
import type { Machine } from '../../machine/machine';
import { Rax } from '../../structures/rax';

/** A list of groups in Redis. Its memory is not modelled, and `MEMORY USAGE` leaves it out there too. */
class Waiters implements Allocated {
  count = 1;

  relocate(): void {}
}

export class Awaited implements Allocated {
  private readonly tree: Rax<Waiters>;

  constructor(machine: Machine) {
    this.tree = new Rax(machine, { owns: false });
  }

  add(key: string): void {
    const waiters = this.tree.find(key);
    if (waiters) waiters.count++;
    else this.tree.insert(key, new Waiters());
  }

  remove(key: string): void {
    if (--this.tree.find(key)!.count === 0) this.tree.remove(key);
  }

  relocate(visit: Relocate): void {
    this.tree.relocate(visit);
  }
}
