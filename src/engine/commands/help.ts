import type { ReplyWriter } from '../protocol/writer';

/** The reply to `OBJECT HELP` and its kind: Redis's layout, in our own words. */
export function replyWithHelp(
  reply: ReplyWriter,
  command: string,
  subcommands: ReadonlyMap<string, { syntax: string; summary: string }>,
): void {
  const lines = [`${command.toUpperCase()} <subcommand> [<arg> [value] [opt] ...]. Subcommands are:`];
  for (const [name, { syntax, summary }] of subcommands) {
    if (name !== 'help') lines.push(`${name.toUpperCase()} ${syntax}`.trimEnd(), `    ${summary}`);
  }
  lines.push('HELP', '    Prints this help.');
  reply.array(lines.length);
  for (const line of lines) reply.status(line);
}
