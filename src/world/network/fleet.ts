import type { ConfigFile } from '../../engine/server/config/file';
import type { AppPlan, NetworkInstruction } from '../console/action';
import type { Node } from '../machines/node';
import { type Operated, resolveTargets } from '../machines/targets';
import type { Outlet } from '../workload/outlet';
import type { World } from '../machines/world';
import { App } from './app';
import { addNodes, placeNodes, removeNodes } from './building';
import { Chronicle, type NetworkListener } from './chronicle';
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
    listener: NetworkListener,
    private readonly readSentinelConf: (conf: string) => ConfigFile,
  ) {
    this.chronicle = new Chronicle(world, listener, (nodes) => this.app?.frame(nodes) ?? null);
  }

  get appRuns(): boolean {
    return this.app?.running ?? false;
  }

  /** `here` is the port that the console is on. It takes no time. */
  perform(instruction: NetworkInstruction, here: number): Operated {
    const { world } = this;
    switch (instruction.kind) {
      case 'pause':
      case 'resume':
        return signal(world, instruction, here);
      case 'partition':
        return partition(world, instruction, here);
      case 'heal':
        return heal(world, instruction);
      case 'link':
        return alterLinks(world, instruction);
      case 'add':
        return addNodes(world, instruction, world.nodeOr(here), this.readSentinelConf);
      case 'remove':
        return removeNodes(world, instruction);
      case 'host':
        return placeNodes(world, instruction);
      case 'app':
        return this.runApp(instruction.plan, world.nodeOr(here));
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
