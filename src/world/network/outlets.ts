/** The three ways in which an application finds the node for a request. */
import type { Bytes } from '../../engine/data/bytes';
import type { Reply } from '../../engine/protocol/reply';
import type { Request } from '../clients/connection';
import type { Node } from '../machines/node';
import type { Done, Outlet } from '../workload/outlet';
import type { World } from '../machines/world';
import { Actor, type Script, words } from './actor';
import { nodesOf, prevailingBelief, topOf } from './authority';
import { DISCOVERY } from './labels';
import { MASTER_NAME } from './presets';
import type { Result, Wire } from './wire';

export const APP_SITE = 'app';

const SENTINEL_TIMEOUT = 500_000;
/** Between two rounds of asking the Sentinels. */
const RETRY_MICROS = 200_000;

export interface Route {
  /** The node that the console is on. */
  node: Node;
  /** Set if the application is to use this one whatever happens. */
  port?: number;
  timeout: number;
  onMaster?: (port: number, via: number) => void;
}

const textsOf = (result: Result): string[] =>
  'items' in result ? result.items.map((item: Reply) => ('text' in item ? item.text : '')) : [];

class FixedOutlet implements Outlet {
  connected = true;

  constructor(
    private readonly actor: Actor,
    readonly target: number,
    private readonly timeout: number,
  ) {}

  send(_key: Bytes, request: Request, done: Done): void {
    this.actor.wires.to(this.target).send(request, this.timeout, (result) => {
      this.connected = result.type !== 'failure';
      done(result, this.target);
    });
  }

  close(): void {
    this.actor.station.kill();
  }
}

/** As the Sentinel clients' guidelines have it: ask each in turn, check with `ROLE`, and listen for `+switch-master`. */
class SentinelOutlet implements Outlet {
  private master: Wire | null = null;
  private subscription: Wire | null = null;
  private searching = false;
  private searchedAt = -Infinity;
  /** Requests that came during a search. */
  private readonly held: [Bytes, Request, Done][] = [];
  /** The Sentinel that answered last is asked first. */
  private favourite = 0;

  constructor(
    private readonly actor: Actor,
    private readonly sentinels: () => number[],
    private readonly name: string,
    private readonly route: Route,
  ) {
    this.search();
  }

  get target(): number | null {
    return this.master?.closed === false ? this.master.port : null;
  }

  get connected(): boolean {
    return this.target !== null;
  }

  send(key: Bytes, request: Request, done: Done): void {
    const { master } = this;
    if (!master || master.closed) {
      this.held.push([key, request, done]);
      return this.search();
    }
    master.send(request, this.route.timeout, (result) => {
      done(result, master.port);
      if (result.type === 'error' && result.text.startsWith('READONLY')) master.close();
    });
  }

  close(): void {
    this.actor.station.kill();
  }

  private search(): void {
    if (this.searching) return;
    this.searching = true;
    this.actor.run(this.searchOnce());
  }

  private *searchOnce(): Script {
    const { actor } = this;
    yield* actor.sleep(Math.max(0, this.searchedAt + RETRY_MICROS - actor.now));
    let failure: Parameters<Done> = [{ type: 'failure', why: 'refused' }, 0];
    const others = this.sentinels().filter((port) => port !== this.favourite);
    for (const sentinel of this.favourite ? [this.favourite, ...others] : others) {
      const request = words('SENTINEL', 'get-master-addr-by-name', this.name);
      const port = Number(
        textsOf(yield* actor.ask(actor.wires.to(sentinel, DISCOVERY), request, SENTINEL_TIMEOUT))[1],
      );
      if (!port) continue;
      this.listenTo(sentinel);
      const answer = yield* this.adopt(port);
      if (answer.type === 'error' && /^NO(AUTH|PERM) /.test(answer.text)) failure = [answer, port];
      if (textsOf(answer)[0] === 'master') {
        this.favourite = sentinel;
        this.route.onMaster?.(port, sentinel);
        break;
      }
    }
    this.searching = false;
    this.searchedAt = actor.now;
    for (const [key, request, done] of this.held.splice(0)) {
      if (this.connected) this.send(key, request, done);
      else done(...failure);
    }
  }

  /** Keeps the connection if the node is a master, and returns its answer to `ROLE`. */
  private *adopt(port: number): Script<Result> {
    const wire = this.actor.open(port);
    const result = yield* this.actor.ask(wire, words('ROLE'), SENTINEL_TIMEOUT);
    if (textsOf(result)[0] === 'master') this.master = wire;
    else wire.close();
    return result;
  }

  private listenTo(sentinel: number): void {
    if (this.subscription?.port === sentinel && !this.subscription.closed) return;
    this.subscription?.close();
    const wire = (this.subscription = this.actor.open(sentinel, DISCOVERY));
    wire.send(words('SUBSCRIBE', '+switch-master'), SENTINEL_TIMEOUT, () => {});
    wire.onPush = (message) => {
      const [name, , , , port] = textsOf(message)[2]?.split(' ') ?? [];
      if (name === this.name && Number(port) !== this.target) this.master?.close();
    };
  }
}

function clusterOutlet(world: World, actor: Actor, { port, timeout }: Route): Outlet {
  const client = world.desk!.client(
    actor.station,
    port ? [port] : nodesOf(world, 'cluster').map((node) => node.port),
  );
  client.timeout = timeout;
  const outlet = {
    target: null,
    connected: true,
    send(key: Bytes, request: Request, done: Done): void {
      client.send(key, request, (result, from) => {
        outlet.connected = result.type !== 'failure';
        done(result, from);
      });
    },
    close: (): void => actor.station.kill(),
  };
  return outlet;
}

export type Discovery = 'fixed' | 'sentinel' | 'cluster';

export function discoveryOf(world: World, { node, port }: Route): Discovery {
  if ((world.nodes.get(port ?? 0) ?? node).kind === 'cluster') return 'cluster';
  return port === undefined && nodesOf(world, 'sentinel').length > 0 ? 'sentinel' : 'fixed';
}

/** A new process on the application's machine, with the client library that suits the topology. */
export function openOutlet(world: World, route: Route): { actor: Actor; outlet: Outlet } {
  const actor = new Actor(world.network, APP_SITE);
  world.enlist(actor.station);
  const sentinels = (): number[] => nodesOf(world, 'sentinel').map(({ port }) => port);
  switch (discoveryOf(world, route)) {
    case 'cluster':
      return { actor, outlet: clusterOutlet(world, actor, route) };
    case 'sentinel':
      return {
        actor,
        outlet: new SentinelOutlet(actor, sentinels, prevailingBelief(world)?.name ?? MASTER_NAME, route),
      };
    case 'fixed':
      return {
        actor,
        outlet: new FixedOutlet(actor, route.port ?? topOf(world, route.node).port, route.timeout),
      };
  }
}
