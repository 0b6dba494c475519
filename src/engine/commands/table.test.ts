// docs/commands.md is this test's snapshot: `npx vitest run table --update` writes it.
import { format } from 'prettier';
import { expect, it } from 'vitest';
import { ALL_HANDLERS } from './all';
import { commandTable } from './table';

/** Why a command, or some of its subcommands, answers that it is not modelled. */
const REASONS = {
  'Modules are native code.': 'module',
  'The Script view steps through a script instead.': 'script',
};

const commands = commandTable(ALL_HANDLERS);
const code = (text) => `\`${text.replaceAll('|', '\\|')}\``;
const reasonFor = (name) => Object.keys(REASONS).find((reason) => REASONS[reason].split(' ').includes(name));

function lacks({ handler, subcommands }) {
  if (!subcommands) return handler ? [] : 'all';
  const own = [...subcommands].filter(([name]) => name !== 'help');
  const missing = own.filter(([, sub]) => !sub.handler).map(([name]) => code(name.toUpperCase()));
  return missing.length === own.length ? 'all' : missing;
}

function status(command) {
  const missing = lacks(command);
  const reason = reasonFor(command.spec.name);
  if (missing === 'all') return `No. ${reason}`;
  if (command.spec.name === 'debug') return 'In part. `DEBUG HELP` lists what is there.';
  return missing.length > 0 ? `Except ${missing.join(', ')}. ${reason}` : 'Yes';
}

function section(group) {
  const rows = commands
    .filter(({ spec }) => spec.group === group)
    .map(
      (command) =>
        `| ${code(command.spec.name.toUpperCase())} | ${command.spec.summary} | ${status(command)} |`,
    );
  return [`## ${group}`, '', '| Command | Does | Present |', '|-|-|-|', ...rows, ''].join('\n');
}

it('gives a reason for exactly the commands that lack something', () => {
  const lacking = commands.filter((command) => lacks(command).length > 0).map(({ spec }) => spec.name);
  expect(lacking.sort()).toEqual(Object.values(REASONS).join(' ').split(' ').sort());
  expect(commands).toHaveLength(240);
});

it('is what the manual lists', async () => {
  const present = commands.filter((command) => lacks(command) !== 'all').length;
  const page = [
    '# Commands\n',
    `Redscope runs ${present} of the ${commands.length} commands of Redis 7.0. The rest answer that they are not modelled. ` +
      '`HELP command` in the console gives the arguments. This page is generated from the command table, by ' +
      '`npx vitest run table --update`.\n',
    ...[...new Set(commands.map(({ spec }) => spec.group))].map(section),
  ];
  await expect(await format(page.join('\n'), { parser: 'markdown' })).toMatchFileSnapshot(
    '../../../docs/commands.md',
  );
});
