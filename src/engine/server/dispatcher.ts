import { asDeclared } from '../commands/scripting';
import { keysOf } from '../commands/specs';
import type { Command } from '../commands/table';
import { type Bytes, foldCase } from '../data/bytes';
import { COST } from '../machine/cpu';
import type { Work } from '../machine/tracer';
import { OUT_OF_MEMORY } from '../memory/eviction';
import { ReplyError } from '../protocol/error';
import { faultOf, hasTrait, missingHandler, refusalOf } from './admission';
import type { Call, Suspension } from './call';
import type { Client } from './client';
import type { CommandNames } from './command-names';
import { refusalForSize } from './room';
import { withoutSecrets } from './secrets';
import type { Server } from './server';

/** These act on a transaction instead of joining it. */
const NEVER_QUEUED = new Set(['exec', 'discard', 'multi', 'watch', 'quit', 'reset']);
/** A web page can make a browser send HTTP to a local port. Its body must not be run as commands. */
const HTTP_WORDS = new Set(['post', 'host:']);

function workOf(client: Client, { spec }: Command, args: readonly Bytes[]): Work {
  return { cause: 'command', db: client.db, args, keys: keysOf(spec, args), client: client.id };
}

/** `processCommand` and `call`: finds a request's command, decides whether it may run, and runs it. */
export class Dispatcher {
  /** While other clients are served in the middle of a long script, this is what most of them are told. */
  busy: ReplyError | null = null;
  /** Whether the command that is running, or that ran last, came from this server's master. */
  fromMaster = false;

  constructor(
    private readonly server: Server,
    readonly names: CommandNames,
  ) {}

  /** Returns the rest of the command if it suspends. */
  run(client: Client, args: readonly Bytes[]): Suspension | undefined {
    const { server } = this;
    const { eviction, machine, pause } = server;
    if (!this.busy) {
      server.now = machine.date;
      this.fromMaster = client.master !== null;
    }
    const named = this.names.lookup(args);
    const command = named && asDeclared(server, named, args);
    client.lastCommand = command?.spec.name ?? null;
    if (!command && HTTP_WORDS.has(foldCase(args[0]!))) {
      server.clients.drop(client);
      return undefined;
    }
    const fault = command ? faultOf(server, client, command, args) : this.names.unknown(args);
    if (!command || fault) return this.reject(client, command, args, fault!);
    if (server.acl?.allows(client, command.spec, args) === false) {
      machine.trace?.begin(workOf(client, command, args));
      const denial = server.acl.refuse(client, command.spec, args, 'request');
      machine.trace?.end();
      return this.reject(client, command, args, denial);
    }
    const redirect = server.cluster && !client.master && server.cluster.router.route(client, command, args);
    if (redirect) return this.reject(client, command, args, redirect, true);
    server.clients.limits.evict();
    if (client.closing) return undefined;
    server.tracking?.admit(client);
    // Eviction is traced as the first part of the command that it delays.
    const evicts = eviction.dueBefore(args);
    if (evicts) {
      machine.trace?.begin(workOf(client, command, args));
      eviction.run(args);
      server.now = machine.date;
      machine.cpu.forgetReading();
    }
    const refusal = refusalOf(server, client, command, args);
    if (refusal) {
      if (refusal === OUT_OF_MEMORY) eviction.reportRefusal(args);
      if (evicts) machine.trace?.end();
      return this.reject(client, command, args, refusal);
    }
    if (
      pause.holds &&
      !client.monitoring &&
      !client.replica &&
      (pause.holds === 'all' || hasTrait(client, command, 'mayWrite'))
    ) {
      pause.postpone(client, args);
      return undefined;
    }

    if (!evicts) machine.trace?.begin(workOf(client, command, args));
    server.tracking?.trim();
    const { transaction } = client;
    if (transaction && !NEVER_QUEUED.has(command.spec.name)) {
      machine.cpu.charge(COST.command);
      const kept = !transaction.refused && !client.watchBroken;
      if (kept) transaction.queue.push({ command, args });
      machine.trace?.step(transaction, 'multi.queue', {
        client: client.id,
        command: command.spec.name,
        length: transaction.queue.length,
        kept,
      });
      client.reply.status('QUEUED');
    } else {
      if (!this.busy) server.propagation.begin(command.spec.name);
      const rest = this.call(client, command, args);
      if (rest) return this.concludeAfter(client, rest);
    }
    return this.conclude(client);
  }

  /** The command that these arguments name, if there is one. A script makes its own checks before `invoke`. */
  lookup(args: readonly Bytes[]): Command | undefined {
    return this.names.lookup(args);
  }

