/** The commands that ran for longest (`slowlog.c`). Time spent waiting, or on the network, is not counted. */
import { type Bytes, bytes, detach } from '../data/bytes';
import type { Call } from './call';
import { withoutSecrets } from './secrets';

const MAX_ARGUMENTS = 32;
const MAX_LENGTH = 128;

interface SlowEntry {
  readonly id: number;
  /** Unix seconds. */
  readonly time: number;
  /** Or bytes, in a log of large commands. */
  readonly micros: number;
  readonly args: readonly Bytes[];
  readonly address: string;
  readonly clientName: Bytes;
}

function abridge(args: readonly Bytes[]): Bytes[] {
  const kept = args.length > MAX_ARGUMENTS ? args.slice(0, MAX_ARGUMENTS - 1) : args;
  const shown = kept.map((arg) =>
    arg.length > MAX_LENGTH ? `${arg.slice(0, MAX_LENGTH)}... (${arg.length - MAX_LENGTH} more bytes)` : arg,
  );
  if (kept !== args) shown.push(`... (${args.length - kept.length} more arguments)`);
  return shown.map((text) => detach(bytes(text)));
}

export class SlowLog {
  /** Oldest first. */
  readonly entries: SlowEntry[] = [];
  private nextId = 0;

  /** `replied` is the size of its reply, which 7.0 has no log of. */
  consider(call: Call, nanos: number, _replied: number): void {
    const { 'slowlog-log-slower-than': threshold, 'slowlog-max-len': room } = call.server.config.values;
    this.note(call, Math.floor(nanos / 1000), threshold, room);
  }

  note({ args, client, name, server }: Call, amount: number, threshold: number, room: number): void {
    if (threshold < 0) return;
    if (amount >= threshold) {
      this.entries.push({
        id: this.nextId++,
        time: Math.floor(server.machine.date / 1000),
        micros: amount,
        args: abridge(withoutSecrets(name, args)),
        address: client.address,
        clientName: client.name,
      });
    }
    if (this.entries.length > room) this.entries.splice(0, this.entries.length - room);
  }
}
