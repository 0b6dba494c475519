import { bytes } from '../engine/data/bytes';
import { show } from '../engine/data/display';
import type { Node, Settings } from '../world/machines/node';
import type { World } from '../world/machines/world';

/** To Redis, a `logfile` of no name is the terminal. */
export function asksForLog(settings: Settings): boolean {
  return settings.some(([name, value]) => name === 'logfile' && value === '');
}

/** Passes on what the nodes have logged so far, and then each new line. Of several nodes, it starts with the port. */
export function followLog(world: World, print: (line: string) => void): void {
  const follow = ({ host: { log }, port }: Node): void => {
    log.onLine = (text) => print(`${world.networked ? `[${port}] ` : ''}${show(bytes(text))}\n`);
    for (const { text } of log.lines) log.onLine(text);
  };
  world.nodes.forEach(follow);
  world.onAdd.push(follow);
}
