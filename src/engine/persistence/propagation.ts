/**
 * The one way by which a write leaves the process (`alsoPropagate`). What is passed on is a command's effect, in a
 * form that does the same whenever and wherever it is run: no relative time, no chance, no waiting.
 */
import { type Bytes, bytes } from '../data/bytes';
import { label } from '../data/display';
import type { Int64 } from '../data/integer';
import type { Reclaim } from '../memory/reclaimed';
import { withRelativeTtl } from '../replication/relative-ttl';
import type { Call } from '../server/call';
import { MAX_UNLOGGED } from '../server/limits';
import type { Server } from '../server/server';
import { Ledger, type Write } from './ledger';

export type Effect = readonly (string | Int64)[];

/** The bits that `redis.set_repl` takes. */
const TO_AOF = 1;
const TO_REPLICAS = 2;
export const TO_ALL = 3;

const KEPT_COMMANDS = 16;
const MULTI = [bytes('MULTI')];
const EXEC = [bytes('EXEC')];
/** These come across expired keys anywhere, and their deletions are no transaction. */
const ROAMING = new Set(['scan', 'randomkey']);

/** The effects from `from` on are one transaction. `MULTI` and `EXEC` go to these databases, or to none. */
interface Enclosure {
  from: number;
  first: number | null;
  last: number | null;
  /** `EXEC`, as a client has spelt it. */
  exec?: readonly Bytes[];
}

/** With what it takes to keep each word, so that many small writes reach the limit too. */
function sizeOf(args: readonly Bytes[]): number {
  return args.reduce((sum, word) => sum + word.length + 100, 0);
}

function spell(effect: Effect): Bytes[] {
  return effect.map((word) => bytes(String(word)));
}

export class Propagation {
  readonly ledger = new Ledger();
  /** A script can narrow this while it runs. */
  targets = TO_ALL;
  private pending: { db: number; args: readonly Bytes[]; streamed: readonly Bytes[]; targets: number }[] = [];
  private pendingSize = 0;
  private enclosure: Enclosure | null = null;
  /** The name of the client's command that is running. */
  private command: string | null = null;
  private write: Write | null = null;

  constructor(private readonly server: Server) {}

  /** Whether anything listens. */
  get wanted(): boolean {
    return this.listeners !== 0;
  }

  /** The effects that the running command has had. */
  get held(): readonly { readonly db: number }[] {
    return this.pending;
  }

  private get listeners(): number {
    const { persistence, replication } = this.server;
    if (persistence.loading) return 0;
    return (persistence.aof.state === 'off' ? 0 : TO_AOF) | (replication.feeds ? TO_REPLICAS : 0);
  }

  hasRoomFor(requests: readonly { args: readonly Bytes[] }[]): boolean {
    const waiting = this.server.persistence.aof.buffer.length + this.pendingSize;
    return requests.reduce((sum, { args }) => sum + sizeOf(args), waiting) <= MAX_UNLOGGED;
  }

  /** Effects are held back until `end`, so that those of one command stay together. */
  begin(command: string): void {
    this.command = command;
    this.write = null;
  }

  /** A command has run, alone or as part of another. Unless it names its `effect`, it stands for itself. */
  ran(call: Call, changed: boolean): void {
    const { args, client, effect } = call;
    if (!changed && !effect) return;
    this.write ??= { by: this.command ?? call.name, commands: [], count: 0 };
    if (++this.write.count <= KEPT_COMMANDS) this.write.commands.push(args);
    if (effect === null) return;
    const differs = effect && this.server.machine.profile.traits.relativeTtlToReplicas;
    this.also(client.db, effect ?? args, this.targets, differs ? withRelativeTtl(call, effect) : undefined);
  }

  toReplicas(db: number, effect: Effect): void {
    this.also(db, effect, this.targets & TO_REPLICAS);
  }

  also(db: number, effect: Effect, targets = this.targets, forReplicas?: Effect): void {
    if ((targets & this.listeners) === 0) return;
    const args = spell(effect);
    this.pending.push({ db, args, streamed: forReplicas ? spell(forReplicas) : args, targets });
    this.pendingSize += sizeOf(args);
    if (this.command === null) this.send(null);
  }

  /** A key has expired or been evicted. Whoever replays the log must not have to decide that again. */
  deleted({ db, key, unlinked }: Reclaim): void {
    this.also(db, [unlinked ? 'UNLINK' : 'DEL', key], TO_ALL);
  }

  /** For a release in which each command sees to its own `MULTI`. The outermost has the last word. */
  enclose(enclosure: Enclosure | null): void {
    this.enclosure = this.wanted ? enclosure : null;
  }

  end(): void {
    if (this.write) this.ledger.record(this.write);
    if (this.pending.length > 0 || this.enclosure) this.send(this.enclosure ?? this.aroundSeveral());
    this.command = this.write = this.enclosure = null;
  }

  private aroundSeveral(): Enclosure | null {
    const { pending } = this;
    const { multiHasDatabase, wrapsEffects } = this.server.machine.profile.traits;
    if (!wrapsEffects || pending.length < 2 || ROAMING.has(this.command!)) return null;
    const [first, last] = multiHasDatabase ? [pending[0]!.db, pending.at(-1)!.db] : [null, null];
    return { from: 0, first, last };
  }

  private send(enclosure: Enclosure | null): void {
    const { pending } = this;
    const { aof } = this.server.persistence;
    this.pending = [];
    this.pendingSize = 0;
    const mark = (db: number | null, args: readonly Bytes[]) => ({
      db,
      args,
      streamed: args,
      targets: TO_ALL,
    });
    const all = enclosure
      ? [
          ...pending.slice(0, enclosure.from),
          mark(enclosure.first, MULTI),
          ...pending.slice(enclosure.from),
          mark(enclosure.last, enclosure.exec ?? EXEC),
        ]
      : pending;
    const { stream } = this.server.replication;
    for (const { db, streamed, targets } of all) if (targets & TO_REPLICAS) stream.feed(db, streamed);
    for (const { db, args, targets } of all) if (targets & TO_AOF) aof.feed(db, args);
    const logged = pending.filter(({ targets }) => targets & TO_AOF);
    if (!aof.file || logged.length === 0) return;
    this.server.machine.trace?.disk?.('aof.feed', {
      command: commandLine(logged[0]!.args),
      commands: logged.length,
      buffered: aof.buffer.length,
    });
  }
}

/** Enough of a command to recognise it by. */
export function commandLine(args: readonly Bytes[]): Bytes {
  const words = args.slice(0, 32).map((word) => word.slice(0, 64) || '""');
  return bytes(words.join(' '));
}

/** For display, as in `SET a 1` or `MULTI ×2: SET a 1; SET b 2`. */
export function writeLabel({ by, commands, count }: Write): string {
  const lines = commands.map((args) => label(commandLine(args)));
  if (count === 1) return lines[0]!;
  if (count > lines.length) lines.push('…');
  return `${by === 'exec' ? 'MULTI' : by.toUpperCase()} ×${count}: ${lines.join('; ')}`;
}
