/** A Sentinel's memory is its configuration file. It brings the lines up to date in place, and adds the rest. */
import { type Bytes, bytes, encodeUtf8 } from '../data/bytes';
import { asArgument } from '../data/display';
import { splitLines } from '../server/config/file';
import { SIGNATURE } from '../server/config/file-rewrite';
import { type Address, sameAddress } from './address';
import { SCRIPTS, readDirectives } from './conf';
import type { Master } from './instances';
import { PERIODS } from './periods';
import type { Sentinel } from './sentinel';
import { OWN_OPTIONS, masterOptions, spell } from './settings';

type Value = string | number | boolean;
type Statement = [name: string, ...args: Value[]];

/** Comments and the server's own settings stay. A line that was refused becomes a comment. */
export function rewriteConf(text: Bytes, sentinel: Sentinel): Bytes {
  const directives = new Map(readDirectives(text).directives.map((directive) => [directive.line, directive]));
  const due = new Map<string, string[]>();
  for (const statement of statementsOf(sentinel)) {
    const line = `sentinel ${statement.map((word) => encodeUtf8(asArgument(bytes(spell(word))))).join(' ')}`;
    if (!due.get(statement[0])?.push(line)) due.set(statement[0], [line]);
  }
  const lines = splitLines(text).flatMap(({ raw }, index): string[] => {
    const directive = directives.get(index + 1);
    if (!directive) return [raw];
    if (directive.complaint !== null) return [`# ??? ${raw}`];
    if (SCRIPTS.has(directive.name)) return sentinel.masters.has(directive.args[0]!) ? [raw] : [];
    return [directive.comment, due.get(directive.name)?.shift() ?? null].filter((line) => line !== null);
  });
  if (lines.at(-1) === '') lines.pop();
  const missing = [...due.values()].flat();
  if (missing.length > 0 && !lines.includes(SIGNATURE)) lines.push(SIGNATURE);
  return bytes([...lines, ...missing, ''].join('\n'));
}

/** The options that differ from their defaults. */
function changed<Options extends object>(options: Options, defaults: Options): [string, Value][] {
  return Object.entries(options).filter(
    ([name, value]) => typeof value !== 'object' && value !== defaults[name as keyof Options],
  );
}

function statementsOf(sentinel: Sentinel): Statement[] {
  return [
    ['myid', sentinel.id],
    ...changed(sentinel.options, OWN_OPTIONS),
    ...[...sentinel.masters.values()].flatMap((master) => statementsFor(sentinel, master)),
    ['current-epoch', sentinel.epoch],
  ];
}

function statementsFor(sentinel: Sentinel, master: Master): Statement[] {
  const { announced, name, options } = master;
  const place = (address: Address): Value[] => [sentinel.hostOf(address) || address.hostname, address.port];
  // In the middle of a failover, the promoted replica and the old master are saved in each other's places.
  const replicas = master.replicas.map(({ address }) =>
    sameAddress(address, announced) ? master.address : address,
  );
  const statements: Statement[] = [
    ['monitor', ...place(announced), options.quorum],
    ...changed(options, masterOptions(options.quorum, PERIODS)),
    ['config-epoch', master.configEpoch],
    ['leader-epoch', master.vote.epoch],
    ...replicas.map((address): Statement => ['known-replica', ...place(address)]),
    ...master.peers.map((peer): Statement => ['known-sentinel', ...place(peer.address), peer.name]),
    ...[...options.renamed.values()].map(({ from, to }): Statement => ['rename-command', from, to]),
  ];
  return statements.map(([directive, ...args]) => [directive, name, ...args]);
}
