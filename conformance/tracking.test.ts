/** Client-side caching, against real Redis: who hears which invalidation, and when. */
import { describe, expect, onTestFinished, test } from 'vitest';
import { TestServer } from '../src/engine/testing';
import { Dice } from './differential/generators/dice';
import { hasRedis, startRedis } from './real-redis';
import { engineStage, play, realStage } from './server/stage';

const KEYS = ['a', 'ab', 'b', 'c:1'];

class Session extends Dice {
  line() {
    const name = this.pick(['x', 'y', 'z']);
    const requests = this.weighted(
      [10, () => [this.command()]],
      [3, () => [this.options(name)]],
      [
        2,
        () => [
          `CLIENT CACHING ${this.pick(['yes', 'no', 'maybe'])}`,
          ...this.maybe(0.2, 'CLIENT GETNAME'),
          this.command(),
        ],
      ],
      [2, () => ['MULTI', ...this.times(3, () => this.command()), 'EXEC']],
      [2, () => [`EVAL "return redis.pcall(unpack(ARGV))" 1 ${this.pick(KEYS)} ${this.command()}`]],
      [
        2,
        () => [
          this.pick([
            'HELLO 3',
            'HELLO 3',
            'HELLO 3',
            'HELLO 2',
            'CLIENT TRACKING OFF',
            'CLIENT TRACKINGINFO',
            'CLIENT GETREDIR',
          ]),
        ],
      ],
      [
        1,
        () => [
          this.pick([
            'RESET',
            'FLUSHDB',
            'SELECT 1',
            'SELECT 0',
            'SWAPDB 0 1',
            'NOSUCH',
            `BLPOP ${this.pick(KEYS)} -1`,
          ]),
        ],
      ],
    );
    return `${name}: ${requests.join(' ; ')}`;
  }

  options(name) {
    const mode = this.pick([
      '',
      '',
      'OPTIN',
      'OPTOUT',
      'BCAST',
      'BCAST PREFIX a PREFIX c:',
      'BCAST PREFIX ab',
      'PREFIX a',
      'OPTIN OPTOUT',
    ]);
    // Redis goes through a prefix's clients in the order of their addresses, so only one may redirect.
    const rest = [
      ...this.maybe(0.3, 'NOLOOP'),
      ...this.maybe(
        mode.startsWith('BCAST') && name !== 'x' ? 0 : 0.3,
        `REDIRECT ${this.pick(['@s', '@t', '0', 'x'])}`,
      ),
    ];
    return `${this.chance(0.5) ? 'CLIENT TRACKING OFF ; ' : ''}CLIENT TRACKING ON ${mode} ${rest.join(' ')}`.trim();
  }

  command() {
    const reads =
      'GET K; GET K; MGET K K; EXISTS K; TTL K; TYPE K; LRANGE K 0 -1; STRLEN K; XLEN K; SORT_RO K; PFCOUNT K';
    const writes = `SET K 1; INCR K; DEL K K; MSET K 1 K 2; RPUSH K 1; LPOP K; RENAME K K; COPY K K REPLACE; MOVE K 1; PERSIST K;
      PEXPIREAT K 1; SETNX K 3; GETDEL K; PFADD K 1; XADD K 1-* f v; XGROUP CREATE K g 0 MKSTREAM; SORT K STORE K; SETBIT K 1 0; SADD K 1`;
    return this.pick(this.pick([reads, writes]).split(/;\s*/)).replace(/\bK\b/g, () => this.pick(KEYS));
  }
}

async function expectAlike(script) {
  const redis = await startRedis();
  onTestFinished(() => redis.stop());
  const engine = new TestServer({ profile: redis.profile, startDate: Date.now(), settings: { save: '' } });
  // Replies name the IDs of clients, so both servers must go on from the same one.
  engine.run('PING');
  engine.server.clients.lastId = (await redis.send(['CLIENT', 'ID'])).reply.value;
  const [expected, actual] = [await play(realStage(redis), script), await play(engineStage(engine), script)];
  const at = expected.findIndex((line, index) => line !== actual[index]);
  const around = (lines) => (at < 0 ? [lines.length] : lines.slice(Math.max(0, at - 30), at + 3));
  expect(around(actual)).toEqual(around(expected));
  const figures = ({ raw }) => raw.match(/^tracking_total.*/gm);
  expect(figures(engine.run('INFO'))).toEqual(figures(await redis.send(['INFO'])));
  return expected.join('\n');
}

describe.skipIf(!hasRedis)('as in Redis', () => {
  test('generated sessions hear the same invalidations', async () => {
    const session = new Session(Number(process.env.DIFFERENTIAL_SEED ?? 1));
    const lines = session.times(2500, () => session.line());
    const listeners = ['s: SUBSCRIBE __redis__:invalidate', 't: HELLO 3'];
    const heard = await expectAlike([...listeners, ...lines, 'x: RESET', 'y: RESET', 'z: RESET'].join('\n'));
    for (const who of 'stxyz') expect(heard).toMatch(new RegExp(`^ {2}${who} <- .*invalidate`, 'm'));
    for (const word of ['caching-yes|caching-no|optin', 'overlaps', 'noloop'])
      expect(heard).toMatch(new RegExp(word));
  });

  test('expiry, a woken client, a broken redirection, muted replies and the limit', async () => {
    const heard = await expectAlike(`
      s: SUBSCRIBE __redis__:invalidate
      x: HELLO 3 ; CLIENT TRACKING ON NOLOOP ; SET t 1 PX 300 ; GET t
      wait 700
      x: CLIENT TRACKING ON ; LLEN jobs ; LLEN done ; BLMOVE jobs done LEFT LEFT 0
      y: RPUSH jobs 1
      x: GET m ; CLIENT REPLY OFF
      y: SET m 1
      x: CLIENT REPLY ON ; CLIENT TRACKING ON REDIRECT @s ; GET m
      s: hangs up
      y: DEL m
      x: CLIENT TRACKINGINFO ; CLIENT TRACKING ON ; MGET 1 2 3 4 5 ; CLIENT TRACKING OFF
      z: CLIENT TRACKING ON ; CONFIG SET tracking-table-max-keys 2 ; PING ; CLIENT TRACKING OFF`);
    expect(heard).toContain('tracking-redir-broken');
  });

  test('the table takes the same memory', async () => {
    const redis = await startRedis();
    onTestFinished(() => redis.stop());
    const engine = new TestServer({ profile: redis.profile });
    const growth = async (send) => {
      const used = async () => Number(/used_memory:(\d+)/.exec((await send(['INFO', 'memory'])).raw)[1]);
      await send(['CLIENT', 'TRACKING', 'ON']);
      const before = await used();
      for (let page = 0; page < 200; page++)
        await send(['EXISTS', ...Array.from({ length: 250 }, (_, n) => `user:${page * 250 + n}`)]);
      return (await used()) - before;
    };
    const ratio = (await growth(async (args) => engine.send(args))) / (await growth(redis.send));
    expect(Math.abs(ratio - 1)).toBeLessThan(0.02);
  });
});
