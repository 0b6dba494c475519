/** Events know nodes by their ports, and captions by their short names. */
import type { NodeStatus, Site } from '../world/api';

export type Namer = (node: number | Site) => string;

/** `withPorts` is for a reader who also has a console or a lesson to follow. A node that is gone keeps its port. */
export function namer(nodes: readonly Pick<NodeStatus, 'site' | 'name'>[], withPorts = false): Namer {
  return (node) => {
    const name = nodes.find(({ site }) => site === String(node))?.name;
    return name ? (withPorts ? `${name} (${node})` : name) : String(node);
  };
}

const PORTS = [
  'candidate',
  'from',
  'leader',
  'master',
  'owner',
  'peer',
  'port',
  'replica',
  'target',
  'to',
  'toldBy',
  'via',
] as const;

/** An event's variables, with a name in place of each port. */
export type Named<Vars> = {
  [Key in keyof Vars]: Key extends (typeof PORTS)[number]
    ? number extends Vars[Key]
      ? string | Exclude<Vars[Key], number>
      : Vars[Key]
    : Vars[Key];
};

export function named<Vars extends object>(vars: Vars, name: Namer): Named<Vars> {
  const entries = Object.entries(vars).map(([key, value]: [string, unknown]) => {
    if (key === 'sites' || key === 'others') return [key, (value as Site[]).map(name)];
    // Port 0 is of a replica that has not said where it listens.
    const isPort = typeof value === 'number' && PORTS.some((port) => port === key);
    return [key, isPort ? (value === 0 ? '' : name(value)) : value];
  });
  return Object.fromEntries(entries) as Named<Vars>;
}
