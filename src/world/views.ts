/** The views of a whole server, as it is now. Like the other queries, these change nothing. */
import { frameClients } from '../engine/inspect/clients-frame';
import { frameScript } from '../engine/inspect/script-frame';
import type { ClientsFrame, LoopFrame, ScriptFrame } from './api';
import type { Runner } from './runner';

export function clientsFrame({ world, traffic }: Runner): ClientsFrame {
  return frameClients(world.server, traffic.numberOf);
}

export function loopFrame({ episode }: Runner): LoopFrame {
  return { view: 'loop', chart: episode.chart(), at: null };
}

export function scriptFrame({ watcher }: Runner): ScriptFrame | null {
  return watcher.listing && frameScript(watcher.listing);
}
