import { strFromU8, strToU8 } from 'fflate';
import { constants } from 'node:buffer';
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { hashPassword } from '../../../engine/acl/hash';
import { FILE_LIMITS } from '../../../engine/persistence/formats';
import { printed, see, start } from '../../../world/session.test-helpers';
import { enclose, repoint, unpack, withLoad, withoutHashes } from './enclosures';
import { SHARE_LIMITS } from './limits';
import { readShared } from './shared';

const NOTHING = { files: false, later: false, passwords: false };
const PLACE = { view: 'key', db: 0, key: null, pinned: false, hold: null, breakpoints: [], example: null };

const configWith = (password) => [
  { name: 'redis.conf', data: strToU8(`\ufeffRequirePass "${password}" # mine\r\nmaxmemory 9mb\r\n`) },
];

async function dumpOf(lines, startDate = 1_600_000_000_000) {
  const { session, submit } = await start(0, { startDate });
  await submit(`${lines}\nSAVE`);
  return [{ name: 'dump.rdb', data: await see(session, 'file', { name: 'dump.rdb' }) }];
}

async function runOn(files, lines) {
  const world = await start();
  const { line } = await world.session.checkFiles(files, 0);
  await world.submit(`SET before 1\n${line}\n${lines}`);
  return world;
}

async function send({ session }, choices = {}, place = PLACE) {
  return JSON.stringify(
    enclose({ redscope: 1, place }, await session.redact({ ...NOTHING, ...choices }, '')),
  );
}

async function receive(json) {
  const { shared } = readShared(json);
  const { session } = await start();
  let { run } = shared;
  for (const [hash, files] of unpack(shared))
    run = repoint(run, hash, (await session.checkFiles(files, 0)).hash);
  const texts = [...unpack(shared).values()].flat().map(({ data }) => strFromU8(data));
  return { session, opened: await session.open(run), text: texts.join('') };
}

describe('with its files left out', () => {
  test.each([false, true])('a run is sent the same whatever they hold (later lines: %s)', async (later) => {
    const dumps = [
      await dumpOf('SET pin 1234'),
      await dumpOf('SETRANGE pin 2000000 x\nDEBUG POPULATE 5000\nSELECT 3\nSET clicked 1', 1_650_000_000_000),
    ];
    const sent = [];
    for (const [index, dump] of dumps.entries()) {
      const world = await runOn(dump, 'GET pin\n:wait 1500ms\nKEYS *');
      await world.advance(2_000_000);
      await world.submit('DBSIZE');
      const place = {
        ...PLACE,
        db: index,
        key: { db: index, key: `clicked${index}` },
        offsets: [index],
        moment: { line: index, at: index, step: { kind: 'dict.hash', occurrence: index } },
        typed: `clicked${index}`,
        part: index,
        step: { trace: String(index), position: index, opened: [], past: false },
        slots: { picture: 'map', key: `clicked${index}` },
        cursor: { at: index, stop: null, heartbeats: false, app: true },
      };
      sent.push(await send(world, { later }, place));
    }
    expect(sent[1]).toBe(sent[0]);
    const { lines } = JSON.parse(sent[0]).run;
    expect(lines.map(({ text }) => text).slice(2)).toEqual(
      later ? ['GET pin', ':wait 1500ms', 'KEYS *', 'DBSIZE'] : [],
    );
    if (later) expect(lines.at(-1).at - lines[1].at).toBe(3_500_000);
  });

  test('a config’s password is hidden even if the config cannot be read', async () => {
    const { run } = await runOn(configWith('sesame'), 'AUTH sesame\nCONFIG GET requirepass');
    const world = await start();
    await world.session.open(run);
    expect(await world.session.missingLoad()).toBe(1);
    const sent = await send(world, { files: true, later: true });
    expect(sent).toContain('AUTH hidden-1');
    expect(sent).not.toMatch(/sesame|base64/);
    expect(sent).not.toContain(run.lines[1].text);
  });

  test('whoever is sent them separately can supply them', async () => {
    const dump = await dumpOf('SET pin 1234');
    const { session, opened } = await receive(await send(await runOn(dump, 'GET pin'), { later: true }));
    const { line } = await session.checkFiles(dump, 0);
    const whole = await session.open(withLoad(opened.run, await session.missingLoad(), line));
    expect(whole.diverged).toBeNull();
    expect(printed(whole)).toMatch(/"1234"$/);
    expect(await session.missingLoad()).toBeNull();
  });

  test('a lesson does not name them', () => {
    const lesson = (load) => ({ source: { text: `\`\`\`run\n:load ${load}\n\`\`\`` } });
    const dated = `${'ab'.repeat(16)} 2024-05-01T12:00:00.000Z skip 2,3`;
    expect(withoutHashes(lesson(dated))).toEqual(lesson('1'.padStart(32, '0')));
  });
});

