/** What a process leaves behind: which of its writes were acknowledged, and which of them the files hold. */
import { bytes, foldCase } from '../data/bytes';
import type { Damage } from '../machine/disk';
import type { Halt } from '../machine/machine';
import type { Server } from '../server/server';
import { readAof } from './formats';
import { writeLabel } from './propagation';

export class Ending {
  readonly pid: number;
  readonly at: number;
  readonly acknowledged: number;
  readonly recent: { number: number; command: string }[];
  /** Of the ledger: the last write that each kind of file holds. */
  readonly kept: { aof: number; rdb: number };
  /** The kind of file that the process was relying on. */
  readonly source: 'aof' | 'rdb';
  /** Of the ledger, before any loss: the last write of all, and the last to reach the page cache and the disk. */
  readonly reached: { last: number; cached: number; synced: number };
  damage: Damage[] = [];

  constructor(
    { machine, persistence: { aof, rdb }, propagation: { ledger } }: Server,
    public how: Halt,
  ) {
    this.pid = machine.pid;
    this.at = machine.clock.now;
    this.acknowledged = ledger.acknowledgedBy(this.at);
    this.recent = ledger.recent.map(({ number, write }) => ({ number, command: writeLabel(write) }));
    this.kept = { aof: aof.cachedMark, rdb: rdb.mark };
    this.source = aof.state === 'on' ? 'aof' : 'rdb';
    const [cached, synced] = this.source === 'aof' ? [aof.cachedMark, aof.syncedMark] : [rdb.mark, rdb.mark];
    this.reached = { last: ledger.count, cached, synced };
  }

  /** Acknowledged writes that a start from this kind of file does not bring back. */
  lost(source = this.source): number {
    return Math.max(0, this.acknowledged - this.kept[source]);
  }

  /** Cuts the power under the files of a server that has ended. */
  cutPower({ machine, persistence: { aof } }: Server): void {
    const { syncedMark } = aof;
    const damage = machine.disk.cutPower();
    if (this.how === 'power') return;
    this.how = 'power';
    this.damage = damage;
    const increments = aof.files.manifest.increments.map(({ name }) => aof.files.pathOf(name));
    const torn = damage.find(({ path, fragment }) => fragment > 0 && increments.includes(path));
    const saved = torn ? wholeWrites(machine.disk.files.get(torn.path)!.data.subarray(-torn.fragment)) : 0;
    this.kept.aof = Math.min(this.kept.aof, syncedMark + saved);
  }
}

/** One `write` can carry the commands of many clients, and the first of them may have arrived whole. */
function wholeWrites(fragment: Uint8Array): number {
  let writes = 0;
  let inTransaction = false;
  for (const entry of readAof(fragment)) {
    const name = foldCase(entry.kind === 'command' ? entry.args[0]! : bytes('select'));
    if (name === 'multi' || name === 'exec') inTransaction = name === 'multi';
    if (!inTransaction && name !== 'select') writes++;
  }
  return writes;
}
