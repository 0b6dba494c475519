/** A `sentinel.conf` as people keep it. As with `redis.conf`, a line that Redis would stop at is listed and skipped. */
import { type Bytes, bytes, foldCase } from '../data/bytes';
import { splitArguments } from '../protocol/split';
import {
  type ConfigFile,
  type Ignored,
  MAX_CONFIG_BYTES,
  type Refused,
  type UserCheck,
  readConfigFile,
  splitLines,
} from '../server/config/file';
import { type Address, addressOf, leadingInteger, sameAddress } from './address';
import { PERIODS } from './periods';
import { type MasterOptions, OWN_OPTIONS, type OwnOptions, masterOptions, yesOrNo } from './settings';

export const SENTINEL_CONF = 'sentinel.conf';

interface SavedMaster {
  name: string;
  address: Address;
  options: MasterOptions;
  configEpoch: number;
  voteEpoch: number;
  replicas: Address[];
  peers: Map<string, Address>;
}

/** All that a Sentinel keeps over a restart. */
export interface Saved {
  id: string | null;
  epoch: number;
  options: OwnOptions;
  masters: Map<string, SavedMaster>;
}

/** Each takes as many arguments as it has parameters after the first, and returns Redis's complaint, if any. */
type Rule<Subject> = (subject: Subject, ...args: string[]) => string | void;

const setFlag =
  (name: 'resolve-hostnames' | 'announce-hostnames' | 'deny-scripts-reconfig', noun: string): Rule<Saved> =>
  ({ options }, text) => {
    const value = yesOrNo(text);
    if (value === null) return `Please specify yes or no for the ${name} ${noun}.`;
    options[name] = value;
  };

const setTime =
  (name: 'down-after-milliseconds' | 'failover-timeout'): Rule<Both> =>
  ({ master }, text) => {
    if (leadingInteger(text) <= 0) return 'negative or zero time parameter.';
    master.options[name] = leadingInteger(text);
  };

const OWN: Record<string, Rule<Saved>> = {
  myid: (saved, id) => (id.length === 40 ? void (saved.id = id) : 'Malformed Sentinel id in myid option.'),
  'current-epoch': (saved, epoch) => void (saved.epoch = Math.max(saved.epoch, leadingInteger(epoch))),
  'announce-ip': ({ options }, ip) => void (options['announce-ip'] = ip),
  'announce-port': ({ options }, port) => void (options['announce-port'] = leadingInteger(port)),
  'sentinel-user': ({ options }, user) => void (options['sentinel-user'] = user),
  'sentinel-pass': ({ options }, password) => void (options['sentinel-pass'] = password),
  'resolve-hostnames': setFlag('resolve-hostnames', 'option'),
  'announce-hostnames': setFlag('announce-hostnames', 'option'),
  'deny-scripts-reconfig': setFlag('deny-scripts-reconfig', 'options'),
};

const monitor: Rule<Saved> = (saved, name, host, port, quorum) => {
  if (leadingInteger(quorum) <= 0) return 'Quorum must be 1 or greater.';
  const address = locate(saved, host, port);
  if (typeof address === 'string') return address;
  if (saved.masters.has(name)) return 'Duplicate master name.';
  const options = masterOptions(leadingInteger(quorum), PERIODS);
  saved.masters.set(name, {
    name,
    address,
    options,
    configEpoch: 0,
    voteEpoch: 0,
    replicas: [],
    peers: new Map(),
  });
};

interface Both {
  saved: Saved;
  master: SavedMaster;
}

/** These have a master's name before their arguments. */
const PER_MASTER: Record<string, Rule<Both>> = {
  'down-after-milliseconds': setTime('down-after-milliseconds'),
  'failover-timeout': setTime('failover-timeout'),
  'parallel-syncs': ({ master }, count) => void (master.options['parallel-syncs'] = leadingInteger(count)),
  'auth-pass': ({ master }, password) => void (master.options['auth-pass'] = password),
  'auth-user': ({ master }, user) => void (master.options['auth-user'] = user),
  'master-reboot-down-after-period': ({ master }, time) => {
    if (leadingInteger(time) < 0) return 'negative time parameter.';
    master.options['master-reboot-down-after-period'] = leadingInteger(time);
  },
  'config-epoch': ({ master, saved }, epoch) => {
    master.configEpoch = leadingInteger(epoch);
    saved.epoch = Math.max(saved.epoch, master.configEpoch);
  },
  'leader-epoch': ({ master }, epoch) => void (master.voteEpoch = leadingInteger(epoch)),
  'known-replica': ({ master, saved }, host, port) => {
    const address = locate(saved, host, port);
    if (typeof address === 'string') return address;
    if (master.replicas.some((other) => sameAddress(other, address)))
      return 'Duplicate hostname and port for replica.';
    master.replicas.push(address);
  },
  'known-sentinel': ({ master, saved }, host, port, id) => {
    const address = locate(saved, host, port);
    if (typeof address === 'string') return address;
    if (master.peers.has(id)) return 'Duplicate runid for sentinel.';
    master.peers.set(id, address);
  },
  'rename-command': ({ master }, from, to) => {
    if (master.options.renamed.has(from.toLowerCase()))
      return 'Same command renamed multiple times with rename-command.';
    master.options.renamed.set(from.toLowerCase(), { from, to });
  },
};

