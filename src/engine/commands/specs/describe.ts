/** How `COMMAND INFO` and `COMMAND DOCS` lay out a spec. */
import type { ReplyWriter } from '../../protocol/writer';
import type { CommandSpec } from './define';
import type { KeySpec } from './key-spec';
import { legacyKeyRange } from './keys';
import type { Argument } from './usage';

/** A map's values: text, a number, something that writes itself, or nothing if the field is left out. */
type Fields = Record<string, string | number | (() => void) | undefined>;

function writeMap(reply: ReplyWriter, fields: Fields): void {
  const present = Object.entries(fields).filter(([, value]) => value !== undefined);
  reply.map(present.length);
  for (const [name, value] of present) {
    reply.bulk(name);
    if (typeof value === 'string') reply.bulk(value);
    else if (typeof value === 'number') reply.integer(value);
    else value!();
  }
}

export function writeFlags(reply: ReplyWriter, flags: readonly string[]): void {
  reply.set(flags.length);
  for (const flag of flags) reply.status(flag);
}

export function writeInfo(reply: ReplyWriter, spec: CommandSpec): void {
  reply.array(10);
  reply.bulk(spec.name);
  reply.integer(spec.arity);
  writeFlags(reply, spec.flags);
  for (const n of legacyKeyRange(spec)) reply.integer(n);
  writeFlags(reply, spec.categories);
  reply.set(spec.tips.length);
  for (const tip of spec.tips) reply.bulk(tip);
  reply.set(spec.keySpecs.length);
  for (const keySpec of spec.keySpecs) writeKeySpec(reply, keySpec);
  if (spec.subcommands) reply.array(spec.subcommands.size);
  else reply.set(0);
  for (const subcommand of spec.subcommands?.values() ?? []) writeInfo(reply, subcommand);
}

function writeKeySpec(reply: ReplyWriter, { flags, begin, find }: KeySpec): void {
  const writeSearch = ({ type, ...spec }: KeySpec['begin' | 'find']): void =>
    writeMap(reply, { type, spec: () => writeMap(reply, spec) });
  writeMap(reply, {
    flags: () => writeFlags(reply, flags),
    begin_search: () => writeSearch(begin),
    find_keys: () => writeSearch(find),
  });
}

export function writeDocs(reply: ReplyWriter, specs: readonly CommandSpec[]): void {
  reply.map(specs.length);
  for (const { name, summary, since, group, subcommands, arguments: list } of specs) {
    reply.bulk(name);
    writeMap(reply, {
      summary,
      since,
      group,
      arguments: list.length > 0 ? () => writeArguments(reply, list) : undefined,
      subcommands: subcommands && (() => writeDocs(reply, [...subcommands.values()])),
    });
  }
}

function writeArguments(reply: ReplyWriter, list: readonly Argument[]): void {
  reply.array(list.length);
  for (const { name, type, token, children, optional, multiple, multipleToken } of list) {
    const flags = [optional && 'optional', multiple && 'multiple', multipleToken && 'multiple_token'].filter(
      (flag) => typeof flag === 'string',
    );
    writeMap(reply, {
      name,
      type,
      token,
      flags: flags.length > 0 ? () => writeFlags(reply, flags) : undefined,
      arguments: children && (() => writeArguments(reply, children)),
    });
  }
}
