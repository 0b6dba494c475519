/** All that is connected to the nodes: the console's clients, the crowd, the loads of `:traffic`, and what each is in the middle of. */
import type { Reply } from '../../engine/protocol/reply';
import { wakingBytes } from '../../engine/server/client-memory';
import type { Entry, Localized, Waiting, Workload } from '../api';
import { LOOPBACK_DELAY } from '../common/loopback';
import { Client } from './client';
import { type Redirect, redirectIn } from '../cluster/redirect';
import type { Talk } from '../console/action';
import { MESSAGES } from '../console/messages';
import { Printout, type ReplyLimit } from '../console/printout';
import { Connection, type Link, type Request } from './connection';
import { Job, type Surroundings } from './job';
import { LIMITS } from '../common/limits';
import type { Node } from '../machines/node';
import { LOAD_CLIENT, ConnectionNumbers } from './connection-numbers';
import { Load } from '../workload/load';
import { Meter } from '../workload/meter';
import { DirectOutlet, type Outlet } from '../workload/outlet';
import type { World } from '../machines/world';

const FIRST_OF_CROWD = 101;
export const OPERATOR_CLIENT = 9000;
const MAX_REDIRECTS = 16;
/** Microseconds for which the next line waits behind a `WAIT` that has no time-out. */
const PATIENCE = 15_000_000;

/** What has outlived its line, and may have something to print. */
interface Late {
  client: number;
  take(): Pick<Entry, 'output' | 'at'>;
  over(): boolean;
}

export class Traffic implements Surroundings {
  readonly link: Link = { delay: LOOPBACK_DELAY };
  /** By console tab. */
  readonly clients = new Map<number, Client>();
  /** The unfinished ones, by their client's number. */
  readonly jobs = new Map<number, Job>();
  /** By prefix. */
  readonly loads = new Map<string, Load>();
  /** Whether consoles follow a cluster's redirects. */
  redirects = true;
  appRuns: () => boolean = () => false;
  onJobEnd: () => void = () => {};
  onRedirect: (job: Job, node: Node) => void = () => {};

  private readonly crowd: Client[] = [];
  private readonly books = new WeakMap<Node, { numbers: ConnectionNumbers; meter: Meter }>();
  private readonly late = new Set<Late>();
  private loadsStarted = 0;

  constructor(
    private readonly world: World,
    private readonly replyLimit: ReplyLimit,
  ) {}

  now(): number {
    return this.world.clock.now;
  }

  /** Gives the number by which the user knows a node's connection. */
  numbering(node: Node): (id: number) => number {
    return this.booksOf(node).numbers.numberOf;
  }

  meter(node: Node): Meter {
    return this.booksOf(node).meter;
  }

  /** For how long the node's script has run, if it is running one. */
  scriptMicros(node: Node): number | null {
    const since = node.host.server?.scriptSince ?? null;
    return since === null ? null : this.now() - since;
  }

  /** The most that a command from one of the consoles would add to a node's memory before it ran. */
  wakingBytes({ port, server }: Node): number {
    const ids = [...this.clients.values()].flatMap((each) =>
      each.port === port ? (each.connection?.id ?? 0) : [],
    );
    return Math.max(
      ...(ids.length > 0 ? ids : [0]).map((id) => wakingBytes(server.machine, server.clients.all.get(id))),
    );
  }

  whyClosed(job: Job): Localized | null {
    const { dropped } = this.nodeOf(job).server.clients.limits;
    return dropped && dropped.id === job.client.connection?.id ? MESSAGES.dropped(dropped) : null;
  }

  /** Looks at a client without making it part of the world. */
  client(number: number): Client {
    return this.clients.get(number) ?? new Client(number, this.world.port);
  }

  dial({ number, port }: Pick<Client, 'number' | 'port'>): Connection | null {
    const { clock, network, nodes } = this.world;
    const node = nodes.get(port);
    if (!node?.running) return null;
    return this.booksOf(node).numbers.enrol(
      number,
      () => new Connection(clock, network.connect(port, LOOPBACK_DELAY)!, this.link),
    );
  }

  route(job: Job, args: Request, reply: Reply, hops: number): Redirect | null {
    const { client, talk } = job;
    const { desk, nodes } = this.world;
    if (!desk) return null;
    if (job.printout) desk.noteHop(client.number, args, client.port, reply, hops === 0);
    const redirect = (talk.follows ?? this.redirects) && hops < MAX_REDIRECTS ? redirectIn(reply) : null;
    const node = redirect && nodes.get(redirect.port);
    if (node) this.onRedirect(job, node);
    return redirect;
  }

  /** The job is for the caller to start. */
  assign(own: Client, talk: Talk): Job {
    const { db, port = own.port, filter } = talk;
    const client = db === undefined ? own : Object.assign(new Client(own.number, port), { db });
    const printout =
      own.number < FIRST_OF_CROWD
        ? new Printout(
            this.replyLimit,
            filter,
            () => this.world.nodeOr(own.port).server.dispatcher.names.specs,
          )
        : null;
    const job = new Job(client, talk, printout, this);
    this.jobs.set(own.number, job);
    return job;
  }

