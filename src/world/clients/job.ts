/**
 * What a simulated client does for one line. Its script is a generator that stops wherever it needs a reply,
 * and is resumed by the event that brings one. So any number of clients run side by side on the one clock.
 */
import { bytes, foldCase } from '../../engine/data/bytes';
import type { Reply } from '../../engine/protocol/reply';
import type { Localized } from '../api';
import type { Client } from './client';
import type { Redirect } from '../cluster/redirect';
import type { Command, Pipeline, Scan, Survey, Talk } from '../console/action';
import { MESSAGES } from '../console/messages';
import { OPERATOR } from '../console/operator-messages';
import type { Printout } from '../console/printout';
import { part } from '../machines/parts';
import type { Answer, Connection, Request } from './connection';
import { changesSubscriptions, trackingNotice } from './subscriptions';

/** Each `yield` is a reply, or null if the connection has closed. */
type Script<Result = void> = Generator<void, Result, Answer | null>;

const SUBSCRIBES = new Set(['subscribe', 'psubscribe', 'ssubscribe']);
const subscribes = ([name]: Request): boolean => SUBSCRIBES.has(foldCase(name!));
const monitors = ([name]: Request): boolean => foldCase(name!) === 'monitor';
/** Stands for the command of a message, which answers none. */
const UNASKED: Request = [bytes('')];
const ASKING: Request = [bytes('ASKING')];

export interface Surroundings {
  now(): number;
  /** Null if no server listens. */
  dial(client: Client): Connection | null;
  /** Hears each answer to a command, of which `hops` came before. Says where to send it next, if anywhere. */
  route(job: Job, args: Request, reply: Reply, hops: number): Redirect | null;
  /** If the server has dropped its connection at a limit. */
  whyClosed(job: Job): Localized | null;
  onEnd(job: Job): void;
}

export class Job {
  done = false;
  /** It prints whatever comes, for as long as it stays subscribed or monitors. */
  listening = false;
  /** The repeats that are complete. */
  rounds = 0;
  readonly startedAt: number;
  sentAt = 0;
  heardAt: number;
  /** Whether to leave out the remaining repeats. */
  cut: () => boolean = () => false;
  onAnswer: (answer: Answer | null) => void = () => {};
  private monitoring = false;
  private readonly script: Script;

  constructor(
    readonly client: Client,
    readonly talk: Talk,
    /** Null if nobody reads the replies. */
    readonly printout: Printout | null,
    private readonly around: Surroundings,
  ) {
    this.startedAt = this.heardAt = around.now();
    if (talk.kind === 'command') this.script = this.repeat(talk);
    else if (talk.kind === 'survey') this.script = this.survey(talk);
    else this.script = talk.kind === 'pipeline' ? this.pipeline(talk) : this.scan(talk);
  }

  start(): void {
    this.proceed(null);
  }

  /** A subscriber's connection still takes commands, whose job then listens in this one's place. */
  givesWayTo(next: Talk): boolean {
    const sameConnection = this.talk.db === undefined && next.db === undefined;
    return this.listening && !this.monitoring && sameConnection && next.kind === 'command';
  }

  private *repeat({ args, times }: Command): Script {
    do {
      if (yield* this.connect(args)) {
        if (subscribes(args) && !this.client.subscriptions.any)
          this.printout?.say('Reading messages... (press Ctrl-C to quit)');
        this.send([args]);
        yield* this.awaitReply(args, true);
      }
    } while (++this.rounds < times && !this.cut() && !this.client.stranded && !this.monitoring);
    yield* this.listen(args);
  }

  private *pipeline({ commands }: Pipeline): Script {
    const requests = commands.flatMap(({ args, times }) => Array<Request>(times).fill(args));
    if (!(yield* this.connect(requests[0]!))) return;
    this.send(requests);
    for (const args of requests) if (!(yield* this.awaitReply(args))) return;
    yield* this.listen(requests.at(-1)!);
  }

  /** As `redis-cli --scan` does. */
  private *scan({ options }: Scan): Script {
    let args = [bytes('SCAN'), bytes('0'), ...options];
    let keys = 0;
    if (!(yield* this.connect(args))) return;
    for (let calls = 1; ; calls++) {
      this.send([args]);
      const answer = yield;
      const [cursor, page] = answer?.reply.type === 'array' ? answer.reply.items : [];
      if (cursor?.type !== 'bulk' || page?.type !== 'array') return void this.hear(args, answer);
      this.onAnswer(answer);
      for (const key of page.items) this.printout?.add(args, key);
      keys += page.items.length;
      if (cursor.text === '0') return this.printout?.remark(MESSAGES.scanned(keys, calls));
      args = args.with(1, cursor.text);
    }
  }

