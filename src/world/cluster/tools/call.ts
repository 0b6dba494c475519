/** The words after `redis-cli --cluster`. `move`, `stop`, `--pause` and ports in place of IDs are Redscope's own. */
import { SLOTS } from '../../../engine/cluster/key-slot';
import { parseDuration } from '../../console/duration';
import { displayLine } from '../../console/words';
import type { Localized } from '../../common/localized';
import { parseRange, type Range } from './ranges';
import { TOOLS } from './messages';

const MOVING = ['timeout', 'pipeline', 'replace'] as const;
const AT = '127.0.0.1:6379';

/** Each tool's own `--cluster-…` flags, and an example of its arguments. */
const USAGE = {
  create: { flags: ['replicas'], example: `${AT} 127.0.0.1:6380 127.0.0.1:6381 --cluster-yes` },
  check: { flags: ['search-multiple-owners'], example: AT },
  info: { flags: [], example: AT },
  fix: { flags: ['search-multiple-owners', 'fix-with-unreachable-masters', ...MOVING], example: AT },
  reshard: {
    flags: ['from', 'to', 'slots', ...MOVING],
    example: `${AT} --cluster-from all --cluster-to 6380 --cluster-slots 100 --cluster-yes`,
  },
  rebalance: { flags: ['weight', 'use-empty-masters', 'simulate', 'threshold', ...MOVING], example: AT },
  'add-node': { flags: ['slave', 'master-id'], example: `127.0.0.1:6385 ${AT}` },
  'del-node': { flags: [], example: `${AT} 6384` },
  move: { flags: MOVING, example: '0-999 6380' },
  stop: { flags: [], example: '' },
} as const;

export type ToolName = keyof typeof USAGE;

const SWITCHES = [
  'yes',
  'verbose',
  'replace',
  'simulate',
  'slave',
  'use-empty-masters',
  'search-multiple-owners',
  'fix-with-unreachable-masters',
] as const;
type Switch = (typeof SWITCHES)[number];

export interface ToolCall {
  name: ToolName;
  /** The addresses, in the order given. */
  ports: number[];
  /** The line ended in `&`. */
  background: boolean;
  switches: Set<Switch>;
  /** The ID or port of the node that gains slots, gains a replica or is removed. */
  node: string | null;
  from: string[];
  range: Range | null;
  weights: [node: string, weight: number][];
  slots: number;
  replicas: number;
  /** Keys in one `MIGRATE`. */
  pipeline: number;
  /** Of `MIGRATE`, in milliseconds. */
  timeout: number;
  threshold: number;
  /** Microseconds to wait before each slot and each `MIGRATE`. */
  pause: number;
  /** For presets: of the pairings that `create` could draw, the one in which ports pair off in order. */
  tidy: boolean;
}

const BOUNDS = {
  slots: [1, SLOTS],
  replicas: [0, 100],
  pipeline: [1, 100_000],
  timeout: [1, 600_000],
} as const;
const LONGEST_PAUSE = 10_000_000;
/** Flags of `redis-cli` itself that change nothing here. */
const HARMLESS = new Set(['-c', '--raw', '--no-raw', '--no-auth-warning', '--cluster']);

class Problem extends Error {
  constructor(readonly text: Localized) {
    super(text.en);
  }
}

const brief = (word: string): string => displayLine(word.slice(0, 60));
const isIn = <Table extends object>(table: Table, key: PropertyKey): key is keyof Table =>
  Object.hasOwn(table, key);

/** From `6379`, `127.0.0.1:6379` or `localhost:6379@16379`. */
export function portIn(word: string): number | null {
  const port = Number(/^(?:(?:127\.0\.0\.1|localhost):)?(\d{1,5})(?:@\d+)?$/i.exec(word)?.[1]);
  return port > 0 && port < 65_536 ? port : null;
}

function portOf(word: string): number {
  const port = portIn(word);
  if (port === null) throw new Problem(TOOLS.badAddress(brief(word)));
  return port;
}

export function plainCall(name: ToolName): ToolCall {
  return {
    name,
    ports: [],
    background: false,
    switches: new Set(),
    node: null,
    from: [],
    range: null,
    weights: [],
    slots: 0,
    replicas: 0,
    pipeline: 10,
    timeout: 60_000,
    threshold: 2,
    pause: 0,
    tidy: false,
  };
}

