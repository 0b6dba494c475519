/** One run of a script or a function (`script.c`): what it may call, when it is busy, and how it ends. */
import { error } from '../commands/arguments';
import { acceptsCount } from '../commands/specs/keys';
import type { Command } from '../commands/table';
import type { Bytes } from '../data/bytes';
import { OUT_OF_MEMORY } from '../memory/eviction';
import { NO_SPACE } from '../persistence/waits';
import { ReplyError } from '../protocol/error';
import { type Reply, ReplyParser } from '../protocol/reply';
import { MASTER_DOWN, READ_ONLY } from '../replication/replication';
import type { Call, Suspension } from '../server/call';
import { Client } from '../server/client';
import { unloggedLimitError } from '../server/limits';
import { refusalForSize } from '../server/room';
import type { Flag } from './flags';
import type { Lua } from './lua/lua';
import { type Pausing, SLICE } from './lua/meter';
import { untilNul } from './lua/stack';
import { Narrator } from './narrator';
import { isCounted, ResultWriter } from './replies';
import { fault } from '../protocol/errors';

export type ScriptKind = 'script' | 'function';

export interface Script {
  readonly kind: ScriptKind;
  /** A script's SHA-1, or a function's name. */
  readonly name: string;
  /** Of a function, its whole library. */
  readonly source: Bytes;
  readonly flags: readonly Flag[] | null;
  /** Of the compiled function, in Lua's registry. */
  readonly reference: number;
}

/** These three meet a script only if its flags were unknown when it was queued. Any other is refused sooner. */
const NO_ROOM = new ReplyError(
  "OOM allow-oom flag is not set on the script, can not run it when used memory > 'maxmemory'",
);
const BLOCKED =
  "but it's currently unable to persist to disk. Writable scripts are blocked. Use 'no-writes' flag for read only scripts.";
const DISK_ERRORS = {
  rdb: new ReplyError(`MISCONF Redis is configured to save RDB snapshots, ${BLOCKED}`),
  aof: new ReplyError(
    `MISCONF Redis is configured to persist data to AOF, ${BLOCKED} AOF error: ${NO_SPACE}`,
  ),
};
const STALE = new ReplyError(
  "MASTERDOWN Link with MASTER is down, replica-serve-stale-data is set to 'no' and 'allow-stale' flag is not set on the script.",
);
const ON_REPLICA = new ReplyError('READONLY Can not run script with write flag on readonly replica');
const UNKILLABLE = new ReplyError(
  'UNKILLABLE Sorry the script already executed write commands against the dataset. You can either wait the ' +
    'script termination or kill the server in a hard way using the SHUTDOWN NOSAVE command.',
);

/** The error on top of the main stack. */
export function readError({ main }: Lua): { text: string; counted: boolean } {
  const type = main.type(-1);
  if (type !== 'table') {
    const text = main.isText(-1) ? untilNul(main.string(-1)) : type === 'boolean' ? main.boolean(-1) : type;
    return { text: `ERR ${text}`, counted: false };
  }
  const counted = isCounted(main);
  main.field(-1, 'err');
  return { text: main.isText(-1) ? untilNul(main.string(-1)) : 'ERR unknown error', counted };
}

export class Run {
  /** Its commands come from here. */
  readonly client = new Client(0, null, () => 0);
  readonly busyError: ReplyError;
  readonly narrator: Narrator;
  private readonly startedAt: number;
  private readonly readOnly: boolean;
  /** Memory is judged once, so that a script is not refused halfway. */
  private readonly overMemory: boolean;
  private readonly replies = new ReplyParser();
  private hasWritten = false;
  private killed = false;

  /** Throws if the script may not run now. */
  constructor(
    readonly call: Call,
    readonly script: Script,
    private readonly lua: Lua,
  ) {
    const { eviction, machine, replication } = call.server;
    const { flags, kind } = script;
    if (call.server.cluster && flags?.includes('no-cluster'))
      throw error("Can not run script on cluster, 'no-cluster' flag is set.");
    const declaresWrites = flags !== null && !flags.includes('no-writes');
    this.overMemory = eviction.outOfMemory && !flags?.includes('allow-oom');
    const { failing } = call.server.persistence;
    const unwelcome = declaresWrites && !call.client.master && replication.writeRefusal;
    if (replication.withholds && !flags?.includes('allow-stale')) throw flags ? STALE : MASTER_DOWN;
    if (unwelcome === READ_ONLY) throw ON_REPLICA;
    if (declaresWrites && failing) throw DISK_ERRORS[failing];
    if (declaresWrites && call.name.endsWith('_ro'))
      throw error('Can not execute a script with write flag using *_ro command.');
    if (unwelcome) throw unwelcome;
    if (declaresWrites && this.overMemory) throw NO_ROOM;
    this.readOnly = flags ? !declaresWrites : call.name.endsWith('_ro');

    this.client.db = call.client.db;
    this.client.user = call.client.user;
    this.client.mayBlock = false;
    this.startedAt = machine.cpu.stopwatch;
    this.narrator = new Narrator(machine, script);
    this.busyError = fault('scriptBusy', kind.toUpperCase());
  }

