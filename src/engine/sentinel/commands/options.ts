/** `SENTINEL SET`, `CONFIG` and `DEBUG`. Each changes this Sentinel alone: settings do not spread. */
import { error, wordOf } from '../../commands/arguments';
import { type Bytes, bytes } from '../../data/bytes';
import { matchGlob } from '../../data/glob';
import { parseInt64 } from '../../data/integer';
import type { Call, Handlers } from '../../server/call';
import { notModelled } from '../../server/limits';
import { SCRIPTS } from '../conf';
import type { Master } from '../instances';
import type { Periods } from '../periods';
import type { Sentinel } from '../sentinel';
import { spell, yesOrNo } from '../settings';
import { masterOf, saveAndReply, sentinelOf } from './context';

/** With the least value of each. */
const NUMBERS = {
  quorum: 1,
  'down-after-milliseconds': 1,
  'failover-timeout': 1,
  'parallel-syncs': 1,
  'master-reboot-down-after-period': 0,
};

function within(text: Bytes, least: number, most = Infinity): number | null {
  const value = parseInt64(text);
  return value === null || value < least || value > most ? null : Number(value);
}

/** Returns the values that it has used. */
function setOne(sentinel: Sentinel, master: Master, option: Bytes, [value, second]: Bytes[]): string[] {
  const { options } = master;
  const name = value === undefined ? '' : wordOf(option);
  const invalid = (text = value): unknown => error(`Invalid argument '${text}' for SENTINEL SET '${option}'`);
  if (Object.hasOwn(NUMBERS, name)) {
    const number = within(value!, NUMBERS[name as keyof typeof NUMBERS]);
    if (number === null) throw invalid();
    options[name as keyof typeof NUMBERS] = number;
    return [value!];
  }
  if (name === 'auth-pass' || name === 'auth-user') {
    options[name] = value!;
    for (const { link } of [master, ...master.replicas]) link.close();
    return [name === 'auth-pass' ? '******' : value!];
  }
  if (name === 'rename-command' && second !== undefined) {
    if (value === '' || second === '') throw invalid(bytes(''));
    if (wordOf(value!) === wordOf(second)) options.renamed.delete(wordOf(second));
    else options.renamed.set(wordOf(value!), { from: value!, to: second });
    return [value!, second];
  }
  if (!SCRIPTS.has(name)) throw error(`Unknown option or number of arguments for SENTINEL SET '${option}'`);
  if (!sentinel.options['deny-scripts-reconfig']) throw notModelled(`SENTINEL SET ${name}`);
  throw error(
    'Reconfiguration of scripts path is denied for security reasons. ' +
      'Check the deny-scripts-reconfig configuration directive in your Sentinel configuration',
  );
}

/** The options before a bad one stay set. */
function set(call: Call): void {
  const { args } = call;
  const sentinel = sentinelOf(call);
  const { events } = sentinel;
  const master = masterOf(call);
  let at = 3;
  try {
    while (at < args.length) {
      const values = setOne(sentinel, master, args[at]!, args.slice(at + 1, at + 3));
      events.warn('+set', master, [events.describe(master), args[at], ...values].join(' '));
      at += 1 + values.length;
    }
  } catch (refusal) {
    if (at > 3) sentinel.save();
    throw refusal;
  }
  saveAndReply(call);
}

function configSet(call: Call, option: Bytes, text: Bytes): void {
  const { masters, options } = sentinelOf(call);
  const name = wordOf(option);
  const valid = <T>(value: T | null): T => {
    if (value === null) throw error(`Invalid value '${text}' to SENTINEL CONFIG SET '${option}'`);
    return value;
  };
  if (name === 'resolve-hostnames' || name === 'announce-hostnames') options[name] = valid(yesOrNo(text));
  else if (name === 'announce-port') options[name] = valid(within(text, 0, 65_535));
  else if (name === 'announce-ip') options[name] = text;
  else if (name === 'sentinel-user' || name === 'sentinel-pass') {
    options[name] = text;
    for (const { peers } of masters.values()) for (const { link } of peers) link.close();
  } else throw error(`Invalid argument '${option}' to SENTINEL CONFIG SET`);
  saveAndReply(call);
}

function writeMap({ reply }: Call, entries: readonly [string, string | number | boolean][]): void {
  reply.map(entries.length);
  for (const item of entries.flat()) reply.bulk(spell(item));
}

function config(call: Call): void {
  const { args } = call;
  const verb = wordOf(args[2]!);
  if (verb === 'set' && args.length === 5) return configSet(call, args[3]!, args[4]!);
  if (verb !== 'get' || args.length !== 4)
    throw error('Only SENTINEL CONFIG GET <option> / SET <option> <value> are supported.');
  const shown = (name: string): boolean =>
    name !== 'deny-scripts-reconfig' && matchGlob(args[3]!, bytes(name), true);
  writeMap(
    call,
    Object.entries(sentinelOf(call).options).filter(([name]) => shown(name)),
  );
}

function debug(call: Call): void {
  const { args } = call;
  const { periods } = sentinelOf(call);
  if (args.length === 2)
    return writeMap(
      call,
      Object.entries(periods).map(([name, value]) => [name.toUpperCase(), value]),
    );
  for (let at = 2; at < args.length; at += 2) {
    const [option, text] = [args[at]!, args[at + 1]];
    if (text === undefined || !Object.hasOwn(periods, wordOf(option)))
      throw error(`Unknown option or number of arguments for SENTINEL DEBUG '${option}'`);
    const value = within(text, 1);
    if (value === null) throw error(`Invalid argument '${text}' for SENTINEL DEBUG '${option}'`);
    periods[wordOf(option) as keyof Periods] = value;
  }
  call.reply.ok();
}

export const optionCommands: Handlers = {
  'sentinel|set': set,
  'sentinel|config': config,
  'sentinel|debug': debug,
};
