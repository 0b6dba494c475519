/** All that is connected to the server: the console's clients, the crowd, the loads of `:traffic`, and what each is in the middle of. */
import type { Entry, Waiting, Workload } from './api';
import { Client } from './client';
import type { Talk } from './console/action';
import { Printout, type ReplyLimit } from './console/printout';
import { Connection, type Link, LOOPBACK_DELAY } from './connection';
import { Job, type Surroundings } from './job';
import { LIMITS } from './limits';
import { Load } from './workload/load';
import { Meter } from './workload/meter';
import type { World } from './world';

const FIRST_OF_CROWD = 101;
export const OPERATOR_CLIENT = 9000;
const LOAD_CLIENT = 9001;

export class Traffic implements Surroundings {
  readonly link: Link = { delay: LOOPBACK_DELAY };
  /** By console tab. */
  readonly clients = new Map<number, Client>();
  /** The unfinished ones, by their client's number. */
  readonly jobs = new Map<number, Job>();
  /** By prefix. */
  readonly loads = new Map<string, Load>();
  readonly meter: Meter;
  onJobEnd: () => void = () => {};

  private readonly crowd: Client[] = [];
  /** Of every connection that this process has accepted, in the order of their IDs. */
  private readonly numbers: number[] = [];
  /** The console's jobs that have outlived their line, and may have something to print. */
  private readonly late = new Set<Job>();
  private loadsStarted = 0;

  constructor(
    private readonly world: World,
    private readonly replyLimit: ReplyLimit,
    readonly scriptMicros: () => number | null,
  ) {
    this.meter = new Meter(world);
    world.onStart.push(() => this.numbers.splice(0));
  }

  now(): number {
    return this.world.clock.now;
  }

  /** The number by which the user knows the connection with this ID. */
  readonly numberOf = (id: number): number => this.numbers[id - 1] ?? id;

  /** Looks at a client without making it part of the world. */
  client(number: number): Client {
    return this.clients.get(number) ?? new Client(number, this.world.port);
  }

  dial(client: Pick<Client, 'number'>): Connection | null {
    const { clock, network, port, server } = this.world;
    const socket = network.connect(port, LOOPBACK_DELAY);
    if (!socket) return null;
    const accepted = server.clients.all.has(this.numbers.length + 1);
    return new Connection(clock, socket, this.link, accepted ? this.numbers.push(client.number) : null);
  }

  /** The job is for the caller to start. */
  assign(own: Client, talk: Talk): Job {
    const { db, filter } = talk;
    const client = db === undefined ? own : Object.assign(new Client(own.number, this.world.port), { db });
    const printout = own.number < FIRST_OF_CROWD ? new Printout(this.replyLimit, filter) : null;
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

  resizeCrowd(size: number): void {
    for (const member of this.crowd.splice(size)) this.hangUp(member);
    while (this.crowd.length < size) {
      const member = new Client(FIRST_OF_CROWD + this.crowd.length, this.world.port);
      member.connect(this.dial(member));
      this.crowd.push(member);
    }
  }

  /** Sets idle members to work, and adds more if there are too few. False if that would be too many. */
  employCrowd(size: number, talk: Talk): boolean {
    const idle = (): Client[] => this.crowd.filter(({ number }) => !this.jobs.has(number));
    const total = this.crowd.length + Math.max(0, size - idle().length);
    if (total > LIMITS.crowd) return false;
    this.resizeCrowd(total);
    for (const member of idle().slice(0, size)) this.assign(member, talk).start();
    return true;
  }

  /** In place of any with its prefix. Null if there would be too many. */
  startLoad(workload: Workload): Load | null {
    this.endLoads(workload.prefix);
    if (this.loads.size === LIMITS.traffic.loads) return null;
    const number = LOAD_CLIENT + this.loadsStarted++;
    const load = new Load(workload, this.world, this.meter, () => this.dial({ number }));
    this.loads.set(workload.prefix, load);
    return load;
  }

  /** Null ends all. Returns whether there was any. */
  endLoads(prefix: string | null): boolean {
    const ending = [...this.loads].filter(([own]) => prefix === null || own === prefix);
    for (const [own, load] of ending) {
      load.end();
      this.loads.delete(own);
    }
    return ending.length > 0;
  }

  /** From now on the job's replies make entries of their own. */
  leave(job: Job): void {
    this.late.add(job);
  }

  takeLateReplies(): Entry[] {
    const entries: Entry[] = [];
    for (const job of this.late) {
      const { number: client } = job.client;
      const output = job.printout!.take(job.done ? job.heardAt - job.startedAt : 0);
      if (output.length > 0) {
        entries.push({
          client,
          prompt: '',
          input: '',
          output,
          line: null,
          trace: null,
          landmarks: [],
          at: job.heardAt,
        });
      }
      if (this.jobs.get(client) !== job) this.late.delete(job);
    }
    return entries;
  }

  waiting(job: Job): Waiting {
    if (job.listening) return 'listening';
    const { blocking, clients, loop } = this.world.server;
    const peer = clients.all.get(job.client.connection?.id ?? 0);
    if (!peer) return 'reply';
    if (blocking.has(peer) || peer.postponed) return 'blocked';
    return loop.suspended === peer && this.scriptMicros() !== null ? 'script' : 'reply';
  }

  /** Whether nothing but another client can end its wait. */
  waitsForever(job: Job): boolean {
    const { blocking, clients } = this.world.server;
    const peer = clients.all.get(job.client.connection?.id ?? 0);
    return job.listening || (peer !== undefined && blocking.clients.get(peer)?.wait.deadline === null);
  }

  /** Whether any request or reply is under way. */
  get flowing(): boolean {
    for (const job of this.jobs.values()) if (this.waiting(job) === 'reply') return true;
    return false;
  }
}
