import { execFile, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { freePort } from '../../conformance/real-redis';
import { bundleInto, listening } from './process.test-helpers';

const folder = mkdtempSync(join(tmpdir(), 'redscope-cli-'));
const main = join(folder, 'cli/main.js');
const servers = [];
// CI installs Redis's tools, and may not skip these tests.
const hasTools = Boolean(process.env.CI) || !spawnSync('redis-cli', ['--version']).error;

const redscope = (args, input) =>
  spawnSync(process.execPath, [main, ...args], { input, encoding: 'utf8', timeout: 60_000 });

async function serve(...args) {
  const server = await listening(main, ...args);
  servers.push(server);
  return server.port;
}

beforeAll(() => bundleInto(folder), 120_000);

afterAll(() => {
  for (const server of servers) server.stop();
  rmSync(folder, { recursive: true });
});

test('--help and --version', () => {
  expect(readFileSync(main, 'utf8')).toMatch(/^#!\/usr\/bin\/env node\n/);
  expect(redscope(['run', '--help'])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('redscope server'),
  });
  expect(redscope(['--version']).stdout.trim()).toBe(
    JSON.parse(readFileSync('package.json', 'utf8')).version,
  );
});

test.each([
  ['serve', 2, "unknown command 'serve'"],
  ['--open', 2, 'unknown option --open'],
  ['--port 70000', 2, 'from 0 to 65535'],
  ['run', 2, 'needs a FILE'],
  ['run no-such.redis', 1, 'cannot read no-such.redis: no such file'],
  ['run a b', 2, "unexpected 'b'"],
  ['run - --seed x', 2, '--seed takes a whole number'],
  ['run - --topology sentinel --port 50000', 2, 'at most 45533'],
  ['run - --redis 8', 2, '--redis takes 6.2, 7.0, 7.2'],
  ['run - --topology cluster --load conformance/files/7.0/dump.rdb', 1, 'but no data files'],
  ['run - --load dump.rdb', 1, 'cannot read dump.rdb: no such file'],
  ['run - --hz', 2, '--hz needs a value'],
  ['run - --maxmemroy 1mb', 2, "'maxmemroy' - no such setting"],
  ['server --port 0 --hz fast', 2, "Bad setting 'hz'"],
  ['server --port 0 --bind 0.0.0.0', 2, 'loopback'],
])('redscope %s fails with one line', (args, status, message) => {
  const result = redscope(args.split(' '), '');
  expect(result).toMatchObject({ status, stdout: '', stderr: expect.stringMatching(/^redscope: .*\n$/) });
  expect(result.stderr).toContain(message);
});

describe('run', () => {
  test('prints the transcript in virtual time, which is itself a script', () => {
    const { status, stdout } = redscope(
      ['run', '-'],
      'SET 名 值 EX 60\r\n:wait 59s\nGET 名\n:wait 2s\nGET 名\nGET',
    );
    expect(status).toBe(0);
    expect(stdout.replaceAll('127.0.0.1:6379', '')).toBe(
      `> SET 名 值 EX 60\nOK\n> :wait 59s\n> GET 名\n"值"\n> :wait 2s\n> GET 名\n(nil)\n> GET\n(error) ERR wrong number of arguments for 'get' command\n`,
    );
    expect(redscope(['run', '-'], stdout).stdout).toBe(stdout);
  });

  test('prints the same every time, and whole, until the seed changes', () => {
    const output = (...options) =>
      redscope(['run', '-', ...options], 'DEBUG POPULATE 2000\nKEYS *\nTIME').stdout;
    const first = output();
    expect(first).toContain('2000) "key:');
    expect(output()).toBe(first);
    expect(output('--seed', '2')).not.toBe(first);
  });

  test('takes settings before or after the file', () => {
    const file = join(folder, 'script.redis');
    writeFileSync(file, 'CONFIG GET list-max-listpack-size');
    const options = ['--list-max-listpack-size', '-1', '--redis=7.0', '--save', ''];
    for (const args of [
      [file, ...options],
      [...options, file],
    ])
      expect(redscope(['run', ...args]).stdout).toContain('2) "-1"');
  });

  test.each(['SET a "b', ':crash 7000', 'maxmemory 1mb'])('names the line %s, goes on and fails', (line) => {
    const { status, stdout, stderr } = redscope(['run', '-'], `\n${line}\nPING`);
    expect([status, stdout.slice(-5), stderr.slice(0, 9)]).toEqual([1, 'PONG\n', 'stdin:2: ']);
  });

  test('prints the log when asked, apart from the transcript', () => {
    const script = 'SAVE\n:add replica\n:wait 10s';
    const [quiet, { stdout, stderr }] = [[], ['--logfile', '']].map((options) =>
      redscope(['run', '-', ...options], script),
    );
    expect(stdout).toBe(quiet.stdout);
    expect(quiet.stderr).not.toContain('DB saved');
    expect(stderr).toMatch(/^1000:M 01 Jan 2024 [\d:.]+ \* DB saved on disk$/m);
    expect(stderr).toMatch(/^\[6380\] 1000:S .* Finished with success$/m);
  });

  test('refuses what is not UTF-8', () => {
    const result = redscope(['run', '-'], Buffer.from('SET a caf\xe9', 'latin1'));
    expect(result).toMatchObject({ status: 1, stdout: '', stderr: expect.stringContaining('not UTF-8') });
  });
});

test('serves the app once it is built', async () => {
  expect(redscope(['--no-open', '--port', '0']).stderr).toContain('not built');
  mkdirSync(join(folder, 'app'));
  writeFileSync(join(folder, 'app/index.html'), '<title>Redscope</title>');
  const port = await serve('--no-open');
  expect(await (await fetch(`http://127.0.0.1:${port}/`)).text()).toBe('<title>Redscope</title>');
  expect((await fetch(`http://127.0.0.1:${port}/missing.js`)).status).toBe(404);
});

test('no request ends the app, and a rebuild is served', async () => {
  const path = (name) => join(folder, 'app', name);
  writeFileSync(path('old.js'), 'old');
  const port = await serve('--no-open');
  const get = async (name, headers) => {
    const response = await fetch(`http://127.0.0.1:${port}/${name}`, { headers });
    return [response.status, await response.text()];
  };
  for (const range of ['bytes=5-2', 'bytes=2-1', 'bytes=-1', 'bytes=0-1,x', 'lines'])
    expect(await get('old.js', { range })).toEqual([200, 'old']);
  rmSync(path('old.js'));
  writeFileSync(path('new.js'), 'new');
  for (const name of ['old.js', '%00', '%zz', 'new.js/x', 'x'.repeat(5000), '..%2fpackage.json'])
    expect(await get(name)).toEqual([404, '']);
  expect(await get('new.js')).toEqual([200, 'new']);
});

describe('server', () => {
  let port;
  beforeAll(async () => void (port = await serve('server', '--hash-max-listpack-entries', '1')));
  const tool = async (name, ...args) =>
    (await promisify(execFile)(name, ['-h', '127.0.0.1', '-p', port, ...args])).stdout;

  /** Writes everything before it reads anything, and reads until the server closes. */
  async function talk(request) {
    const socket = connect(port, '127.0.0.1');
    await new Promise((resolve) => socket.write(request, 'latin1', resolve));
    return Buffer.concat(await socket.toArray()).toString('latin1');
  }

  test('says when its port is taken', () => {
    expect(redscope(['server', '--port', port])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('already in use'),
    });
  });

  test('prints its log', async () => {
    const child = spawn(process.execPath, [main, 'server', '--port', '0']);
    servers.push({ stop: () => child.kill() });
    const [ready] = await once(child.stdout, 'data');
    connect(Number(/127\.0\.0\.1:(\d+)/.exec(ready)[1]), '127.0.0.1').end('SHUTDOWN NOSAVE\r\n');
    expect((await child.stderr.toArray()).join('')).toMatch(/Ready to accept[^]*bye bye/);
  });

  test('gives its real process ID, and moves to another port only if that is free', async () => {
    const [first, second] = [await serve('server'), await freePort()];
    const ask = async (at, request) => (await connect(at, '127.0.0.1').end(request).toArray()).join('');
    expect(await ask(first, `CONFIG SET hz 7 port ${port}\r\nCONFIG GET hz\r\n`)).toMatch(
      /Unable to listen on this port[^]*\r\n10\r\n$/,
    );
    expect(await ask(first, `CONFIG SET port ${second}\r\n`)).toBe('+OK\r\n');
    const info = await ask(second, 'INFO server\r\n');
    expect(info).toContain(`tcp_port:${second}\r`);
    expect(info).toContain(`process_id:${servers.at(-1).pid}\r`);
    await expect(ask(first, 'PING\r\n')).rejects.toThrow('ECONNREFUSED');
  });

  test('takes inline commands and binary values, and closes on a protocol error', async () => {
    expect(await talk('SET b "\\xff\\x00"\r\nGET b\nQUIT\r\n')).toBe('+OK\r\n$2\r\n\xff\0\r\n+OK\r\n');
    expect(await talk('*1\r\nnonsense\r\n')).toMatch(/^-ERR Protocol error/);
  });

  test('answers a client that reads late', async () => {
    const replies = await talk(`SETRANGE big 99999 x\r\n${'GET big\r\n'.repeat(1500)}QUIT\r\n`);
    expect(replies).toHaveLength(':100000\r\n+OK\r\n'.length + 1500 * (100_000 + '$100000\r\n\r\n'.length));
  });

  test('answers a client that closes its sending side, and does not keep one that is blocked', async () => {
    const ask = async (request) =>
      Buffer.concat(await connect(port, '127.0.0.1').end(request).toArray()).toString('latin1');
    expect(await ask('SET half 1\r\nDEBUG SLEEP 0.05\r\nGET half\r\n')).toBe('+OK\r\n+OK\r\n$1\r\n1\r\n');
    expect(await ask('PING\r\n'.repeat(50_000))).toBe('+PONG\r\n'.repeat(50_000));
    expect(await ask('PING\r\nBLPOP never 0\r\n')).toBe('+PONG\r\n');
  });

  test('holds the requests of a reader that is far behind, and then answers them all', async () => {
    await talk('SETRANGE ten 9999999 x\r\nCONFIG RESETSTAT\r\nQUIT\r\n');
    const socket = connect(port, '127.0.0.1').end('GET ten\r\n'.repeat(50));
    await once(socket, 'readable');
    expect(await talk('INFO commandstats\r\nQUIT\r\n')).toMatch(/cmdstat_get:calls=1\d,/);
    let received = 0;
    for await (const data of socket) received += data.length;
    expect(received).toBe(50 * (10_000_000 + '$10000000\r\n\r\n'.length));
  });

  test('does not take a slow reader for an idle one', async () => {
    const socket = connect(await serve('server', '--timeout', '1'), '127.0.0.1');
    socket.write('SETRANGE twenty 19999999 x\r\nGET twenty\r\n');
    const start = Date.now();
    let received = 0;
    // At 5 MB a second. It ends when the server finds the client idle.
    for await (const data of socket) await sleep(start + (received += data.length) / 5000 - Date.now());
    expect(received).toBe(20_000_000 + ':20000000\r\n$20000000\r\n\r\n'.length);
  });

  test('follows the wall clock', async () => {
    const before = Date.now();
    const reply = await talk('SET t 1 PX 50\r\nDEBUG SLEEP 0.1\r\nGET t\r\nTIME\r\nQUIT\r\n');
    const seconds = Number(/^\+OK\r\n\+OK\r\n\$-1\r\n\*2\r\n\$10\r\n(\d+)/.exec(reply)[1]);
    expect(seconds).toBeGreaterThanOrEqual(Math.floor(before / 1000));
    expect(seconds).toBeLessThanOrEqual(Date.now() / 1000 + 1);
  });

  test('forgets clients that vanish in mid-request or mid-reply', async () => {
    for (const request of ['*2\r\n$3\r\nGET\r\n$9\r\nab', 'DEBUG SLEEP 0.05\r\nPING\r\n']) {
      const socket = connect(port, '127.0.0.1');
      await new Promise((resolve) => socket.write(request, resolve));
      await sleep(10);
      socket.resetAndDestroy();
    }
    await expect
      .poll(() => talk('INFO clients\r\nQUIT\r\n'), { timeout: 10_000 })
      .toContain('connected_clients:1\r');
  });

  test.runIf(hasTools)('the console prints what redis-cli prints', async () => {
    const lines = [
      'FLUSHALL',
      'RPUSH l a "b c" "\\x01\\"" 4 5 6 7 8 9 10 11',
      'LRANGE l 0 -1',
      'LMPOP 1 l LEFT COUNT 10',
      'MGET x',
      'KEYS x',
      'INCR l',
      'GET x',
      'INFO keyspace',
    ];
    const cli = spawnSync('redis-cli', ['-h', '127.0.0.1', '-p', port, '--no-raw'], {
      input: lines.join('\n'),
      encoding: 'utf8',
    });
    const transcript = redscope(['run', '-'], lines.join('\n')).stdout;
    expect(transcript).toContain('   10) "10"');
    expect(transcript.replace(/^127.*\n/gm, '')).toBe(cli.stdout.replaceAll('\r', ''));
  });

  test.runIf(hasTools)('works with redis-cli and redis-benchmark', async () => {
    await tool('redis-cli', 'HSET', 'h', 'a', '1', 'b', '2');
    expect(await tool('redis-cli', 'OBJECT', 'ENCODING', 'h')).toBe('hashtable\n');
    const report = await tool(
      'redis-benchmark',
      '-t',
      'ping,incr,lpush,zadd',
      '-n',
      '3200',
      '-P',
      '16',
      '-c',
      '4',
      '--csv',
    );
    expect(report).toContain('"PING_INLINE"');
    expect(await tool('redis-cli', 'GET', 'counter:__rand_int__')).toBe('3200\n');
  });
});
