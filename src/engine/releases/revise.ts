/** How a release makes its command table from its parent's. */

import type { CommandSpec } from '../commands/specs';
import { formatHint, parseUsage } from '../commands/specs/usage';
import { type Command, join } from '../commands/table';
import type { Call, Handler, Handlers } from '../server/call';

/** A handler that stands in front of the parent's, and may pass the call on to it. */
export type Revision = (call: Call, usual: Handler) => ReturnType<Handler>;

/** By name. That of a command with subcommands stands in front of each of them. */
export type Revisions = Readonly<Partial<Record<string, Revision>>>;

/** In the notation of the tables of specs. */
export interface SpecChange {
  readonly usage?: string;
  readonly arity?: number;
  readonly flags?: string;
  readonly keys?: CommandSpec['keySpecs'];
}

export interface CommandChanges {
  readonly removed?: (spec: CommandSpec) => boolean;
  /** A name such as `client|setinfo` adds a subcommand. One without a handler answers that it is not modelled. */
  readonly added?: readonly CommandSpec[];
  readonly specs?: Readonly<Partial<Record<string, SpecChange>>>;
  /** Of the added commands, and in place of the parent's. */
  readonly handlers?: Handlers;
  readonly revisions?: Revisions;
  /** A subcommand that does not exist is found out only when it is run, by this. */
  readonly otherwise?: Handler;
}

/** Only adds a check. */
export function first(check: (call: Call) => void): Revision {
  return (call, usual) => {
    check(call);
    return usual(call);
  };
}

/** One change for each of these names, which are separated by spaces. */
export function each<Change>(names: string, change: Change): Record<string, Change> {
  return Object.fromEntries(names.split(' ').map((name) => [name, change]));
}

function changeSpec(spec: CommandSpec, { usage, arity, flags, keys }: SpecChange): CommandSpec {
  const list = usage === undefined ? spec.arguments : parseUsage(usage);
  return {
    ...spec,
    arguments: list,
    syntax: formatHint(list),
    arity: arity ?? spec.arity,
    flags: flags?.split(' ').filter(Boolean) ?? spec.flags,
    keySpecs: keys ?? spec.keySpecs,
  };
}

function revised(name: string, handler: Handler | undefined, revisions: Revisions = {}): Handler | undefined {
  for (const key of new Set([name, name.split('|')[0]!])) {
    const [revision, usual] = [revisions[key], handler];
    if (revision && usual) handler = (call) => revision(call, usual);
  }
  return handler;
}

function changeCommand(command: Command, changes: CommandChanges): Command {
  const { name } = command.spec;
  const { handlers, otherwise, revisions, specs } = changes;
  const change = specs?.[name];
  const own: Command = {
    ...command,
    ...(change && join(changeSpec(command.spec, change), {})),
    handler: revised(name, handlers?.[name] ?? command.handler, revisions),
  };
  if (!command.subcommands) return own;
  const named = changeCommands([...command.subcommands.values()], changes, `${name}|`).map(
    (sub) => [sub.spec.name.slice(name.length + 1), sub] as const,
  );
  return {
    ...own,
    spec: { ...own.spec, subcommands: new Map(named.map(([word, { spec }]) => [word, spec])) },
    subcommands: new Map(named),
    otherwise: otherwise && { ...own, subcommands: undefined, handler: revised(name, otherwise, revisions) },
  };
}

/** With a `prefix`, these are the subcommands of one command. */
export function changeCommands(table: readonly Command[], changes: CommandChanges, prefix = ''): Command[] {
  const { added = [], handlers = {}, removed } = changes;
  const own = added.filter(({ name }) => name.slice(0, name.indexOf('|') + 1) === prefix);
  return [...table.filter(({ spec }) => !removed?.(spec)), ...own.map((spec) => join(spec, handlers))].map(
    (command) => changeCommand(command, changes),
  );
}
