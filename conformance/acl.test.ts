/** Users and their permissions, against real Redis. */
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { CATEGORIES } from '../src/engine/commands/specs/define';
import { fromArray, toArray } from '../src/engine/data/bytes';
import { TestServer } from '../src/engine/testing';
import { AclDice } from './acl/generator';
import { SCENARIOS } from './acl/scenarios';
import { workload } from './differential/generators/workload';
import { hasRedis, startRedis } from './real-redis';
import { engineStage, play, realStage } from './server/stage';

async function both(settings = {}) {
  const redis = await startRedis(Object.entries(settings).flatMap(([name, value]) => [`--${name}`, value]));
  onTestFinished(() => redis.stop());
  const engine = new TestServer({
    profile: redis.profile,
    startDate: Date.now(),
    settings: { save: '', ...settings },
  });
  return { redis, engine };
}

/** Before 7.2, Redis lists single commands in the order of a hash table. */
const inOrder = (text) =>
  text.replace(/(?<=@[a-z]+)( [+-][a-z][\w|:-]*)+/g, (rules) => rules.split(' ').sort().join(' '));

/** Of a log entry's client, the fields that ACL has a part in. Ages and dates are the clock's. */
const steady = (line) =>
  inOrder(line)
    .replace(/\$\d+\\r\\nid=.*? (name=\S*) .*?(multi=\S+) .*?(cmd=\S+ user=\S+).*?\\r/g, '$1 $2 $3')
    .replace(/(age-seconds|timestamp-[a-z-]+)\\r\\n(\$\d+\\r\\n|[,:])[\d.]+/g, '$1');

describe.skipIf(!hasRedis)('as in Redis', () => {
  test.for(Object.entries(SCENARIOS))('%s', { timeout: 30_000 }, async ([, script]) => {
    const { redis, engine } = await both();
    const expected = await play(realStage(redis), script);
    expect((await play(engineStage(engine), script)).map(steady)).toEqual(expected.map(steady));
  });

  test('each category has the same commands', async () => {
    const { redis, engine } = await both();
    const names = ({ reply }) => reply.items.map(({ text }) => text).sort();
    for (const category of CATEGORIES) {
      const args = ['ACL', 'CAT', category.slice(1)];
      expect(names(engine.send(args)), category).toEqual(names(await redis.send(args)));
    }
  });

  test('generated rules make the same users, who may do the same things', { timeout: 600_000 }, async () => {
    const { redis, engine } = await both();
    const seed = Number(process.env.DIFFERENTIAL_SEED ?? 1);
    const [dice, asks] = [new AclDice(seed), workload(seed, 'tiny')];
    const rounds = Number(process.env.DIFFERENTIAL_COMMANDS ?? 7000) / 14;
    const commands = dice.times(rounds, () => dice.round(() => asks.next().value)).flat();
    const expected = await Promise.all(commands.map((args) => redis.send(args)));
    for (const [at, args] of commands.entries()) {
      const [actual, wanted] = [engine.send(args), expected[at]].map(({ raw }) => inOrder(raw));
      if (actual !== wanted) expect(actual, args.join(' ')).toBe(wanted);
    }
    const heard = expected.map(({ raw }) => raw).join('');
    const dryRuns = redis.profile.release.startsWith('6.')
      ? []
      : ["' key", "' channel", "' command", 'Unmatched', '%W~'];
    for (const words of ['Syntax error', 'Unknown command', 'does not exist', 'resetkeys', ...dryRuns])
      expect(heard).toContain(words);
  });

  test('an ACL file is saved, loaded and refused alike', async () => {
    const folder = await mkdtemp(join(tmpdir(), 'redscope-acl-'));
    onTestFinished(() => rm(folder, { recursive: true }));
    const aclfile = join(folder, 'users.acl');
    await writeFile(aclfile, '');
    const { redis, engine } = await both({ aclfile });
    const { disk } = engine.server.machine;
    const agree = async (line) =>
      expect(inOrder(engine.run(line).raw), line).toBe(inOrder((await redis.send(line.split(' '))).raw));

    for (const line of ['ACL SETUSER ada on >pw ~a* &c +@read -get', 'ACL SAVE']) await agree(line);
    expect(inOrder(fromArray(disk.files.get('users.acl').data))).toBe(
      inOrder(await readFile(aclfile, 'latin1')),
    );
    for (const text of [
      '\r\nuser bob on  nopass (+get ~b*)\r\nuser default on nopass ~* +@all\n',
      'user bob +no what what\n# remark\nuser\nuser bob\nuser a\tb\nuser cy (+get',
      'user cy off',
    ]) {
      await writeFile(aclfile, text);
      disk.put('users.acl', toArray(text));
      for (const line of ['ACL LOAD', 'ACL LIST']) await agree(line);
    }
  });
});
