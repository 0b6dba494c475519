import type { Work } from '../engine/machine/tracer';
import type { TraceId } from './api';
import type { Node } from './node';
import type { Traffic } from './traffic';
import { type Audience, type Seen, Watcher } from './watcher';
import type { World } from './world';

/** A watcher for each node, and what they are all to look out for. */
export class Watchers implements Audience {
  wanted: TraceId | null = null;
  drawsBackground: (node: Node, cause: Work['cause'] | 'child') => boolean = () => false;
  drawsCommand: Audience['drawsCommand'] = () => false;
  follows: Audience['follows'] = () => false;
  onBegin: Audience['onBegin'] = null;
  private readonly all = new Map<Node, Watcher>();

  constructor(
    world: World,
    traffic: Traffic,
    readonly onSeen: (seen: Seen) => void,
  ) {
    const watch = (node: Node): void =>
      void this.all.set(node, new Watcher(node, traffic.numbering(node), this));
    world.nodes.forEach(watch);
    world.onAdd.push(watch);
  }

  of(node: Node): Watcher {
    return this.all.get(node)!;
  }

  hasSeen(id: TraceId): boolean {
    return [...this.all.values()].some((watcher) => watcher.hasSeen(id));
  }
}
