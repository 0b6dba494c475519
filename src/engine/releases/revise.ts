/** What releases make their command tables with. */

import type { CommandSpec } from '../commands/specs';
import type { Command } from '../commands/table';
import type { ReplyWriter } from '../protocol/writer';
import type { Call, Handler } from '../server/call';

/** A handler that stands in front of 7.0's, and may pass the call on to it. */
export type Revision = (call: Call, usual: Handler) => ReturnType<Handler>;

/** By name. That of a command with subcommands stands in front of each of them. */
export type Revisions = Readonly<Partial<Record<string, Revision>>>;

/** Only adds a check. */
export function first(check: (call: Call) => void): Revision {
  return (call, usual) => {
    check(call);
    return usual(call);
  };
}

/** Takes back the one text that has been written since `mark`, so that it can be sent in another form. */
export function takeText(reply: ReplyWriter, mark: number): string {
  const written = reply.since(mark);
  reply.truncate(mark);
  return written.replace(/^.*\r\n(txt:)?/, '').slice(0, -2);
}

export function withSpec(command: Command, changes: Partial<CommandSpec>): Command {
  return { ...command, spec: { ...command.spec, ...changes } };
}

export function withSubcommands(command: Command, subcommands: readonly Command[]): Command {
  const named = subcommands.map((each) => [each.spec.name.split('|')[1]!, each] as const);
  return {
    ...withSpec(command, { subcommands: new Map(named.map(([name, { spec }]) => [name, spec])) }),
    subcommands: new Map(named),
  };
}

export function revise(command: Command, revisions: Revisions): Command {
  const { name } = command.spec;
  let { handler } = command;
  for (const key of new Set([name, name.split('|')[0]!])) {
    const [revision, usual] = [revisions[key], handler];
    if (revision && usual) handler = (call) => revision(call, usual);
  }
  const revised = {
    ...command,
    handler,
    otherwise: command.otherwise && revise(command.otherwise, revisions),
  };
  const subcommands = Array.from(command.subcommands?.values() ?? [], (each) => revise(each, revisions));
  return subcommands.length > 0 ? withSubcommands(revised, subcommands) : revised;
}
