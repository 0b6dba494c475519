/**
 * Fields that expire, against recordings of Redis 8.6 and Valkey 9.1. With one of those servers at hand, this compares
 * longer scripts with it too, and `FIELDS_RECORD=1` records it again:
 *
 *     REDSCOPE_REDIS=path/to/valkey-server npx vitest run conformance/fields.test.ts
 */
import { readFileSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { buildOf, loadProfile, versionOf } from '../src/engine/machine/profile';
import type { Command } from './differential/generators/words';
import { type Observed, observeEngine, observeServer } from './fields/observe';
import { script } from './fields/script';
import { startRedis } from './real-redis';

const recordingOf = (version: string): URL => new URL(`recordings/fields-${version}.json`, import.meta.url);
const commandsOf = ({ replies }: Observed): Command[] =>
  replies.map((line) => line.split(' → ')[0]!.split(' '));

/** Only around the first difference, since all that follows may differ too. */
function expectSame(actual: Observed, expected: Observed): void {
  for (const part of ['replies', 'log', 'events'] as const) {
    const at = expected[part].findIndex((line, index) => line !== actual[part][index]);
    const around = (lines: string[]): string[] =>
      at < 0 ? lines : lines.slice(Math.max(0, at - 12), at + 2);
    expect(around(actual[part]), part).toEqual(around(expected[part]));
  }
}

const live = process.env.REDSCOPE_REDIS ? await startRedis() : null;
await live?.stop();

describe.runIf(live?.profile.parts.fieldExpiry)('beside a live server', () => {
  test.for([1, 2, 3, 4])(
    'script %i has the same replies, log and notifications',
    { timeout: 120_000 },
    async (seed) => {
      const commands = script(seed, 2000);
      expectSame(await observeEngine(live!.profile, commands), await observeServer(commands));
    },
  );

  test.runIf(process.env.FIELDS_RECORD)('records it', async () => {
    const observed = await observeServer(script(1, 400));
    writeFileSync(recordingOf(versionOf(live!.profile)), `${JSON.stringify(observed, null, 2)}\n`);
  });
});

test.for(['8.6', 'valkey-9.1'] as const)('%s replies, logs and notifies as recorded', async (version) => {
  const recorded = JSON.parse(readFileSync(recordingOf(version), 'utf8')) as Observed;
  expectSame(await observeEngine(await loadProfile(buildOf(version)), commandsOf(recorded)), recorded);
});
