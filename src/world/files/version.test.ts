import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { printed, start } from '../session.test-helpers';

const TODAY = Date.UTC(2030, 0, 1);
const SAMPLES = new URL('../../../conformance/files/', import.meta.url);
const sample = (path) => ({ name: path.split('/').at(-1), data: readFileSync(new URL(path, SAMPLES)) });
const folder = (path) => readdirSync(new URL(path, SAMPLES)).map((name) => sample(`${path}/${name}`));
const text = (name, content) => ({ name, data: Buffer.from(content, 'latin1') });

/** The set `tags`, as a listpack of two. */
const dump = (format, release) =>
  text(
    'dump.rdb',
    `REDIS00${format}\xfa\x09redis-ver\x05${release}\x14\x04tags\x0d\x0d\0\0\0\x02\0\x81a\x02\x81b\x02\xff\xff${'\0'.repeat(8)}`,
  );

async function check(files, version) {
  const { session } = await start(0, { version });
  return session.checkFiles(files, TODAY);
}

test.each([
  ['a 6.2 dump', [sample('6.2/dump.rdb')], '7.2', '6.2'],
  ['a 6.2 AOF', [sample('6.2/appendonly.aof')], '7.0', '6.2'],
  ['a 7.0 dump', [sample('7.0/dump.rdb')], '6.2', '7.0'],
  ['a 7.2 AOF', folder('7.2/appendonlydir'), '7.0', '7.2'],
  ['an AOF of plain commands', folder('7.0/no-preamble/appendonlydir'), '6.2', '7.0'],
  ['an AOF of plain commands', folder('7.2/no-preamble/appendonlydir'), '7.2', '7.2'],
  [
    'a 6.2 AOF that 7.0 took over',
    [sample('6.2/appendonly.aof'), text('a.manifest', 'file appendonly.aof seq 1 type b')],
    '6.2',
    '7.0',
  ],
  ['a config', [text('redis.conf', 'hz 5')], '6.2', '6.2'],
])('%s opens on the version that fits (%#)', async (_, files, present, version) => {
  expect((await check(files, present)).report.version).toBe(version);
});

test.each([[11, '7.2.5', /on Redis 7\.2, the version that wrote it/]])(
  'a set of RDB %i is measured as a listpack',
  async (format, release, said) => {
    const files = [dump(format, release)];
    const { report } = await check(files, '7.0');
    expect(report.choices[0].en).toMatch(said);
    const { session, ask } = await start(0, { version: report.version });
    const { line } = await session.checkFiles(files, TODAY);
    expect(await ask(`${line}\nOBJECT ENCODING tags\nMEMORY USAGE tags`)).toMatch(
      /"listpack"\n\(integer\) 64$/,
    );
  },
);

const NOTE = `\x00\x04note\x02hi\xff${'\0'.repeat(8)}`;

test.each([
  ['REDIS0012\xfa\x09redis-ver\x057.4.2', '8.6', /^Redis 7\.4\.2 wrote it\. It opens on 8\.6, the nearest/],
  ['REDIS0013\xfa\x09redis-ver\x058.6.3', '8.6', /on Redis 8\.6, the version that wrote it/],
  [
    'REDIS0011\xfa\x0avalkey-ver\x058.1.3',
    'valkey-9.1',
    /^Valkey 8\.1\.3 wrote it\. It opens on Valkey 9\.1/,
  ],
  ['VALKEY080\xfa\x0avalkey-ver\x059.1.2', 'valkey-9.1', /on Valkey 9\.1, the version that wrote it/],
  ['VALKEY080', 'valkey-9.1', /^It opens on Valkey 9\.1\.$/],
])('a dump that begins %j opens on %s', async (head, version, said) => {
  const { report } = await check([text('dump.rdb', head + NOTE)], '7.0');
  expect(report).toMatchObject({ version, data: { keys: 1 } });
  expect(report.choices[0].en).toMatch(said);
});

test.each([
  ['REDIS0013', '7.2', 'Redis 8.6'],
  ['REDIS0012', 'valkey-9.1', 'Redis 8.6'],
  ['VALKEY080', '8.6', 'Valkey 9.1'],
])('a run that has loaded %s says, on %s, where it opens', async (head, other, needed) => {
  const files = [text('dump.rdb', head + NOTE)];
  const { version } = (await check(files, '7.0')).report;
  const { session, submit } = await start(0, { version });
  await submit((await session.checkFiles(files, TODAY)).line);
  const { entries } = await session.switchTo(other);
  const [{ differs }] = await session.compareWith({ version, lines: 1 }, entries);
  expect(differs.replies.own[0].text.en).toContain(`They open on ${needed}.`);
});

