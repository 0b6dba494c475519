import type { ConfigFile } from '../../engine/server/config/file';
import type { AppPlan, NetworkDeed } from '../console/action';
import type { Node } from '../node';
import { type Operated, resolveTargets } from '../targets';
import type { Outlet } from '../workload/outlet';
import type { World } from '../world';
import { App } from './app';
import { addNodes, placeNodes, removeNodes } from './building';
import { Chronicle, type Lookout } from './chronicle';
import { alterLinks, heal, partition, signal } from './faults';
import { APP } from './messages';
import { openOutlet } from './outlets';

const TRAFFIC_TIMEOUT = 2_000_000;

/** All that a run needs once it has more than one machine. */
export class Fleet {
  readonly chronicle: Chronicle;
  private app: App | null = null;

  constructor(
    private readonly world: World,
    lookout: Lookout,
    private readonly readSentinelConf: (conf: string) => ConfigFile,
  ) {
    this.chronicle = new Chronicle(world, lookout, (nodes) => this.app?.frame(nodes) ?? null);
  }

  get appRuns(): boolean {
    return this.app?.running ?? false;
  }

  /** `here` is the port that the console is on. It takes no time. */
  perform(deed: NetworkDeed, here: number): Operated {
    const { world } = this;
    switch (deed.kind) {
      case 'pause':
      case 'resume':
        return signal(world, deed, here);
      case 'partition':
        return partition(world, deed, here);
      case 'heal':
        return heal(world, deed);
      case 'link':
        return alterLinks(world, deed);
      case 'add':
        return addNodes(world, deed, world.nodeOr(here), this.readSentinelConf);
      case 'remove':
        return removeNodes(world, deed);
      case 'host':
        return placeNodes(world, deed);
      case 'app':
        return this.runApp(deed.plan, world.nodeOr(here));
    }
  }

  /** For `:traffic`. A process that is paused or dead sends nothing. */
  outlet(node: Node): Outlet {
    const { actor, outlet } = openOutlet(this.world, { node, timeout: TRAFFIC_TIMEOUT });
    const { station } = actor;
    return {
      get target() {
        return outlet.target;
      },
      get connected() {
        return station.alive && outlet.connected;
      },
      send: (key, request, done) =>
        station.alive && !station.paused
          ? outlet.send(key, request, done)
          : done({ type: 'failure', why: 'refused' }, 0),
      close: () => outlet.close(),
    };
  }

  private runApp(plan: AppPlan | null, node: Node): Operated {
    if (!plan && !this.appRuns) return { refused: APP.notRunning };
    const named = resolveTargets(this.world, plan?.port ? [String(plan.port)] : []);
    if ('refused' in named) return named;
    this.app?.stop();
    if (!plan) return { notes: [] };
    const app = (this.app ??= new App(this.world));
    app.start(plan, node);
    return { notes: [APP.started(plan.rate, app.discovery === 'fixed' ? app.target! : app.discovery)] };
  }
}
