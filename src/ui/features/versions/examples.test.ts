import { describe, expect, it } from 'vitest';
import { Session } from '../../../world/session';
import { inDialect } from '../../state/dialect';
import { DISK_EXAMPLES } from '../../views/examples/disk-library';
import { EXAMPLES, MORE_EXAMPLES } from '../../views/examples/library';
import { MEMORY_EXAMPLES } from '../../views/examples/memory-library';
import { SERVER_EXAMPLES } from '../../views/examples/server-library';

/** Which lines fail, and which landmarks the last one reaches. */
async function play({ seed, setup, command, next = [] }, version) {
  const session = new Session({ now: () => 0, pause: () => Promise.resolve() });
  await session.create({ seed, startDate: 1_700_000_000_000, version });
  const prepared = await session.submit(1, setup.map((line) => inDialect(line, [version])).join('\n'));
  const shown = await session.submit(prepared.client ?? 1, command);
  const after = await session.submit(1, next.join('\n'));
  const entries = [prepared, shown, after].flatMap((update) => update.entries);
  const failed = entries.filter(({ output }) =>
    output.some(({ kind }) => kind === 'error' || kind === 'refused'),
  );
  return {
    failed: failed.map(({ input }) => input),
    landmarks: [
      ...new Set(shown.entries.flatMap(({ landmarks }) => landmarks.map(({ kind }) => kind))),
    ].sort(),
    stepped: shown.trace !== null,
  };
}

/** Those that fill a server take seconds, and are left to a sweep. */
const isSmall = ({ setup }) => !/:traffic|POPULATE|unpack/.test(setup.join());
const ALL = [...EXAMPLES, ...MORE_EXAMPLES, ...SERVER_EXAMPLES, ...MEMORY_EXAMPLES, ...DISK_EXAMPLES];

describe.each(process.env.REDSCOPE_SEEDS ? ALL : ALL.filter(isSmall))('the example $id', (example) => {
  it('does on each version that it runs on what it does on 7.0', async () => {
    const usual = await play(example, '7.0');
    for (const version of ['6.2', '7.2'].filter((each) => !example.notOn?.includes(each)))
      expect(await play(example, version), version).toEqual(usual);
  });
});

it('settings are spelt so that both compared versions take them', () => {
  const line = 'CONFIG SET hash-max-listpack-entries 3 save ""';
  expect(inDialect(line, ['7.2', '6.2'])).toBe('CONFIG SET hash-max-ziplist-entries 3\nCONFIG SET save ""');
  expect(inDialect(line, ['7.0', undefined])).toBe(line);
});
