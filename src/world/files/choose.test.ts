import { describe, expect, test } from 'vitest';
import { see, start } from '../session.test-helpers';

const TODAY = Date.UTC(2030, 0, 1);
const STARTED = 1_700_000_000_000;
const text = (name, content) => ({ name, data: new TextEncoder().encode(content) });
const config = (content) => text('redis.conf', content);

async function filesAfter(script, modified, version) {
  const { session, submit } = await start(0, { version });
  await submit(script);
  const read = async ({ name }) => ({
    name: name.split('/').at(-1),
    data: await see(session, 'file', { name }),
    modified,
  });
  return Promise.all((await see(session, 'files')).map(read));
}

async function open(files, script) {
  const world = await start();
  const { report, line } = await world.session.checkFiles(files, TODAY);
  const answer = (await world.ask(`${line}\n${script}`)).split('\n').at(-1);
  return { ...world, report, line, answer, said: report.choices.map(({ en }) => en).join(' ') };
}

const AOF_ON = 'CONFIG SET appendonly yes\n:wait 1s';
const BOTH = `${AOF_ON}\nSET from aof\n:wait 2s\nCONFIG SET appendonly no\n:wait 1m\nSET from rdb\nSAVE`;

test.each([
  ['7.0', [config('appendonly no')], TODAY, 'rdb', /appendonly off.*Not used: appendonly\.aof\.1/],
  ['7.0', [config('hz 10')], TODAY, 'rdb', /appendonly off/],
  ['7.0', [config('APPENDONLY yes')], TODAY, 'aof', /appendonly on.*Not used: dump\.rdb\.$/],
  ['7.0', [], STARTED + 3000, 'rdb', /saved after the AOF’s last write/],
  ['7.0', [], TODAY, 'rdb', /No config says.*as in a Redis with no config.*Not used: appendonly/],
  ['6.2', [config('appendonly no')], TODAY, 'rdb', /Not used: appendonly\.aof\.$/],
  ['6.2', [config('appendonly yes')], TODAY, 'aof', /Not used: dump\.rdb\.$/],
])(
  'of a server’s folder, what Redis would read is read (%#)',
  async (version, configs, modified, from, why) => {
    const { answer, said, session, run } = await open(
      [...configs, ...(await filesAfter(BOTH, modified, version))],
      'GET from',
    );
    expect(answer).toBe(`"${from}"`);
    expect(said).toMatch(why);
    expect(await session.open(run)).toMatchObject({ diverged: null });
  },
);

const LIVE = `${AOF_ON}\n:wait 1m\nSET from rdb\nSAVE\n:wait 1m\nSET from aof\n:wait 2s`;
const STAMPED = 'CONFIG SET aof-timestamp-enabled yes';

test.each([
  ['a stale AOF with stamps', `${STAMPED}\n${BOTH}`, 'rdb', /saved after/],
  ['a live AOF with stamps', `${STAMPED}\n${LIVE}`, 'aof', /still being written/],
  ['an AOF with a newer base', `SET from rdb\nSAVE\n:wait 1m\n${AOF_ON}\nSET from aof`, 'aof', /still being/],
  ['a live AOF that does not show it', LIVE, 'rdb', /do not show which is newer/],
])('in a copied folder with no config, the files’ contents decide: %s', async (_, script, from, why) => {
  const { answer, said } = await open(await filesAfter(script, TODAY), 'GET from');
  expect([answer, said]).toEqual([`"${from}"`, expect.stringMatching(why)]);
});

test.each(['6.2', '7.0'])('a live AOF of %s is known by dates that no copy has reset', async (version) => {
  const files = (await filesAfter(LIVE, STARTED, version)).map((file) => ({
    ...file,
    modified: STARTED + (file.name === 'dump.rdb' ? 61_000 : file.name.endsWith('.aof') ? 121_000 : 0),
  }));
  expect((await open(files, 'GET from')).answer).toBe('"aof"');
});

