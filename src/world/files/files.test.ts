import { expect, test } from 'vitest';
import { printed, see, start } from '../session.test-helpers';

const TODAY = Date.UTC(2030, 0, 1);
const text = (name, content) => ({ name, data: new TextEncoder().encode(content) });

/** The files of a server that held one key with a deadline and one without. */
async function filesAfter(script) {
  const { session, submit } = await start();
  await submit(`SET pet cat\nSET code 42 EX 100\n${script}`);
  const read = async ({ name }) => ({
    name: name.split('/').at(-1),
    data: await see(session, 'file', { name }),
  });
  return Promise.all((await see(session, 'files')).map(read));
}

test.each([
  ['rdb', 'SAVE'],
  ['aof', 'CONFIG SET appendonly yes\n:wait 1s'],
])('an old %s keeps its keys, over a rewind and a reload', async (format, script) => {
  const files = await filesAfter(script);
  const world = await start();
  await world.submit('SET other 1\n:wait 5m');
  const { line, report, hash } = await world.session.checkFiles(files, TODAY);
  expect(report.data).toMatchObject({ format, keys: 2, expired: 0, expiredToday: 1 });
  expect(await world.ask(`${line}\nDBSIZE\nTTL code`)).toMatch(/\(integer\) 2\n\(integer\) 100$/);
  expect((await world.session.rewind({ line: 2, at: null })).status.databases).toEqual([{ db: 0, keys: 2 }]);

  const { session } = await start();
  const without = await session.open(world.run);
  expect(without).toMatchObject({ diverged: { line: 2, in: 'refused' }, run: { lines: world.run.lines } });
  expect(printed(without)).toMatch(/not in this browser/);
  session.findFilesIn(async (wanted) => (wanted === hash ? files : null));
  expect(await session.open(world.run)).toMatchObject({ diverged: null });
});

test('a config’s users are made, and a line that Redis would refuse is told without its password', async () => {
  const { session, ask } = await start();
  const conf = 'user ada on >pw ~a* +get # reader\nuser bob <s3cret\nuser ada\nuser cy +nosuch\naclfile ""';
  const { line, report } = await session.checkFiles([text('redis.conf', conf)], TODAY);
  expect(report.config.refused.map((note) => note.line)).toEqual([1, 2, 3, 4]);
  expect(JSON.stringify(report)).toMatch(/does not exist.*Duplicate user.*\+nosuch/);
  expect(JSON.stringify(report)).not.toContain('s3cret');
  expect(await ask(`${line}\nACL USERS\nAUTH ada pw\nGET b`)).toMatch(/"ada"\n2\) "default"\nOK\n.*NOPERM/);
  expect(await ask(':restart --user ada +what')).toMatch(/Bad setting 'user'.*\+what/);
});

test('users are carried over a restart as settings are, until it is a fresh one', async () => {
  const { session, ask } = await start();
  const { line } = await session.checkFiles([text('redis.conf', 'user ada on nopass +get')], TODAY);
  expect(await ask(`${line}\n:restart`)).not.toContain('carried over');
  expect(await ask('ACL SETUSER ada +set\nACL SETUSER bob\n:restart\nACL LIST')).toMatch(
    /carried over.*\+set.*user bob/s,
  );
  expect(await ask(':restart fresh\nACL LIST')).not.toMatch(/\+set|bob/);
  expect(await ask('ACL SETUSER cy\nCONFIG REWRITE\n:restart')).not.toContain('carried over');
});

test('an ACL file is read with its config, and one that is missing or wrong is told', async () => {
  const { session, ask } = await start();
  const conf = text('redis.conf', 'aclfile /etc/redis/users.acl');
  const check = (...files) => session.checkFiles(files, TODAY);
  expect((await check(conf)).report.config.ignored).toMatchObject([{ line: 1, name: 'aclfile' }]);
  expect(JSON.stringify(await check(conf, text('a.acl', 'user ada what')))).toContain(
    'a.acl:1: Syntax error',
  );
  const users = text('a.acl', 'user ada on nopass +@all');
  expect(JSON.stringify(await check(text('redis.conf', 'user bob'), users))).toContain('never from both');
  const { line } = await check(conf, users);
  expect(await ask(`${line}\nACL SETUSER bob\nACL SAVE\nACL SETUSER cy\n:restart fresh\nACL USERS`)).toMatch(
    /"ada"\n2\) "bob"\n3\) "default"$/,
  );
});

test('in a topology, every data node has the users of an ACL file that came with the config', async () => {
  const { session, ask } = await start(0, { topology: 'replicas' });
  const { line } = await session.checkFiles([text('redis.conf', 'hz 20'), text('a.acl', 'user ada')], TODAY);
  await ask(line);
  for (const port of [6379, 6381]) expect(await ask(`:on ${port} ACL USERS`)).toContain('"ada"');
});