test('files that the sender’s run passed over are passed over for the receiver', async () => {
  const log = { name: 'appendonly.aof', data: strToU8('*3\r\n$3\r\nSET\r\n$4\r\nfrom\r\n$3\r\naof\r\n') };
  const config = { name: 'redis.conf', data: strToU8('appendonly no') };
  const world = await runOn([log, config, ...(await dumpOf('SET from rdb'))], 'GET from');
  expect(printed((await receive(await send(world, { files: true }))).opened)).toMatch(/"rdb"$/);
  expect(await send(world)).not.toContain('skip');
});

describe('passwords', () => {
  const LINES = (password) => `AUTH wrong\nGET a\nAUTH "${password}"\nSET a 1\nCONFIG GET requirepass`;

  test.each([
    [
      'typed',
      async (password) => {
        const world = await start();
        await world.submit(`:restart --requirepass "${password}"\n${LINES(password)}`);
        return world;
      },
    ],
    ['in a config', (password) => runOn(configWith(password), LINES(password))],
  ])('%s leave no trace, and the run replays alike', async (_, runWith) => {
    const sent = await send(await runWith('芝麻 sesame'), { files: true });
    expect(await send(await runWith('绿豆 others'), { files: true })).toBe(sent);
    const { run } = JSON.parse(sent);
    expect(run.lines.every(({ outcome }) => outcome !== undefined)).toBe(true);
    const { opened } = await receive(sent);
    expect(opened.diverged).toBeNull();
    expect(printed(opened)).toMatch(/WRONGPASS.*\n(.*\n)*.*NOAUTH.*\n(.*\n)*OK\nOK\n.*\n.*"hidden-\d"$/);
  });

  test.each([
    ['a config', 'redis.conf'],
    ['an ACL file', 'users.acl'],
  ])('of users, typed or in %s, leave no trace, and each login goes as it did', async (_, name) => {
    const runWith = (password) => {
      const data = strToU8(`user ada on #${hashPassword(password)} ~a* +@all\n`);
      const lines = `AUTH ada wrong\nAUTH ada ${password}\nSET b 1\nACL SETUSER bob on >${password}2 ~* +set`;
      return runOn([{ name, data }], `${lines}\nAUTH bob ${password}\nAUTH bob ${password}2\nSET b 1`);
    };
    const sent = await send(await runWith('sesame'), { files: true });
    expect(await send(await runWith('others'), { files: true })).toBe(sent);
    const { opened } = await receive(sent);
    expect(opened.diverged).toBeNull();
    expect(
      printed(opened)
        .match(/WRONGPASS|NOPERM|^OK$/gm)
        .slice(-7)
        .join(' '),
    ).toBe('WRONGPASS OK NOPERM OK WRONGPASS OK OK');
  });

  test('go with the run if they are included', async () => {
    const world = await runOn(configWith('芝麻 sesame'), LINES('芝麻 sesame'));
    const { opened, text } = await receive(await send(world, { files: true, passwords: true }));
    expect(opened.diverged).toBeNull();
    expect(text).toContain('"芝麻 sesame" # mine\r\nmaxmemory 9mb');
    expect(printed(opened)).toContain('sesame');
  });
});

test('a run with neither files nor passwords is sent as it is', async () => {
  const world = await start();
  await world.submit('SET a 1\nINCR a');
  expect(JSON.parse(await send(world)).run).toMatchObject(world.run);
});

test('a saved run that encloses a dump still opens', async () => {
  const { opened } = await receive(
    readFileSync(new URL('fixtures/file-1-enclosed.json', import.meta.url), 'utf8'),
  );
  expect(opened).toMatchObject({ ok: true, diverged: null });
  expect(opened.entries.at(-1).output).toEqual([{ kind: 'reply', text: '"Ada"' }]);
});

test('the limits agree: what is enclosed can be loaded and fits in a file, and a file fits in a string', () => {
  expect(SHARE_LIMITS.enclosed).toBeLessThanOrEqual(FILE_LIMITS.file);
  expect((SHARE_LIMITS.enclosed * 4) / 3).toBeLessThan(SHARE_LIMITS.file);
  expect(SHARE_LIMITS.file).toBeLessThanOrEqual(constants.MAX_STRING_LENGTH);
});