/** A world has no programs to run. */
export const SCRIPTS = new Set(['notification-script', 'client-reconfig-script']);

function locate({ options }: Saved, host: string, port: string): Address | string {
  return addressOf(host, leadingInteger(port), options['resolve-hostnames']);
}

interface Directive {
  line: number;
  /** The word after `sentinel`, in lower case and by its present name. */
  name: string;
  args: Bytes[];
  comment: string | null;
}

function arityOf(name: string): number | null {
  if (name === 'monitor') return monitor.length - 1;
  if (Object.hasOwn(OWN, name)) return OWN[name]!.length - 1;
  if (Object.hasOwn(PER_MASTER, name)) return PER_MASTER[name]!.length;
  return SCRIPTS.has(name) ? 2 : null;
}

function directivesOf(text: Bytes): Directive[] {
  if (text.length > MAX_CONFIG_BYTES) return [];
  return splitLines(text).flatMap(({ args, comment, name: first, raw }, index) => {
    if (first !== 'sentinel' || !args?.length) return [];
    const name = foldCase(args[0]!).replace(/^known-slave$/, 'known-replica');
    // A `#` where an argument is due begins that argument, as a password may.
    const whole = splitArguments(raw)?.slice(2);
    const literal = whole?.length === arityOf(name);
    return [
      { line: index + 1, name, args: literal ? whole! : args.slice(1), comment: literal ? null : comment },
    ];
  });
}

function apply(saved: Saved, { args, name }: Directive): string | void {
  if (args.length !== arityOf(name)) return 'Unrecognized sentinel configuration statement.';
  if (name === 'monitor') return monitor(saved, ...args);
  if (Object.hasOwn(OWN, name)) return OWN[name]!(saved, ...args);
  const master = saved.masters.get(args[0]!);
  if (!master) return 'No such master with specified name.';
  return PER_MASTER[name]?.({ master, saved }, ...args.slice(1));
}

/** The lines may come in any order: a Sentinel's own are obeyed first, then `monitor`, then the rest. */
export function readDirectives(text: Bytes): {
  saved: Saved;
  directives: (Directive & { complaint: string | null })[];
} {
  const saved: Saved = { id: null, epoch: 0, options: { ...OWN_OPTIONS }, masters: new Map() };
  const turn = ({ name }: Directive): number => (Object.hasOwn(OWN, name) ? 0 : name === 'monitor' ? 1 : 2);
  const directives = directivesOf(text)
    .sort((a, b) => turn(a) - turn(b))
    .map((directive) => ({ ...directive, complaint: apply(saved, directive) ?? null }));
  return { saved, directives };
}

/** The server's own settings, with the faults of the whole file. */
export function readSentinelConf(text: Bytes, checkUser?: UserCheck): ConfigFile {
  const file = readConfigFile(text, undefined, checkUser);
  const refused = file.refused.filter(({ name, why }) => name !== 'sentinel' || why !== 'unknown');
  const { ignored } = file;
  for (const { comment, complaint, line, name: word } of readDirectives(text).directives) {
    const name = `sentinel ${word}`;
    if (complaint !== null) refused.push({ line, name, why: 'value', tidied: false, reason: complaint });
    else if (SCRIPTS.has(word)) ignored.push({ line, name, why: 'notModelled' });
    else if (comment !== null) refused.push({ line, name, why: 'comment', tidied: true, reason: null });
  }
  const byLine = (a: Ignored | Refused, b: Ignored | Refused): number => a.line - b.line;
  const own = file.settings.filter(([name]) => name !== 'replicaof');
  const settings: ConfigFile['settings'] = [...own, [bytes('save'), bytes('')]];
  return {
    settings,
    listening: file.listening,
    ignored: ignored.sort(byLine),
    refused: refused.sort(byLine),
  };
}