describe.each(['6.2', '7.0', '7.2'])('the downloaded folder of %s', (version) => {
  async function folderAfter(script, modified) {
    const { session, submit } = await start(0, { version });
    await submit(script);
    const folder = await see(session, 'folder');
    return [...folder].map(([path, data]) => ({ name: path.split('/').at(-1), data, modified }));
  }
  const configIn = (files) => new TextDecoder().decode(files.find(({ name }) => name === 'redis.conf').data);

  test.each([undefined, TODAY])(
    'keeps its keys’ time left, whatever its files’ dates (%s)',
    async (date) => {
      const script = `CONFIG SET appendonly yes\nSET a 1\n:wait 1h\nSAVE\n:wait 10s\nSET t 1 EX 100\n:wait 30s\nSET b 2\n:wait 2s`;
      const { answer, report } = await open(await folderAfter(script, date), 'TTL t');
      expect([answer, report.data.guessed, report.config.refused]).toEqual(['(integer) 70', false, []]);
    },
    20_000,
  );

  test.each([
    ['rdb', BOTH],
    ['aof', LIVE],
  ])('is read from its %s, and has no password', async (from, script) => {
    const files = await folderAfter(`${script}\nCONFIG SET requirepass s3cret`);
    expect(configIn(files)).not.toContain('s3cret');
    expect((await open(files, 'GET from')).answer).toBe(`"${from}"`);
  });
});

test('a config that is on the disk is downloaded with the settings in force, each once', async () => {
  const { session } = await open(
    [config('hz 20\r\nAppendOnly yes'), ...(await filesAfter(`${AOF_ON}\nSET a 1`))],
    'CONFIG SET appendonly no',
  );
  const text = new TextDecoder().decode((await see(session, 'folder')).get('redis.conf'));
  expect(text.match(/^(hz|appendonly) .*/gim)).toEqual(['hz 20', 'appendonly no']);
});

test('a stored line that skips no file still reads the AOF', async () => {
  const { session, ask } = await start();
  const { hash } = await session.checkFiles([config('appendonly no'), ...(await filesAfter(BOTH))], TODAY);
  expect(await ask(`:load ${hash} 2023-11-14T22:13:20.000Z\nGET from`)).toMatch(/"aof"$/);
});

test('backups and other servers’ configs are passed over by name', async () => {
  const [[old], [present]] = await Promise.all([
    filesAfter('SET a old\nSAVE'),
    filesAfter('SET a new\nSAVE'),
  ]);
  const others = [
    old,
    text('nodes.conf', 'vars currentEpoch 0 lastVoteEpoch 0'),
    text('sentinel.conf', 'sentinel monitor m a 1 2'),
  ];
  const { answer, report } = await open(
    [config('dbfilename my.rdb'), { ...present, name: 'my.rdb' }, ...others],
    'GET a',
  );
  expect([answer, report.unused]).toEqual(['"new"', ['dump.rdb', 'nodes.conf', 'sentinel.conf']]);
});

test('an AOF opens beside a config that turns it off, with a word on that', async () => {
  const { answer, said } = await open(
    [config('appendonly no'), ...(await filesAfter(`${AOF_ON}\nSET a 1`))],
    'GET a',
  );
  expect([answer, said]).toEqual(['"1"', expect.stringMatching(/would start empty/)]);
});

test.each([
  ['the date of its last file', 'no', STARTED + 15_010, 100, false],
  ['its timestamps', 'yes', TODAY, 100, false],
  ['its first deadline, once it has been copied', 'no', TODAY, 1, true],
  ['its first deadline, with no date at all', 'no', undefined, 1, true],
])('an AOF that goes on after its base is dated by %s', async (_, stamps, modified, ttl, guessed) => {
  const script = `CONFIG SET aof-timestamp-enabled ${stamps}\n${AOF_ON}\n:wait 14s\nSET code 42 EX 100`;
  const { answer, report } = await open(await filesAfter(script, modified), 'TTL code');
  expect([answer, report.data.guessed]).toEqual([`(integer) ${ttl}`, guessed]);
});

test('a cluster’s config and a Sentinel’s point to where they belong', async () => {
  const { session } = await start();
  const { report } = await session.checkFiles([config('cluster-enabled yes')], TODAY);
  expect(report.config.ignored[0].text.en).toMatch(/Cluster topology/);
  for (const name of ['sentinel.conf', 'sentinel']) {
    const { problem } = await session.checkFiles(
      [text(name, 'port 26379\r\nSENTINEL monitor m a 1 2')],
      TODAY,
    );
    expect(problem.en).toMatch(/paste its text/);
  }
});
