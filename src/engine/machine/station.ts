import type { Bytes } from '../data/bytes';
import type { Clock } from './clock';
import type { Payload } from './flight';
import type { Site } from './links';
import type { Holder, Socket } from './socket';

export const LOCALHOST = '127.0.0.1';

/** What a station needs of its network. */
export interface Exchange {
  readonly clock: Clock;
  dial<T extends Payload>(from: Site, port: number, channel: string): Socket<T>;
  /** Returns what to call to free the port. */
  bind(port: number, site: Site, accept: (socket: Socket<never>) => void): () => void;
  setPower(site: Site, on: boolean): void;
}

/** A process as its kernel sees it: timers, ports and sockets, which all stop when it is paused and end when it dies. */
export class Station implements Holder {
  alive = true;
  private readonly sockets = new Set<Pick<Socket, 'die' | 'vanish'>>();
  private readonly ports: (() => void)[] = [];
  /** What has come due since it was paused. */
  private overdue: (() => void)[] | null = null;

  constructor(
    private readonly exchange: Exchange,
    readonly site: Site,
  ) {
    exchange.setPower(site, true);
  }

  get paused(): boolean {
    return this.overdue !== null;
  }

  at(time: number, work: () => void): void {
    this.exchange.clock.at(time, () => this.run(work));
  }

  run(work: () => void): void {
    if (this.overdue) this.overdue.push(work);
    else if (this.alive) work();
  }

  listen<T extends Payload = Bytes>(port: number, accept: (socket: Socket<T>) => void): void {
    const free = this.exchange.bind(port, this.site, (socket) => {
      this.sockets.add(socket);
      socket.acceptFor(this);
      this.run(() => accept(socket as unknown as Socket<T>));
    });
    this.ports.push(free);
  }

  /** `onOpen` or `onFail` follows. `channel` says what the connection is for. A world has no host but this one. */
  dial<T extends Payload = Bytes>(port: number, channel: string, host: string = LOCALHOST): Socket<T> {
    const local = host === LOCALHOST || host.toLowerCase() === 'localhost';
    const socket = this.exchange.dial<T>(this.site, local ? port : 0, channel);
    socket.holder = this;
    this.sockets.add(socket);
    if (!local) this.exchange.clock.at(this.exchange.clock.now, () => socket.fail('No route to host'));
    return socket;
  }

  forget(socket: object): void {
    this.sockets.delete(socket as Socket);
  }

  /** `SIGSTOP`. The kernel still accepts connections and bytes for it. */
  pause(): void {
    if (this.alive) this.overdue ??= [];
  }

  resume(): void {
    const { overdue } = this;
    this.overdue = null;
    for (const work of overdue ?? []) this.run(work);
  }

  /** The kernel closes its sockets, so the other ends know at once. */
  kill(): void {
    for (const socket of this.end()) socket.die();
  }

  /** Nothing is closed, and nothing answers until a process is started on this site again. */
  cutPower(): void {
    for (const socket of this.end()) socket.vanish();
    this.exchange.setPower(this.site, false);
  }

  private end(): Pick<Socket, 'die' | 'vanish'>[] {
    this.alive = false;
    this.overdue = null;
    for (const free of this.ports.splice(0)) free();
    const sockets = [...this.sockets];
    this.sockets.clear();
    return sockets;
  }
}
