/** The scenarios of `7.0.jsonl`, recorded from the other releases. */
import { describe, expect, test } from 'vitest';
import { buildOf, loadProfile } from '../src/engine/machine/profile';
import { startEngine } from './engine';
import { readScenarios, replay } from './replay';

describe.for(['6.2', '7.2', '8.6', 'valkey-9.1'] as const)('the recording of %s', (version) => {
  test('replays exactly, with no step left out', { timeout: 60_000 }, async () => {
    const profile = await loadProfile(buildOf(version));
    const files = [`${version}.jsonl`, ...(/^[67]/.test(version) ? [] : [`${version}-commands.jsonl`])];
    for (const scenario of files.flatMap((file) => readScenarios(file))) {
      const checked = await replay(startEngine({ profile }), scenario).catch((error) => error.message);
      expect.soft(checked, scenario.name).toBe(scenario.steps.length);
    }
  });
});
