import { type Bytes, bytes } from '../engine/data/bytes';
import type { Reply } from '../engine/protocol/reply';
import type { Entry, Landmark, Output, RunLine, Trace, TraceId } from './api';
import { Client } from './client';
import type { Command, Deed } from './console/action';
import { formatDuration } from './console/duration';
import { MESSAGES } from './console/messages';
import { Printout, type ReplyLimit } from './console/printout';
import { type Answer, Connection } from './connection';
import { LIMITS } from './limits';
import type { Pacer } from './pacer';
import { ReplyHash } from './reply-hash';
import { TraceRecord } from './trace-record';
import { type Seen, Watcher } from './watcher';
import type { World } from './world';

const MAX_LANDMARKS = 8;

/** What came of one line. */
export interface Outcome {
  /** What really ran, which is less than was asked if it was cut short. Null if nothing did. */
  line: RunLine | null;
  /** When that was over. */
  end: number;
  output: Output[];
  trace: TraceId | null;
  landmarks: Landmark[];
  /** A command was left half done. This world is of no more use, and must be built again up to `end`. */
  abandoned: boolean;
}

/**
 * Carries out lines in one world, the same way when they are typed and when they are replayed.
 *
 * The clock only ever rests after the last event of an instant. A time therefore names a state exactly, and
 * a line's `at` is all that a replay needs to put it back in its place.
 */
export class Runner {
  readonly clients = new Map<number, Client>();
  readonly traces = new TraceRecord();
  readonly watcher: Watcher;
  breakpoints: readonly Landmark['kind'][] = [];
  /** The work that reached a breakpoint, or that the watcher wanted. It halts all but the command in hand. */
  halt: { id: TraceId; landmark: Landmark | null } | null = null;
  /** What came of the last command, for a lesson's queries. */
  latest: { reply: Reply; trace: TraceId | null } | null = null;

  private background: Entry[] = [];
  private work: Pick<Outcome, 'trace' | 'landmarks'> = { trace: null, landmarks: [] };

  constructor(
    readonly world: World,
    private readonly pacer: Pacer,
    private readonly replyLimit: ReplyLimit,
  ) {
    this.watcher = new Watcher(world.server, (seen) => this.note(seen));
    world.clock.runUntil(0);
  }

  get now(): number {
    return this.world.clock.now;
  }

  get interrupted(): boolean {
    return this.halt !== null || this.pacer.stopped;
  }

  /** Looks at a client without making it part of the world. */
  client(id: number): Client {
    return this.clients.get(id) ?? new Client(this.world.port);
  }

  /** The cron's landmarks since the last call. */
  takeBackground(): Entry[] {
    return this.background.splice(0);
  }

  recorded(id: TraceId | null): { id: TraceId; trace: Trace } | null {
    const trace = id === null ? null : this.traces.get(id);
    return id !== null && trace ? { id, trace } : null;
  }

  /** Lets time pass until `time`, or until interrupted. */
  async idle(time: number): Promise<void> {
    const { clock } = this.world;
    const start = clock.now;
    while (!this.interrupted && clock.runNext(time)) {
      if (this.pacer.due) {
        await this.pacer.pause({ task: 'wait', fraction: (clock.now - start) / (time - start || 1) });
      }
    }
    clock.runUntil(this.interrupted ? clock.now : time);
  }

  /** `drawn`: whether to record the frames of the line's last command. */
  async perform(id: number, text: string, deed: Deed, drawn: boolean): Promise<Outcome> {
    const line: RunLine = { at: this.now, client: id, text };
    const client = this.client(id);
    this.clients.set(id, client);
    this.work = { trace: null, landmarks: [] };
    if (deed.kind === 'command') return this.repeat(client, line, deed, drawn);

    const output: Output[] = [];
    if (deed.kind === 'quit') {
      client.quit();
      output.push({ kind: 'hint', text: MESSAGES.quit });
    } else {
      await this.idle(line.at + deed.micros);
      if (this.now - line.at < deed.micros) line.text = `:wait ${formatDuration(this.now - line.at)}`;
    }
    return { line, end: this.now, output, ...this.work, abandoned: false };
  }

