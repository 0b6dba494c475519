import { expect, test } from 'vitest';
import { hashPassword } from '../../engine/acl/hash';
import { start } from '../session.test-helpers';

const files = (texts) =>
  Object.entries(texts).map(([name, text]) => ({ name, data: new TextEncoder().encode(text) }));

async function open(texts, topology = 'single') {
  const world = await start(0, { topology });
  const checked = await world.session.checkFiles(files(texts), 0);
  const said = checked.ok ? await world.ask(checked.line) : checked.problem.en;
  const setting = async (name, port = 6379, login = '') =>
    /"([^"]*)"$/.exec(await world.ask(`:connect ${port}\n${login}\nCONFIG GET ${name}`))?.[1];
  return { ...world, ...checked, said, setting };
}

test('an include is read in its place, by its name or a pattern, and its troubles name it', async () => {
  const { report, setting, ask } = await open({
    'redis.conf':
      'hz 11\r\ntimeout 5\r\nINCLUDE /etc/redis/base.inc\r\ntimeout 7\r\ninclude conf.d/?0-*.conf\r\ninclude gone.conf',
    'base.inc': '\ufeffhz 12\ntimeout 6\nnonsense',
    '20-b.conf': 'maxclients 20',
    '10-a.conf': 'maxclients 10\nport 1',
    'old.conf': 'hz 99',
  });
  expect(report.unused).toEqual(['old.conf']);
  expect(report.config.refused).toMatchObject([{ file: 'base.inc', line: 3 }]);
  expect(report.config.ignored).toMatchObject([
    { file: '10-a.conf', line: 2 },
    { file: null, line: 6, name: 'include' },
  ]);
  await ask(':restart fresh');
  expect([await setting('hz'), await setting('timeout'), await setting('maxclients')]).toEqual([
    '12',
    '7',
    '20',
  ]);
});

test('includes that never end are refused', async () => {
  const loop = { 'a.conf': 'include b.conf', 'b.conf': 'include a.conf' };
  expect((await open(loop)).said).toMatch(/without end/);
  expect((await open({ ...loop, 'redis.conf': 'include a.conf' })).said).toMatch(/without end/);
  const doubling = Array.from({ length: 40 }, (_, n) => [`${n}.conf`, `include ${n + 1}.conf\n`.repeat(2)]);
  expect((await open(Object.fromEntries(doubling))).said).toMatch(/at most 1 MB/);
});

test('the node that a failover promotes has the config, and so has one that is added', async () => {
  const world = await open(
    { 'redis.conf': '\ufeffmin-replicas-to-write 1\nreplicaof 10.0.0.1 6379\nrequirepass "a b"' },
    'sentinel',
  );
  const { ask, report, setting } = world;
  expect(report.config.ignored).toMatchObject([{ line: 2 }]);
  expect(await ask('AUTH "a b"\nSET pet cat\n:wait 1s')).toBe('OK\nOK');
  await ask(':crash 6379\n:wait 20s\n:add replica 6390\n:wait 10s');
  expect(await ask(':on 26379 SENTINEL get-master-addr-by-name mymaster')).toMatch(/"638[01]"/);
  for (const port of [6380, 6381, 6390]) {
    expect(await setting('min-replicas-to-write', port, 'AUTH "a b"')).toBe('1');
    expect(await ask('GET pet')).toBe('"cat"');
  }
  expect(await world.session.open(world.run)).toMatchObject({ ok: true, diverged: null });
});

test('a cluster keeps its slots and its data under a new config', async () => {
  const { ask, session } = await start(0, { topology: 'cluster' });
  await ask('SET a 1\nSET b 2');
  const conf = 'cluster-enabled yes\ncluster-config-file nodes-7000.conf\ncluster-node-timeout 9000';
  const { line, report } = await session.checkFiles(files({ 'redis.conf': conf }), 0);
  expect(report.config.ignored).toMatchObject([{ line: 2 }]);
  expect(await ask(line)).toContain('All 6 data nodes');
  expect(await ask('GET a\nGET b')).toMatch(/"1"[^]*"2"/);
  expect(await ask(':on 6384 CONFIG GET cluster-node-timeout\n:on 6384 ROLE')).toMatch(
    /"9000"[^]*"connected"/,
  );
  for (const locked of ['requirepass x', 'user default on >x ~* +@all', 'user default off'])
    expect((await open({ 'redis.conf': locked }, 'cluster')).said).toMatch(/no password/);
});

const ALL = '~* &* +@all';
const WITH_FILE = 'aclfile /etc/redis/users.acl\nrequirepass pw';

test.each([
  ['a user line', { 'more.conf': `requirepass old\r\nUSER default on >pw ${ALL}` }, 'AUTH pw'],
  [
    'an ACL file',
    { 'more.conf': 'aclfile users.acl', 'users.acl': `\ufeffuser default on >pw ${ALL}\r\n` },
    'AUTH pw',
  ],
  [
    'a hash',
    { 'more.conf': WITH_FILE, 'users.acl': `user default on #${hashPassword('pw')} ${ALL}` },
    'AUTH pw',
  ],
  ['an ACL file that has none', { 'more.conf': WITH_FILE, 'users.acl': 'user shop on nopass' }, ''],
])('replicas and Sentinels take the default user’s password from %s', async (_, more, login) => {
  const { ask, report } = await open({ 'redis.conf': 'include more.conf', ...more }, 'sentinel');
  expect(report.choices).toEqual([]);
  await ask(`${login}\nSET pet cat\n:wait 1s\n:crash 6379\n:wait 20s`);
  const [port] = /638[01]/.exec(await ask(':on 26379 SENTINEL get-master-addr-by-name mymaster'));
  expect(await ask(`:connect ${port}\n${login}\nGET pet`)).toMatch(/"cat"$/);
});

test('with the default user off, the report says what the Sentinels need, and that works', async () => {
  const conf = `user default off\nuser admin on >pw ${ALL}\nmasteruser admin\nmasterauth pw`;
  const { ask, report } = await open({ 'redis.conf': conf }, 'sentinel');
  expect(report.choices[0].en).toContain('SENTINEL SET mymaster auth-user NAME auth-pass PASSWORD');
  for (const port of [26379, 26380, 26381])
    await ask(`:on ${port} SENTINEL SET mymaster auth-user admin auth-pass pw`);
  await ask(':wait 15s\n:crash 6379\n:wait 20s');
  expect(await ask(':on 26379 SENTINEL get-master-addr-by-name mymaster')).toMatch(/"638[01]"/);
});

test('a shared run hides the passwords of an included config and an ACL file, and its logins still work', async () => {
  const { ask, session } = await open({
    'redis.conf': 'include more.inc\r\n',
    'more.inc': '\ufeffMasterAuth "secret one"\r\naclfile users.acl',
    'users.acl': `\ufeffuser shop on >secret"two >secret'three ${ALL}\r\nuser default on >secret ${ALL}\r\n`,
  });
  expect(await ask(`AUTH shop "secret'three"`)).toBe('OK');
  const { run, enclosed } = await session.redact({ files: true, later: true, passwords: false }, '');
  const texts = enclosed[0].files.map(({ name, data }) => [name, new TextDecoder().decode(data)]);
  expect(JSON.stringify([run, texts])).not.toMatch(/secret|two|three/);
  expect(run.lines[1].text).toBe('AUTH shop hidden-1');
  const received = await open(Object.fromEntries(texts));
  expect(await received.ask(`${run.lines[1].text}\nSET pet cat`)).toBe('OK\nOK');
});
