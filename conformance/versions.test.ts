/** The scenarios of `7.0.jsonl`, recorded from the other two releases. */
import { describe, expect, test } from 'vitest';
import { buildOf, loadProfile } from '../src/engine/machine/profile';
import { startEngine } from './engine';
import { readScenarios, replay } from './replay';

describe.for(['6.2', '7.2'] as const)('the recording of Redis %s', (version) => {
  test('replays exactly, with no step left out', { timeout: 60_000 }, async () => {
    const profile = await loadProfile(buildOf(version));
    for (const scenario of readScenarios(`${version}.jsonl`)) {
      const checked = await replay(startEngine({ profile }), scenario).catch((error) => error.message);
      expect.soft(checked, scenario.name).toBe(scenario.steps.length);
    }
  });
});
