import { expect, it } from 'vitest';
import { Session } from '../../../world/session';
import { FIRST_COMMANDS, suggestForKey, suggestForKeyspace } from './suggest';

const KEY = '"my 键"';
const VALUES = {
  int: `SET ${KEY} 7`,
  embstr: `SET ${KEY} text`,
  raw: `SET ${KEY} ${'x'.repeat(50)}`,
  list: `RPUSH ${KEY} a b c`,
  'packed hash': `HSET ${KEY} "a field" 1`,
  'hash table': `HSET ${KEY} "a field" ${'x'.repeat(70)}`,
  stream: `XADD ${KEY} * a 1\nXADD ${KEY} * a 2`,
  'stream with a group': `XADD ${KEY} * a 1\nXADD ${KEY} * a 2\nXGROUP CREATE ${KEY} "a group" 0\nXREADGROUP GROUP "a group" c COUNT 1 STREAMS ${KEY} >`,
  bitmap: `SETBIT ${KEY} 9 1`,
  HyperLogLog: `PFADD ${KEY} a b`,
  map: `GEOADD ${KEY} 0 51 "a place" 0.01 51 another`,
  intset: `SADD ${KEY} 1 2`,
  set: `SADD ${KEY} "a member"`,
  'packed sorted set': `ZADD ${KEY} 1 "a member"`,
  skiplist: `CONFIG SET zset-max-listpack-entries 0\nZADD ${KEY} 1 "a member"`,
};

async function sessionAfter(setup: string) {
  const session = new Session({ now: () => 0, pause: () => Promise.resolve() });
  await session.create({ seed: 1, startDate: 0 });
  return { session, scene: (await session.submit(1, setup)).trace!.trace.after };
}

it.each(Object.entries(VALUES))('every suggestion for a %s finds or changes something', async (_, setup) => {
  const { scene } = await sessionAfter(setup);
  const suggestions = [
    ...suggestForKey(scene.key!),
    ...suggestForKeyspace(scene.keyspace, KEY),
    ...FIRST_COMMANDS,
  ];
  for (const { line } of suggestions) {
    const { session } = await sessionAfter(setup);
    const { entries, trace } = await session.submit(1, line);
    expect(entries[0]?.output, line).toEqual([{ kind: 'reply', text: expect.not.stringContaining('(nil)') }]);
    expect(trace?.trace.steps.length, line).toBeGreaterThan(0);
  }
});

it.each(['bitmap', 'HyperLogLog', 'map'] as const)(
  'a %s is still one after its suggestions',
  async (name) => {
    const { session, scene } = await sessionAfter(VALUES[name]);
    const lines = suggestForKey(scene.key!).map(({ line }) => line);
    expect(lines.join('\n')).not.toMatch(/^(APPEND|ZADD) /m);
    const { trace } = await session.submit(1, [...lines, ...lines].join('\n'));
    expect(trace?.trace.after.key?.value?.parts[0]?.part).toBe('overlay');
  },
);