test('a dump with module data opens, and says what was left out', async () => {
  const json = (key) => `\x07\x01${key}\x81\x45\xe2\x52\x38\xdf\x91\x2c\x03\x05\x02{}\x00`;
  const own = '\xf7\x81\xb5\xeb\x2d\xff\xfa\xdd\x6c\x01\x02\x02\x00';
  const files = [text('dump.rdb', `REDIS0010${own}${json('a')}${json('b')}${NOTE}`)];
  const { session, ask } = await start();
  const { report, line } = await session.checkFiles(files, TODAY);
  expect(report.notes.map(({ en }) => en)).toEqual([
    'It holds 1 key.',
    expect.stringContaining('leaves out 2 keys of type ReJSON-RL (such as “a”); the data of test__rdb.'),
  ]);
  expect(await ask(`${line}\nKEYS *`)).toMatch(/1\) "note"$/);
});

test.each([11, 12])('a stored run of RDB %i keeps the version in its header', async (format) => {
  const { session, submit, run } = await start();
  const { line } = await session.checkFiles([dump(format, '7.2.5')], TODAY);
  await submit(`${line}\nOBJECT ENCODING tags`);
  const opened = await session.open(run);
  expect(opened).toMatchObject({ diverged: null, status: { version: '7.0' } });
  expect(printed(opened)).toMatch(/"hashtable"$/);
});

test('a config is judged by the version of the run, or of the data beside it', async () => {
  const config = text(
    'redis.conf',
    'set-max-listpack-entries 4\nlocale-collate ""\nloglevel nothing\nlist-max-listpack-size 3',
  );
  const refused = async (files, version) => (await check(files, version)).report.config.refused;
  expect(await refused([config], '7.2')).toEqual([]);
  expect(await refused([config, dump(11, '7.2.5')], '7.0')).toEqual([]);
  expect((await refused([config], '7.0')).map(({ line }) => line)).toEqual([1, 2, 3]);
  expect(await refused([config], '6.2')).toMatchObject([
    { text: { en: 'Redis 6.2 has no such setting.' } },
    { line: 2 },
    { text: { en: expect.stringMatching(/notice, warning\)$/) } },
    { text: { en: expect.stringMatching(/later version’s name/) } },
  ]);
});

test('what 6.2 did not take from a config stays out after a restart', async () => {
  const { session, ask } = await start(0, { version: '6.2' });
  const { line } = await session.checkFiles([text('redis.conf', 'shutdown-timeout 3\nhz 20')], TODAY);
  expect(await ask(`${line}\n:restart\nCONFIG GET hz`)).toMatch(/"20"$/);
});

test.each([[[sample('7.0/dump.rdb')]], [folder('7.0/no-preamble/appendonlydir')]])(
  'on a switch to 6.2, the line that loads 7.0’s files is marked as failing (%#)',
  async (files) => {
    const { session, submit } = await start();
    await submit((await session.checkFiles(files, TODAY)).line);
    const { entries } = await session.switchTo('6.2');
    const [{ differs }] = await session.compareWith({ version: '7.0', lines: 1 }, entries);
    expect(differs.replies).toMatchObject({
      own: [
        { kind: 'refused', text: { en: expect.stringMatching(/6\.2 cannot read .* open on Redis 7\.0/) } },
      ],
    });
    expect(differs.replies.other[0].text.en).toMatch(/keys/);
  },
);

test('on a switch, a line after which only one version’s server runs is marked with the reason', async () => {
  const { session, submit } = await start();
  const log = text('log.aof', '*4\r\n$5\r\nLMPOP\r\n$1\r\n1\r\n$1\r\nq\r\n$4\r\nLEFT\r\n');
  await submit(`:restart\n${(await session.checkFiles([log], TODAY)).line}`);
  const { entries } = await session.switchTo('6.2');
  const [restart, load] = await session.compareWith({ version: '7.0', lines: 2 }, entries);
  expect(restart.differs).toBeUndefined();
  expect(load.differs.replies.own[0].text.en).toMatch(/LMPOP is unknown/);
});
