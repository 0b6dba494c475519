import { expect, test } from 'vitest';
import { COMMAND_SPECS } from '../../engine/commands/specs';
import { SUMMARIES_ZH } from './summaries.zh';

test('every command and subcommand has a Chinese summary, and nothing else does', () => {
  const specs = [...COMMAND_SPECS.values()].flatMap((spec) => [spec, ...(spec.subcommands?.values() ?? [])]);
  expect(Object.keys(SUMMARIES_ZH).sort()).toEqual(specs.map((spec) => spec.name).sort());
  for (const summary of Object.values(SUMMARIES_ZH)) expect(summary).toMatch(/\p{Script=Han}/u);
});