/** Takes the flag's value, if it has one, off the front of `rest`. */
function readFlag(call: ToolCall, flag: string, rest: string[]): void {
  if (flag === '-a' || flag === '--pass') throw new Problem(TOOLS.noPassword);
  const known = [...USAGE[call.name].flags, 'yes'].map((own) => `--cluster-${own}`);
  known.push('--verbose', '--pause');
  if (!known.includes(flag)) throw new Problem(TOOLS.unknownFlag(brief(flag), known));

  const name = flag.replace(/^--(cluster-)?/, '');
  const asSwitch = SWITCHES.find((each) => each === name);
  if (asSwitch) return void call.switches.add(asSwitch);

  const value = rest.shift() ?? '';
  const check = (valid: boolean, takes: Localized): void => {
    if (!valid) throw new Problem(TOOLS.badValue(flag, takes));
  };
  if (isIn(BOUNDS, name)) {
    const [least, most] = BOUNDS[name];
    call[name] = Number(value);
    check(/^\d+$/.test(value) && call[name] >= least && call[name] <= most, TOOLS.whole(least, most));
  } else if (name === 'threshold') {
    check(/^\d+(\.\d+)?$/.test(value), TOOLS.percentage);
    call.threshold = Number(value);
  } else if (name === 'pause') {
    call.pause = parseDuration(value) ?? Infinity;
    check(call.pause <= LONGEST_PAUSE, TOOLS.duration);
  } else if (name === 'weight') {
    const pairs = [value];
    while (rest[0]?.includes('=')) pairs.push(rest.shift()!);
    for (const pair of pairs) {
      const [, node, weight] = /^([\w.:]+)=(\d{1,6}(?:\.\d{1,3})?)$/.exec(pair) ?? [];
      check(node !== undefined, TOOLS.weights);
      call.weights.push([node!, Number(weight)]);
    }
  } else {
    check(/^\w[\w.:,]*$/.test(value), TOOLS.node);
    if (name === 'from') call.from = value.split(',').filter(Boolean);
    else call.node = value;
  }
}

function readArguments(call: ToolCall, words: string[]): void {
  const { name } = call;
  // An address can also be two words.
  const args = words
    .join(' ')
    .replace(/(?<=^| )(127\.0\.0\.1|localhost) (?=\d)/gi, '$1:')
    .split(' ')
    .filter(Boolean);
  const count = { create: args.length || 1, 'add-node': 2, 'del-node': 2, move: 2, stop: 0 };
  if (args.length !== (isIn(count, name) ? count[name] : 1)) {
    const program = name === 'move' || name === 'stop' ? ':cluster' : 'redis-cli --cluster';
    throw new Problem(TOOLS.usage(`${program} ${name} ${USAGE[name].example}`));
  }
  if (name === 'del-node') call.node = brief(args.pop()!);
  if (name === 'move') {
    call.range = parseRange(args.shift()!);
    if (!call.range) throw new Problem(TOOLS.badRange);
  }
  call.ports = args.map(portOf);
  if (new Set(call.ports).size < args.length) throw new Problem(TOOLS.repeatedAddress);
}

function requireAnswers({ slots, node, from }: ToolCall): void {
  const missing = [
    slots === 0 && '--cluster-slots 1000',
    node === null && '--cluster-to ID',
    from.length === 0 && '--cluster-from all',
  ].filter((flag) => flag !== false);
  if (missing.length > 0) throw new Problem(TOOLS.reshardQuestions(missing));
}

function read(words: readonly string[]): ToolCall {
  const rest = words.filter((word) => !HARMLESS.has(word));
  const background = rest.at(-1) === '&';
  if (background) rest.pop();
  // Flags may come before the tool's name.
  const at = rest.findIndex((word) => isIn(USAGE, word.toLowerCase()));
  const name = (rest.splice(Math.max(at, 0), 1)[0] ?? '').toLowerCase();
  if (name === 'help') throw new Problem(TOOLS.help(Object.keys(USAGE)));
  if (!isIn(USAGE, name)) throw new Problem(TOOLS.unknownTool(brief(name), Object.keys(USAGE)));

  const call = { ...plainCall(name), background };
  const args: string[] = [];
  for (let word = rest.shift(); word !== undefined; word = rest.shift()) {
    // The tools take their addresses from their arguments, and ignore these.
    if (word === '-h' || word === '-p') rest.shift();
    else if (word.startsWith('-')) readFlag(call, word.toLowerCase(), rest);
    else args.push(word);
  }
  readArguments(call, args);
  if (name === 'reshard') requireAnswers(call);
  return call;
}

export function parseTool(words: readonly string[]): ToolCall | { problem: Localized } {
  try {
    return read(words);
  } catch (error) {
    if (error instanceof Problem) return { problem: error.text };
    throw error;
  }
}
