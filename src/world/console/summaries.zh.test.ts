import { expect, test } from 'vitest';
import { commandTable } from '../../engine/commands/table';
import { RELEASES, buildOf, loadProfile } from '../../engine/machine/profile';
import { SUMMARIES_ZH } from './summaries.zh';

test('every command and subcommand of every release has a Chinese summary, and nothing else does', async () => {
  const table = commandTable({});
  const profiles = await Promise.all(Object.keys(RELEASES).map((version) => loadProfile(buildOf(version))));
  const names = profiles
    .flatMap(({ parts }) => parts.commands?.(table) ?? table)
    .flatMap(({ spec }) => [spec, ...(spec.subcommands?.values() ?? [])].map(({ name }) => name));
  expect(Object.keys(SUMMARIES_ZH).sort()).toEqual([...new Set(names)].sort());
  for (const summary of Object.values(SUMMARIES_ZH)) expect(summary).toMatch(/\p{Script=Han}/u);
});
