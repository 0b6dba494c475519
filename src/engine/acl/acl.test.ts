// `conformance/acl.test.ts` holds the replies. These hold what no real 7.0 can be asked about.
import { describe, expect, test } from 'vitest';
import { encodeUtf8, fromArray, toArray } from '../data/bytes';
import { buildOf, loadProfile } from '../machine/profile';
import { TestHost, TestServer } from '../testing';

function serverWith(rules, profile?) {
  const server = new TestServer({ profile });
  expect(server.run(`ACL SETUSER ada on >s3cret ${rules}`).raw).toBe('+OK\r\n');
  server.run('AUTH ada s3cret');
  return server;
}

const told = ({ steps }) =>
  steps.map(({ kind, vars }) => `${kind.slice(4)} ${vars.rule ?? vars.reason ?? '-'}`);

describe('a refusal is traced to its rule', () => {
  test.each([
    ['+@all -@dangerous +info', 'FLUSHALL', ['command -@dangerous', 'verdict command']],
    ['+@write -set +@read', 'SET k v', ['command -set', 'verdict command']],
    ['+config -config|set', 'CONFIG SET hz 5', ['command -config|set', 'verdict command']],
    ['+config|set -config', 'CONFIG SET hz 5', ['command -config', 'verdict command']],
    ['+select|1', 'SELECT 2', ['command -@all', 'verdict command']],
    ['+@all ~a* %R~b*', 'MSET a 1 b 2', ['command +@all', 'key ~a*', 'key %R~b*', 'verdict key']],
    ['+publish &news', 'PUBLISH sport hi', ['command +publish', 'channel -', 'verdict channel']],
    ['+get ~a (+set ~b)', 'GET b', ['command +get', 'key -', 'selector -', 'command -@all', 'verdict key']],
  ])('%s, %s', (rules, line, steps) => {
    const trace = serverWith(rules).trace(line);
    expect([trace.lead, told(trace)]).toEqual(['access', steps]);
  });

  test('and ends on the selector that gave the reason', () => {
    const { after } = serverWith('+ping (+get ~a) (+set)').trace('GET b');
    expect(after.access.subject).toMatchObject({ selector: 1, selectors: 3, outcome: 'refused' });
  });

  test('in a few steps and a small frame, however many keys and rules there are', () => {
    const keys = Array.from({ length: 500 }, (_, index) => `k${index}`);
    const { steps, after } = serverWith(`+del ${keys.map((key) => `~${key}`).join(' ')}`).trace(
      `DEL ${keys.join(' ')} x`,
    );
    expect(steps.map(({ vars }) => vars.key).filter(Boolean)).toEqual(['k0', 'k1', 'k2', 'x']);
    expect(JSON.stringify(after.access).length).toBeLessThan(1000);
  });

  test.each([
    'AUTH ada s3cret2',
    'AUTH s3cret x',
    'ACL SETUSER bob >s3cret',
    'CONFIG SET requirepass s3cret',
  ])('with no password in the steps of %s', (line) => {
    const { steps } = serverWith('').trace(line);
    expect(steps.length).toBeGreaterThan(0);
    expect(JSON.stringify(steps)).not.toMatch(/s3cret|[0-9a-f]{20}/);
  });

  test('and a command that is allowed has no such steps', () => {
    expect(
      serverWith('+set ~k')
        .trace('SET k v')
        .steps.filter(({ target }) => target === 'access'),
    ).toEqual([]);
  });
});

test('a server has no users until it is asked about them', () => {
  const server = new TestServer({ settings: { requirepass: 'pw' } });
  expect(server.run('PING').raw).toMatch(/^-NOAUTH/);
  expect(server.server.acl).toBeNull();
});

test('GENPASS follows the seed, and gives a new password each time and after a restart', () => {
  const passwords = (seed) => {
    const host = new TestHost({ seed });
    const [client, next] = [host.boot(), (each) => each.run('ACL GENPASS').reply.text];
    const before = [next(client), next(client)];
    expect(client.run('ACL GENPASS 5').reply.text).toMatch(/^[0-9a-f]{2}$/);
    host.kill();
    return [...before, next(host.boot())];
  };
  expect(passwords(1)).toEqual(passwords(1));
  expect(new Set([...passwords(1), ...passwords(2)].filter((text) => /^[0-9a-f]{64}$/.test(text))).size).toBe(
    6,
  );
});

