import { parseArgs } from 'node:util';
import { type Bytes, encodeUtf8 } from '../engine/data/bytes';
import { RELEASES, type Version } from '../engine/machine/profile';
import type { Topology } from '../world/api';
import { PRESET_PORTS } from '../world/network/presets';
import { DEFAULT_PORT, type Settings } from '../world/machines/world';
import { TOPOLOGIES } from '../world/run/prepare';
import { Failure } from './failure';
import { APP_PORT } from './usage';

export interface AppOptions {
  port: number;
  open: boolean;
  /** Listen on every interface. */
  host: boolean;
}

export interface NodeOptions {
  port: number;
  seed?: number;
  version?: Version;
  topology?: Topology;
  settings: Settings;
  /** The paths of an RDB file or an AOF, and of a `redis.conf`. */
  load: string[];
}

function wholeNumber(option: string, text: string, max: number): number {
  if (/^\d+$/.test(text) && Number(text) <= max) return Number(text);
  throw new Failure(`--${option} takes a whole number from 0 to ${max}, not '${text}'`);
}

const parsePort = (text: string): number => wholeNumber('port', text, 65535);

export function parseAppOptions(args: string[]): AppOptions {
  const options = {
    port: { type: 'string' },
    'no-open': { type: 'boolean' },
    host: { type: 'boolean' },
  } as const;
  const { values, tokens } = parseArgs({ args, options, strict: false, tokens: true });
  for (const token of tokens) {
    if (token.kind === 'positional')
      throw new Failure(`unknown command '${token.value}'; see redscope --help`);
    if (token.kind !== 'option' || token.name === 'port') continue;
    if (!(token.name in options)) throw new Failure(`unknown option ${token.rawName}; see redscope --help`);
    if (token.inlineValue) throw new Failure(`${token.rawName} takes no value`);
  }
  if (values.port === true) throw new Failure('--port needs a value');
  return {
    port: parsePort(String(values.port ?? APP_PORT)),
    open: !values['no-open'],
    host: values.host === true,
  };
}

function oneOf<T extends string>(option: string, value: string, choices: T[]): T {
  const choice = choices.find((each) => each === value.toLowerCase());
  if (!choice) throw new Failure(`--${option} takes ${choices.join(', ')}, not '${value}'`);
  return choice;
}

/** The highest first port that leaves room for all of a topology's. A cluster node's bus is 10000 above its own. */
export function highestPort(topology: Topology): number {
  return 65_535 - PRESET_PORTS[topology].at(-1)! - (topology === 'cluster' ? 10_000 : 0);
}

function checkTopology({ topology = 'single', port, settings }: NodeOptions): void {
  const named = (...names: string[]): string | undefined =>
    settings.find(([name]) => names.includes(name))?.[0];
  if (port > highestPort(topology))
    throw new Failure(`--topology ${topology} needs a --port of at most ${highestPort(topology)}`);
  const ofTopology = topology !== 'single' && named('replicaof', 'slaveof', 'cluster-enabled');
  if (ofTopology)
    throw new Failure(`--${ofTopology} cannot be given with --topology ${topology}, which decides that`);
  if (settings.some(([name, value]) => name === 'cluster-enabled' && /^yes$/i.test(value)))
    throw new Failure('for a cluster, give --topology cluster in place of --cluster-enabled');
  const beyondCluster = topology === 'cluster' && named('requirepass');
  if (beyondCluster) throw new Failure(`--${beyondCluster} cannot be given with --topology cluster`);
}

/** As `redis-server` reads them: a name takes every word up to the next name, even `-1`. */
function groupByName(args: string[]): { loose: string[]; groups: { name: string; values: string[] }[] } {
  const loose: string[] = [];
  const groups: { name: string; values: string[] }[] = [];
  for (const arg of args) {
    const [, name, value] = /^--([^=]+)(?:=(.*))?$/s.exec(arg) ?? [];
    if (name !== undefined)
      groups.push({ name: name.toLowerCase(), values: value === undefined ? [] : [value] });
    else (groups.at(-1)?.values ?? loose).push(arg);
  }
  return { loose, groups };
}

/** For `run`, which takes a file, and `server`, which may take a `redis.conf`. */
export function parseNodeOptions(args: string[], form: 'run' | 'server'): NodeOptions & { file?: string } {
  const { loose, groups } = groupByName(args);
  // The file may also stand after an option's value.
  const holder = groups.findLast(({ values }) => values.length > 1);
  if (form === 'run' && loose.length === 0 && holder) loose.push(holder.values.pop()!);
  const file = form === 'run' && !/^-./.test(loose[0] ?? '') ? loose.shift() : undefined;
  const config = form === 'server' && /\.conf$/i.test(loose[0] ?? '') ? loose.splice(0, 1) : [];
  if (loose.length > 0) throw new Failure(`unexpected '${loose[0]}'; options are written --name value`);

  const settings: [Bytes, Bytes][] = [];
  const options: NodeOptions = { port: DEFAULT_PORT, settings, load: config };
  for (const { name, values } of groups) {
    if (values.length === 0) throw new Failure(`--${name} needs a value`);
    const value = values.join(' ');
    if (name === 'port') options.port = parsePort(value);
    else if (name === 'seed') options.seed = wholeNumber(name, value, Number.MAX_SAFE_INTEGER);
    else if (name === 'redis') options.version = oneOf(name, value, Object.keys(RELEASES) as Version[]);
    else if (name === 'topology') options.topology = oneOf(name, value, TOPOLOGIES);
    else if (name === 'load') options.load.push(...values);
    else if (name === 'bind' && value !== '127.0.0.1')
      throw new Failure('--bind takes only 127.0.0.1: Redscope listens on loopback');
    else settings.push([encodeUtf8(name), encodeUtf8(value)]);
  }
  checkTopology(options);
  return { ...options, file };
}
