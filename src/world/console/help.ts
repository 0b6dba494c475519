import { COMMAND_SPECS, type CommandSpec } from '../../engine/commands/specs';
import type { Localized, Output } from '../api';
import { nearest } from './advice';
import type { Directive } from './directive';
import { DIRECTIVES } from './directives';
import { findCommand, GROUPS, type Specs, titleOf } from './grammar';
import { HELP, MESSAGES } from './messages';
import { SUMMARIES_ZH } from './summaries.zh';
import { displayLine } from './words';

const withSubcommands = (spec: CommandSpec): CommandSpec[] => [spec, ...(spec.subcommands?.values() ?? [])];

function describeCommand(spec: CommandSpec, withGroup: boolean): Localized {
  const summary = { en: spec.summary, zh: SUMMARIES_ZH[spec.name] ?? spec.summary };
  return HELP.command(
    `${titleOf(spec)} ${spec.syntax}`.trim(),
    summary,
    spec.since,
    withGroup ? spec.group : null,
  );
}

function describeDirective([name, { syntax, summary, example }]: [string, Directive]): Localized {
  return HELP.directive(`${name} ${syntax}`, summary, example);
}

function pagesOn(topic: string[], own: Specs): Localized[] {
  const name = topic[0]?.toLowerCase();
  if (name === undefined) return [HELP.general(GROUPS)];
  if (name.startsWith(':'))
    return [...DIRECTIVES].filter(([key]) => key.startsWith(name)).map(describeDirective);
  if (name.startsWith('@')) {
    // Older releases, and so most tutorials, write `@sorted_set`.
    const group = name.slice(1).replace('_', '-');
    const specs = [...own.values()].flatMap(withSubcommands).filter((spec) => spec.group === group);
    return specs.map((spec) => describeCommand(spec, false));
  }
  const found = findCommand(topic, own);
  if (found) return withSubcommands(found.spec).map((spec) => describeCommand(spec, true));
  return [...DIRECTIVES].filter(([key]) => key === `:${name}`).map(describeDirective);
}

/** `HELP`, `HELP command`, `HELP @group` and `HELP :line`. */
export function help(topic: string[], own: Specs = COMMAND_SPECS): Output {
  const pages = pagesOn(topic, own);
  if (pages.length === 0) {
    const closest = nearest(topic[0]!, [...own.keys(), ...GROUPS, ...DIRECTIVES.keys()]);
    return { kind: 'refused', text: MESSAGES.noHelp(displayLine(topic[0]!.slice(0, 40)), closest) };
  }
  const join = (language: keyof Localized): string => pages.map((page) => page[language]).join('\n\n');
  return { kind: 'help', text: { en: join('en'), zh: join('zh') } };
}