  get elapsedMs(): number {
    return Math.floor((this.call.server.machine.cpu.stopwatch - this.startedAt) / 1e6);
  }

  kill(kind: ScriptKind): void {
    if (this.hasWritten) throw UNKILLABLE;
    if (kind !== this.script.kind) throw this.busyError;
    this.killed = true;
  }

  /** Calls the function at the bottom of the main stack with the values above it, and replies. */
  *execute(keys: readonly Bytes[], args: readonly Bytes[]): Suspension {
    const { lua, narrator } = this;
    const { reply, server } = this.call;
    narrator.start(keys, args);
    lua.onLine = (thread) => narrator.line(thread);
    try {
      if (!(yield* this.supervise(lua.protectedCall(lua.main, lua.main.top - 1)))) return this.fail();
      lua.main.top = 1;
      narrator.returned(lua.main);
      if (lua.main.type(1) === 'table' && lua.main.field(1, 'err') === 'string')
        server.stats.of(this.call.name).failed++;
      lua.main.top = 1;
      new ResultWriter(lua.main, reply, this.client.reply.protocol, server).write();
    } catch (thrown) {
      if (thrown instanceof ReplyError) narrator.failed(thrown.text, lua.failedAt);
      throw thrown;
    }
  }

  /** `redis.call`. A refusal or a failure comes back as an error reply. */
  *command(args: readonly Bytes[]): Pausing<Reply> {
    const { cluster, dispatcher, stats } = this.call.server;
    const command = dispatcher.lookup(args);
    const refusal = command
      ? (this.refusalOf(command, args) ??
        cluster?.router.routeInScript(this.call.client, command, args, this.script.flags))
      : fault('unknownInScript');
    if (refusal) {
      if (command) stats.of(command.spec.name).rejected++;
      dispatcher.refuse(this.client, refusal);
    } else {
      this.hasWritten ||= command!.writes;
      yield* dispatcher.invoke(this.client, command!, args) ?? [];
    }
    this.replies.feed(this.client.reply.take());
    return this.replies.next()?.reply ?? { type: 'nil' };
  }

  private refusalOf(command: Command, args: readonly Bytes[]): ReplyError | null {
    const { spec, growsMemory, mayWrite, needsFreshData, writes } = command;
    const { acl, debug, persistence, propagation, replication } = this.call.server;
    if (!acceptsCount(spec, args.length)) return fault('arityInScript');
    if (spec.flags.includes('noscript') && (!debug.allowDeniedInScripts || spec.group === 'scripting'))
      return fault('deniedInScript');
    if (replication.withholds && needsFreshData)
      return error('Can not execute the command on a stale replica');
    if (acl?.allows(this.call.client, spec, args) === false)
      return acl.refuse(this.call.client, spec, args, 'lua');
    if (this.readOnly && mayWrite) return error('Write commands are not allowed from read-only scripts.');
    if (persistence.failing && writes && !this.hasWritten) return persistence.writeRefusal;
    const unwelcome = writes && !this.hasWritten && !this.call.client.master && replication.writeRefusal;
    if (unwelcome) return unwelcome;
    if (growsMemory && this.overMemory && !this.hasWritten) return OUT_OF_MEMORY;
    if (writes && propagation.wanted && !propagation.hasRoomFor([{ args }])) return unloggedLimitError();
    return refusalForSize(this.call.server, [{ command, args }]);
  }

  /** Passes the script's pauses on, and acts on what was decided during them. */
  private *supervise(work: Pausing<boolean>): Pausing<boolean> {
    const { lua } = this;
    const { config } = this.call.server;
    try {
      for (let step = work.next(); ; step = work.next()) {
        if (step.done) return step.value;
        const threshold = config.values['busy-reply-threshold'];
        const isBusy = step.value === SLICE && threshold > 0 && this.elapsedMs >= threshold;
        yield isBusy ? { ...SLICE, busy: this.busyError } : step.value;
        lua.meter.startSlice();
        if (!this.killed) continue;
        lua.failedAt = lua.active[0]?.thread.place() ?? null;
        throw this.located('ERR Script killed by user with SCRIPT KILL...');
      }
    } finally {
      work.return(false);
    }
  }

  private located(text: string): ReplyError {
    const place = this.lua.failedAt;
    const located = place && fault('scriptFailed', text, { ...place, name: this.script.name });
    return located ?? new ReplyError(text);
  }

  private fail(): void {
    const { name, reply, server } = this.call;
    const { text, counted } = readError(this.lua);
    if (!counted) throw this.located(text);
    this.narrator.failed(text, this.lua.failedAt);
    reply.error(this.located(text).in(server.machine.profile.parts.errors));
    server.stats.of(name).failed++;
  }
}