  private async repeat(own: Client, line: RunLine, command: Command, drawn: boolean): Promise<Outcome> {
    const { args, times, db } = command;
    const client = db === undefined ? own : Object.assign(new Client(this.world.port), { db });
    const printout = new Printout(command, this.replyLimit);
    const hash = new ReplyHash(args[0]!);
    let done = 0;
    let end = line.at;
    let work = { ...this.work, landmarks: [] as Landmark[] };
    let abandoned = false;

    do {
      this.watcher.detail.command = drawn && done === times - 1;
      const answer = await this.ask(client, args, line.at + LIMITS.wait);
      if (answer === 'abandoned') {
        abandoned = true;
        break;
      }
      printout.add(answer === 'closed' ? null : answer.reply);
      if (answer !== 'closed') hash.add(answer.raw);
      this.latest = answer === 'closed' ? null : { reply: answer.reply, trace: this.work.trace };
      done++;
      end = this.now;
      work = { trace: this.work.trace, landmarks: [...this.work.landmarks] };
      if (done < times && this.pacer.due) await this.pacer.pause({ task: 'command', fraction: done / times });
    } while (done < times && !this.interrupted);

    if (client !== own) client.quit();
    const output = printout.finish(end - line.at);
    if (abandoned) {
      output.push({ kind: 'refused', text: this.pacer.stopped ? MESSAGES.undone : MESSAGES.noReply });
    }
    if (done < times) line.text = command.withTimes(done);
    if (hash.value !== undefined) line.reply = hash.value;
    return { line: done > 0 ? line : null, end, output, ...work, abandoned };
  }

  /** As `redis-cli` does, connects when it has to and then selects its database again. */
  private async ask(
    client: Client,
    args: readonly Bytes[],
    deadline: number,
  ): ReturnType<Runner['exchange']> {
    if (!client.connection || client.connection.closed) {
      client.connection = new Connection(this.world.network, this.world.port);
      if (client.db !== 0) {
        const select = [bytes('SELECT'), bytes(String(client.db))];
        const answer = await this.exchange(client.connection, select, deadline);
        if (typeof answer === 'string' || answer.reply.type === 'error') {
          client.connection.close();
          return answer;
        }
      }
    }
    const answer = await this.exchange(client.connection, args, deadline);
    if (typeof answer !== 'string') client.observe(args, answer.reply);
    return answer;
  }

  private async exchange(
    connection: Connection,
    args: readonly Bytes[],
    deadline: number,
  ): Promise<Answer | 'closed' | 'abandoned'> {
    const { clock, server } = this.world;
    const sent = clock.now;
    connection.send(args);
    let answer: Answer | null = null;
    while (!answer && !connection.closed) {
      if (!clock.runNext(deadline)) return 'abandoned';
      answer = connection.receive();
      // A command that is about to answer is let finish, since undoing it would cost a whole replay.
      const lasting = server.progress !== null || clock.now - sent > 1_000_000;
      if (!answer && lasting && this.pacer.due) {
        await this.pacer.pause({ task: 'command', fraction: server.progress });
        if (this.pacer.stopped) return 'abandoned';
      }
    }
    clock.runUntil(clock.now);
    return answer ?? 'closed';
  }

  private note({ id, cause, landmarks, trace }: Seen): void {
    const wanted = id === this.watcher.wanted;
    if (cause === 'command') {
      this.work.trace = id;
      this.work.landmarks.push(...landmarks.slice(0, MAX_LANDMARKS - this.work.landmarks.length));
    } else if (landmarks.length > 0) {
      const { now } = this;
      this.background.push({
        client: null,
        prompt: '',
        input: '',
        output: [],
        line: null,
        trace: id,
        landmarks,
        at: now,
      });
    } else if (!wanted) return;

    if (trace) this.traces.add(id, trace);
    const landmark = landmarks.find(({ kind }) => this.breakpoints.includes(kind)) ?? null;
    if (landmark || wanted) this.halt ??= { id, landmark };
  }
}
