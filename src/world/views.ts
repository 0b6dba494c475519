/** The views of a whole server, as it is now. Like the other queries, these change nothing. */
import { frameClients } from '../engine/inspect/clients-frame';
import { frameScript } from '../engine/inspect/script-frame';
import type { ClientsFrame, LoopFrame, ScriptFrame } from './api';
import type { Node } from './node';
import type { Runner } from './runner';

export function clientsFrame({ traffic }: Runner, node: Node): ClientsFrame {
  return frameClients(node.server, traffic.numbering(node));
}

export function loopFrame({ episode }: Runner): LoopFrame {
  return { view: 'loop', chart: episode.chart(), at: null };
}

export function scriptFrame({ watchers }: Runner, node: Node): ScriptFrame | null {
  const { listing } = watchers.of(node);
  return listing && frameScript(listing);
}
