import type { TraceId } from '../api';
import type { Node } from '../machines/node';
import type { Traffic } from '../clients/traffic';
import type { Journeys } from './journeys';
import { type Audience, type Seen, NodeTracer } from './node-tracer';
import type { World } from '../machines/world';

/** A tracer for each node, and what they are all to look out for. */
export class Tracers implements Audience {
  wanted: TraceId | null = null;
  drawsBackground: Audience['drawsBackground'] = () => false;
  drawsCommand: Audience['drawsCommand'] = () => false;
  follows: Audience['follows'] = () => false;
  onBegin: Audience['onBegin'] = null;
  private readonly all = new Map<Node, NodeTracer>();

  constructor(
    world: World,
    traffic: Traffic,
    readonly journeys: Journeys,
    readonly onSeen: (seen: Seen) => void,
  ) {
    const watch = (node: Node): void =>
      void this.all.set(node, new NodeTracer(node, traffic.numbering(node), this));
    world.nodes.forEach(watch);
    world.onAdd.push(watch);
  }

  of(node: Node): NodeTracer {
    return this.all.get(node)!;
  }

  hasSeen(id: TraceId): boolean {
    return [...this.all.values()].some((tracer) => tracer.hasSeen(id));
  }
}