  onEnd({ client, talk }: Job): void {
    this.jobs.delete(client.number);
    if (talk.db !== undefined) client.quit();
    this.onJobEnd();
  }

  hangUp(client: Client): void {
    this.jobs.get(client.number)?.client.quit();
    this.jobs.delete(client.number);
    client.quit();
  }

  get crowdSize(): number {
    return this.crowd.length;
  }

  /** New members connect to `port`. */
  resizeCrowd(size: number, port: number): void {
    for (const member of this.crowd.splice(size)) this.hangUp(member);
    while (this.crowd.length < size) {
      const member = new Client(FIRST_OF_CROWD + this.crowd.length, port);
      member.connect(this.dial(member));
      this.crowd.push(member);
    }
  }

  /** Sets idle members to work, and adds more if there are too few. False if that would be too many. */
  employCrowd(size: number, talk: Talk, port: number): boolean {
    const idle = (): Client[] =>
      this.crowd.filter((member) => member.port === port && !this.jobs.has(member.number));
    const total = this.crowd.length + Math.max(0, size - idle().length);
    if (total > LIMITS.crowd) return false;
    this.resizeCrowd(total, port);
    for (const member of idle().slice(0, size)) this.assign(member, talk).start();
    return true;
  }

  /** In place of any with its prefix. Null if there would be too many. Without an outlet, it connects straight to `port`. */
  startLoad(workload: Workload, port: number, open?: () => Outlet): Load | null {
    this.endLoads(workload.prefix);
    if (this.loads.size === LIMITS.traffic.loads) return null;
    const number = LOAD_CLIENT + this.loadsStarted++;
    const { world } = this;
    const outlet = open?.() ?? new DirectOutlet(port, world.clock, () => this.dial({ number, port }));
    const load = new Load(workload, world, outlet, (from) => this.meter(world.nodeOr(from)));
    this.loads.set(workload.prefix, load);
    return load;
  }

  /** Null ends all. Returns those that it ended. */
  endLoads(prefix: string | null): Load[] {
    const ending = [...this.loads].filter(([own]) => prefix === null || own === prefix);
    for (const [own, load] of ending) {
      load.end();
      this.loads.delete(own);
    }
    return ending.map(([, load]) => load);
  }

  /** From now on the job's replies make entries of their own. */
  leave(job: Job): void {
    const { client, printout } = job;
    this.late.add({
      client: client.number,
      take: () => ({ output: printout!.take(job.done ? job.heardAt - job.startedAt : 0), at: job.heardAt }),
      over: () => this.jobs.get(client.number) !== job,
    });
  }

  /** The same for a program that prints in a console tab. */
  printLater(client: number, printout: Printout, over: () => boolean): void {
    this.late.add({ client, take: () => ({ output: printout.take(0), at: this.now() }), over });
  }

  takeLateReplies(): Entry[] {
    const entries: Entry[] = [];
    for (const source of this.late) {
      const { client } = source;
      const { output, at } = source.take();
      if (output.length > 0)
        entries.push({ client, prompt: '', input: '', output, line: null, trace: null, landmarks: [], at });
      if (source.over()) this.late.delete(source);
    }
    return entries;
  }

  nodeOf({ client }: Job): Node {
    return this.world.nodeOr(client.port);
  }

  waiting(job: Job): Waiting {
    if (job.listening) return 'listening';
    const node = this.nodeOf(job);
    const { blocking, clients, loop } = node.server;
    const peer = clients.all.get(job.client.connection?.id ?? 0);
    if (!peer || node.paused) return 'reply';
    if (blocking.has(peer) || peer.postponed) return 'blocked';
    return loop.suspended === peer && this.scriptMicros(node) !== null ? 'script' : 'reply';
  }

  /** Whether nothing but another client can end its wait. */
  waitsForever(job: Job): boolean {
    const { server, paused } = this.nodeOf(job);
    const peer = server.clients.all.get(job.client.connection?.id ?? 0);
    const wait = peer && server.blocking.clients.get(peer)?.wait;
    // A wait that names no key is for replicas, which may well answer.
    const hopeful = wait?.keys.length === 0 && this.now() < job.sentAt + PATIENCE;
    return job.listening || paused || (wait?.deadline === null && !hopeful);
  }

  /** Whether any request or reply is under way. */
  get flowing(): boolean {
    for (const job of this.jobs.values())
      if (this.waiting(job) === 'reply' && !this.nodeOf(job).paused) return true;
    return false;
  }

  /** Whether some application keeps a server at work. */
  get loaded(): boolean {
    return this.loads.size > 0 || this.world.lab?.running === true || this.appRuns();
  }

  private booksOf(node: Node): { numbers: ConnectionNumbers; meter: Meter } {
    let books = this.books.get(node);
    if (!books)
      this.books.set(node, (books = { numbers: new ConnectionNumbers(node), meter: new Meter(node) }));
    return books;
  }
}
