/**
 * Scenarios recorded from Redis 7.0.15, replayed on the engine. `7.0.jsonl` and `pitfalls.jsonl` come from the
 * upstream build. `edges.jsonl` comes from Debian's, and holds only replies on which the builds agree.
 *
 * The snapshot pins how many steps of each are checked, so that none is skipped unnoticed. When the engine
 * learns a command, run `npx vitest run conformance/recordings.test.ts --update`: the counts should only rise.
 */
import { expect, test } from 'vitest';
import { startEngine } from './engine';
import { readScenarios, replay } from './replay';

const scenarios = ['7.0.jsonl', 'pitfalls.jsonl', 'edges.jsonl'].flatMap(readScenarios);

for (const scenario of scenarios) {
  test(scenario.name, async () => {
    const [checked, total] = [await replay(startEngine({}), scenario), scenario.steps.length];
    const status = checked === total ? 'whole' : checked > 0 ? 'partial' : 'waiting';
    expect(`${status}: ${checked} of ${total} steps`).toMatchSnapshot();
  });
}