  /** Runs a command as part of another: a transaction or a script. */
  invoke(client: Client, command: Command, args: readonly Bytes[]): Suspension | undefined {
    this.server.machine.trace?.enter?.(workOf(client, command, args));
    this.server.machine.cpu.forgetReading();
    return this.call(client, command, args);
  }

  /** Takes back what the command had written, and answers with the error. Any other exception is a bug. */
  refuse(client: Client, error: unknown, mark = client.reply.size): undefined {
    if (!(error instanceof ReplyError)) throw error;
    client.reply.truncate(mark);
    const text = error.in(this.server.machine.profile.parts.errors);
    client.reply.error(text);
    this.server.stats.countError(text);
    if (client.master || client.replica) this.server.replication.complain(client, error);
  }

  /** `rejectCommand`. It dooms the transaction that the command was meant for. */
  private reject(
    client: Client,
    command: Command | undefined,
    args: readonly Bytes[],
    why: ReplyError,
    isRedirect = false,
  ): undefined {
    const { machine, monitors, stats, watches } = this.server;
    machine.cpu.charge(COST.command);
    if (command) stats.of(command.spec.name).rejected++;
    if (client.transaction) client.transaction.refused = true;
    if (command?.spec.name !== 'exec') return this.refuse(client, why);
    client.transaction = null;
    watches.forget(client);
    if (isRedirect) return this.refuse(client, why);
    const reason = why.in(machine.profile.parts.errors).replace(/^ERR /, '');
    this.refuse(client, new ReplyError(`EXECABORT Transaction discarded because of: ${reason}`));
    monitors.feed(client, args);
  }

  private call(client: Client, command: Command, args: readonly Bytes[]): Suspension | undefined {
    const { server } = this;
    const { cpu } = server.machine;
    const { reply } = client;
    const start = cpu.lastReading;
    const mark = reply.size;
    const { dirty } = server.events;
    const call: Call = {
      args,
      name: command.spec.name,
      reply,
      db: server.databases[client.db]!,
      client,
      server,
      effect: undefined,
    };
    cpu.charge(COST.command);
    if (!client.inScript) server.noTouch = client.noTouch && call.name !== 'touch';
    server.tracking?.enter(call);
    try {
      if (!command.handler) throw missingHandler(command);
      // An earlier command of the transaction may have taken the room that there was.
      const tooLarge = client.transaction && refusalForSize(server, [{ command, args }]);
      if (tooLarge) throw tooLarge;
      const rest = command.handler(call);
      if (rest) return this.continue(rest, command, call, start, mark, dirty);
    } catch (error) {
      this.fail(call, error, mark);
    }
    return this.account(command, call, cpu.stopwatch - start, dirty, mark);
  }

  private *continue(
    rest: Suspension,
    command: Command,
    call: Call,
    start: number,
    mark: number,
    dirty: number,
  ): Suspension {
    try {
      yield* rest;
    } catch (error) {
      this.fail(call, error, mark);
    }
    this.account(command, call, this.server.machine.cpu.stopwatch - start, dirty, mark);
  }

  /** For a command that has been counted as called, even if it has waited since. */
  fail({ client, name }: Call, error: unknown, mark?: number): void {
    this.refuse(client, error, mark);
    this.server.stats.of(name).failed++;
  }

  /** `dirty` is the count of changes before the command. */
  private account(command: Command, call: Call, nanos: number, dirty: number, mark: number): undefined {
    const { blocking, config, events, latency, monitors, propagation, slowLog, stats } = this.server;
    const changed = events.dirty !== dirty;
    if (changed) call.client.lastWrite = propagation.ledger.count + 1;
    if (command.propagates) propagation.ran(call, changed);
    const own = stats.of(call.name);
    own.calls++;
    own.nanos += nanos;
    stats.count.commands++;
    latency.note(command.latencyEvent, nanos);
    if (!blocking.has(call.client)) {
      if (command.slowLogged) slowLog.consider(call, nanos, call.reply.size - mark);
      if (config.values['latency-tracking']) own.durations.add(nanos);
    }
    this.server.tracking?.ran(command, call);
    if (monitors.clients.size > 0 && command.monitored)
      monitors.feed(call.client, withoutSecrets(call.name, call.args));
  }

  private *concludeAfter(client: Client, rest: Suspension): Suspension {
    yield* rest;
    this.conclude(client);
  }

  /** The clients that a command wakes are served as its last part. */
  private conclude(client: Client): undefined {
    if (!this.busy) {
      this.server.propagation.end();
      this.server.tracking?.settle();
      client.writeOffset = this.server.replication.offset;
      this.server.blocking.serveReady();
    }
    this.server.machine.trace?.end();
  }
}