test('the log counts alike refusals as one for a minute', () => {
  const server = serverWith('+acl');
  const counts = () => server.run('ACL LOG').reply.items.map(({ items }) => Number(items[1].value));
  for (const seconds of [0, 59, 61]) {
    server.wait(seconds * 1e6);
    server.run('PING');
  }
  expect(counts()).toEqual([1, 2]);
});

test('a rule that would crash Redis 7.0 is refused', () => {
  for (const rule of ['%~a', '%'])
    expect(new TestServer().run(`ACL SETUSER ada ${rule}`).raw).toMatch(/Syntax error/);
});

test('CONFIG REWRITE keeps the users over a restart, in the places of their lines', () => {
  const host = new TestHost();
  host.disk.put(
    'redis.conf',
    toArray(encodeUtf8('user old on nopass # ours\nhz 20\nuser bad +nosuch\nrequirepass pw\n')),
  );
  const client = host.boot();
  for (const line of ['AUTH pw', 'ACL DELUSER old', `ACL SETUSER "o'neil" on >s3cret ~a* +get (+set %W~b)`])
    client.run(line);
  client.run('ACL SETUSER default -flushall');
  const users = client.run('ACL LIST').raw.replaceAll(/\$\d+|sanitize-payload /g, '');
  client.run('CONFIG REWRITE');
  const text = fromArray(host.disk.files.get('redis.conf').data);
  expect(text).toMatch(
    /^# ours\nuser default on #\w{64} .*\nhz 20\n# \?\?\? user bad \+nosuch\n.*\n# Gen.*\nuser "o'neil" on #/,
  );
  host.kill();
  const again = host.boot();
  again.run('AUTH pw');
  expect(again.run('ACL LIST').raw.replaceAll(/\$\d+|sanitize-payload /g, '')).toBe(users);
});

test('a server does not start on a bad ACL file', () => {
  const host = new TestHost({ settings: { aclfile: 'users.acl' } });
  host.disk.put('users.acl', toArray(encodeUtf8('user default off what')));
  host.start();
  host.clock.runUntil(1000);
  expect(host.server).toBeNull();
  expect(JSON.stringify(host.log.lines)).toContain('ACL errors: users.acl:1: Syntax error');
});

// These replies are those of 6.2.16 and 7.2.6.
describe('other versions', async () => {
  const [old, newer] = await Promise.all(['6.2', '7.2'].map((version) => loadProfile(buildOf(version))));

  test('6.2 knows whole commands, and no selectors', () => {
    const server = serverWith('+acl +config|get +pfmerge ~a', old);
    expect(server.run('PFMERGE b').raw).toMatch(/^-NOPERM .* keys/);
    expect(server.run('CONFIG GET hz').reply.type).toBe('array');
    for (const line of ['CONFIG SET hz 5', 'RESET'])
      expect(server.run(line).reply.text).toMatch(/run the '(config|reset)' command or its subcommand$/);
    for (const rule of ['%R~a', '(+get)'])
      expect(server.run(`ACL SETUSER ada ${rule}`).raw).toMatch(/Syntax error/);
    const { items } = server.run('ACL GETUSER ada').reply;
    expect([1, 7, 9].map((at) => items[at].items.map(({ text }) => text))).toEqual([
      ['on', 'allchannels'],
      ['a'],
      ['*'],
    ]);
    expect(server.run('ACL CAT admin').raw).toContain('\r\nclient\r\n');
  });

  test('7.2 names the user, lists rules as given, and counts refusals', () => {
    const server = serverWith('+set +acl +info +get -set', newer);
    expect(['SET a 1', 'GET a', 'ACL DRYRUN ada GET a'].map((line) => server.run(line).reply.text)).toEqual([
      "NOPERM User ada has no permissions to run the 'set' command",
      'NOPERM No permissions to access a key',
      "User ada has no permissions to access the 'a' key",
    ]);
    expect(server.run('ACL LIST').raw).toMatch(
      /ada on sanitize-payload #\w+ resetchannels -@all \+acl \+info \+get -set\r/,
    );
    expect(server.run('INFO stats').raw).toContain(
      'auth:0\r\nacl_access_denied_cmd:1\r\nacl_access_denied_key:1\r\n',
    );
    expect(server.run('ACL LOG 1').raw).toContain('entry-id\r\n:1\r\n');
  });
});
