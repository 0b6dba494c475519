import { parseArgs } from 'node:util';
import { type Bytes, encodeUtf8 } from '../engine/data/bytes';
import { DEFAULT_PORT, type Settings } from '../world/world';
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

/** The first choice is the one that is modelled. */
function requireModelled(option: string, value: string, choices: string[]): void {
  if (value === choices[0]) return;
  if (!choices.includes(value)) throw new Failure(`--${option} takes ${choices.join(', ')}, not '${value}'`);
  throw new Failure(`--${option} ${value} is not modelled in Redscope; only ${choices[0]} is`);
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
    else if (name === 'redis') requireModelled(name, value, ['7.0', '6.2', '7.2']);
    else if (name === 'topology') requireModelled(name, value, ['single', 'replicas', 'sentinel', 'cluster']);
    else if (name === 'load') options.load.push(...values);
    else if (name === 'bind' && value !== '127.0.0.1')
      throw new Failure('--bind takes only 127.0.0.1: Redscope listens on loopback');
    else settings.push([encodeUtf8(name), encodeUtf8(value)]);
  }
  return { ...options, file };
}