test('an AOF with no date is loaded just before its deadlines, and its torn end is told', async () => {
  const { session, ask } = await start();
  const log =
    '*3\r\n$3\r\nSET\r\n$1\r\na\r\n$1\r\n1\r\n*3\r\n$9\r\nPEXPIREAT\r\n$1\r\na\r\n$13\r\n1500000000000\r\n*2\r\n$3';
  const { line, report } = await session.checkFiles([text('log', log)], TODAY);
  expect(report.data).toMatchObject({ keys: 1, expiredToday: 1, guessed: true, truncated: 6 });
  expect(await ask(`${line}\nTTL a`)).toMatch(/ 1$/);
});

test('a bad file is refused with its offset and cause, and the world stays', async () => {
  const [{ data }] = await filesAfter('SAVE');
  const aof = await filesAfter('CONFIG SET appendonly yes\n:wait 1s');
  const { session, ask } = await start();
  await ask('SET mine 1');
  const check = (...files) => session.checkFiles(files, TODAY);
  const flipped = data.with(-1, data.at(-1) ^ 1);
  expect(await check({ name: 'my.rdb', data: flipped })).toMatchObject({
    file: 'my.rdb',
    offset: data.length - 8,
    problem: {
      en: expect.stringMatching(/^my.rdb, at byte \d+: the checksum/),
      zh: expect.stringMatching(/校验和/),
    },
  });
  expect((await check(text('a.rdb', 'REDIS0099'))).problem.en).toMatch(/REDIS0099/);
  expect((await check(text('a.rdb', ''))).problem.en).toMatch(/empty/);
  expect((await check(...aof.filter(({ name }) => !name.includes('base')))).problem.en).toMatch(
    /manifest lists/,
  );
  expect((await check(...aof.filter(({ name }) => !name.includes('manifest')))).problem.en).toMatch(
    /needs its manifest/,
  );
  expect(await ask('GET mine')).toBe('"1"');
});

test('a config alone restarts the server on its data, and lists its troubles', async () => {
  const { session, ask } = await start();
  const config = text(
    'redis.conf',
    'HZ 20 # faster\r\ninclude other.conf\r\nnonsense 1\r\nPort 7000\r\nbind 127.0.0.1\r\n',
  );
  const { line, report } = await session.checkFiles([config], TODAY);
  expect(report.config).toMatchObject({
    settings: 1,
    ignored: [{ line: 2 }, { line: 4, name: 'port' }, { line: 5, name: 'bind' }],
    refused: [{ line: 1 }, { line: 3 }],
  });
  expect(await ask(`SET pet cat\n${line}\nCONFIG GET hz\nGET pet`)).toMatch(/"20"\n"cat"$/);
  expect(await ask('CONFIG SET hz 10\n:restart\nCONFIG GET hz')).toMatch(/"10"$/);
});

test.each([
  ['replicaof 10.0.0.1 6379\nhz 20\nmin-replicas-to-write 1\n', [1, 3]],
  ['\ufeffSLAVEOF db 6379\r\n\r\n  min-slaves-to-write 2 # two\r\nhz 20', [1, 3]],
  ['hz 20\rreplicaof a 1\rreplicaof b 2\r', [2, 3]],
])('a config’s other servers are ignored, over every kind of restart: %j', async (content, lines) => {
  const { session, ask } = await start();
  const { line, report } = await session.checkFiles([text('redis.conf', content)], TODAY);
  expect(report.config).toMatchObject({ settings: 1, ignored: lines.map((at) => ({ line: at })) });
  expect(report.config.ignored[0].text.en).toMatch(/REPLICAOF/);
  for (const restart of [line, ':restart', ':restart fresh', 'CONFIG REWRITE\n:restart fresh'])
    expect(await ask(`${restart}\nSET pet cat\nCONFIG GET hz`)).toMatch(/\nOK\n.*\n.*"20"$/);

  const rewritten = 'CONFIG REWRITE\n:restart fresh\nSET pet dog';
  expect(await ask(`CONFIG SET min-replicas-to-write 1\n${rewritten}`)).toMatch(/NOREPLICAS/);
  expect(await ask(`REPLICAOF 127.0.0.1 6380\n${rewritten}\nROLE`)).toMatch(/"slave"[^]*6380/);
});

test('a window of a file on the disk comes with its meaning', async () => {
  const { session, submit } = await start();
  await submit('SET pet cat\nSAVE');
  const { spans, bytes, size, fault } = await see(session, 'fileWindow', {
    name: 'dump.rdb',
    from: 0,
    until: 1e6,
  });
  expect([bytes.length, spans.at(-1).end, fault]).toEqual([size, size, null]);
  expect(spans.find(({ role }) => role === 'key').value).toBe('pet');
  expect(await see(session, 'fileWindow', { name: 'none', from: 0, until: 1 })).toBeNull();
});