  private *survey({ of }: Survey): Script {
    if (!(yield* this.connect([bytes('DBSIZE')]))) return;
    const asking = part('survey').survey(of, (line) => this.printout?.say(line));
    let step = asking.next();
    while (!step.done) {
      const replies: Reply[] = [];
      if (step.value.length > 0) this.send(step.value);
      for (const args of step.value) {
        const answer = yield;
        if (!answer) return void this.hear(args, answer);
        this.onAnswer(answer);
        replies.push(answer.reply);
      }
      step = asking.next(replies);
    }
    if (step.value !== null) this.printout?.say(step.value, 'error');
  }

  /** Prints the messages that come before it, too. False if the connection closed instead. */
  private *awaitReply(args: Request, alone = false): Script<boolean> {
    let due = changesSubscriptions(args) ? Math.max(1, args.length - 1) : 1;
    for (let hops = 0; due > 0;) {
      const answer = yield;
      const message = answer !== null && this.client.subscriptions.isMessage(answer.reply);
      const redirect = alone && answer && !message && this.around.route(this, args, answer.reply, hops++);
      if (redirect) {
        if (!(yield* this.follow(redirect, args))) return false;
        continue;
      }
      if (this.hear(message ? UNASKED : args, answer) && monitors(args)) this.monitoring = true;
      if (!answer) return false;
      // An error or QUEUED stands for all of a command's confirmations.
      if (!message) due = 'items' in answer.reply ? due - 1 : 0;
    }
    return true;
  }

  /** As `redis-cli -c` does, moves to the other node and stays there. False if that cannot be reached. */
  private *follow({ kind, port, notice }: Redirect, args: Request): Script<boolean> {
    this.printout?.say(notice);
    this.client.moveTo(port, 0);
    if (!(yield* this.connect(args))) return false;
    if (kind === 'ASK') {
      this.send([ASKING]);
      if (!(yield)) return this.hear(args, null);
    }
    this.send([args]);
    return true;
  }

  /** `last` may have more confirmations to come, as an `UNSUBSCRIBE` from every channel has. */
  private *listen(last: Request): Script {
    const { client } = this;
    if (client.connection?.closed !== false) return;
    const args = changesSubscriptions(last) ? last : UNASKED;
    this.listening = true;
    while ((this.monitoring || client.subscriptions.any) && this.hear(args, yield));
    this.listening = false;
  }

  /** As `redis-cli` does, connects when it has to and then selects its database again. */
  private *connect(purpose: Request): Script<boolean> {
    const { client } = this;
    if (client.connection && !client.connection.closed) return true;
    const connection = this.around.dial(client);
    client.connect(connection);
    if (!connection) {
      this.printout?.say(
        `Could not connect to Redis at 127.0.0.1:${client.port}: Connection refused`,
        'error',
      );
      this.printout?.remark(OPERATOR.notRunning);
      return false;
    }
    if (client.db === 0) return true;
    this.send([[bytes('SELECT'), bytes(String(client.db))]]);
    const answer = yield;
    if (answer && answer.reply.type !== 'error') return true;
    connection.close();
    return this.hear(purpose, answer);
  }

  private send(requests: readonly Request[]): void {
    const connection = this.client.connection!;
    this.sentAt = this.around.now();
    connection.onNews = () => this.resume(connection);
    connection.stall(false);
    connection.send(requests);
  }

  /** Returns whether it is a reply other than an error. */
  private hear(args: Request, answer: Answer | null): boolean {
    this.onAnswer(answer);
    // For this one command, silence is success.
    if (!answer && foldCase(args[0]!) === 'shutdown') this.client.stranded = true;
    else this.printout?.add(args, answer?.reply ?? null);
    const why = answer ? null : this.around.whyClosed(this);
    if (why) this.printout?.remark(why);
    if (answer) this.client.observe(args, answer.reply);
    return answer !== null && answer.reply.type !== 'error';
  }

  private resume(connection: Connection): void {
    while (!this.done && connection === this.client.connection) {
      const answer = connection.receive();
      if (!answer && !connection.closed) return;
      this.heardAt = this.around.now();
      const notice = answer && trackingNotice(answer.reply);
      if (notice) this.printout?.say(notice);
      else this.proceed(answer);
    }
  }

  private proceed(answer: Answer | null): void {
    this.done = this.script.next(answer).done === true;
    if (this.done) this.around.onEnd(this);
  }
}
