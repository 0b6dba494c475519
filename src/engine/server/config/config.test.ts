import { expect, test } from 'vitest';
import { buildOf, loadProfile } from '../../machine/profile';
import { TestServer } from '../../testing';
import { bytes } from '../../data/bytes';
import { ReplyError } from '../../protocol/error';
import { Config } from './config';

const pairs = (settings: Record<string, string>) =>
  Object.entries(settings).map(([name, value]) => [bytes(name), bytes(value)] as const);

function refusal(action: () => unknown) {
  try {
    action();
  } catch (error) {
    if (error instanceof ReplyError) return error.text;
    throw error;
  }
  return 'accepted';
}

test('values are typed, and follow changes made through an alias', () => {
  const config = new Config();
  const { values } = config;
  config.set(
    pairs({ 'zset-max-ziplist-value': '1kb', activerehashing: 'NO', 'maxmemory-policy': 'ALLKEYS-lfu' }),
  );
  expect(values).toMatchObject({
    'zset-max-listpack-value': 1024,
    activerehashing: false,
    'maxmemory-policy': 'allkeys-lfu',
  });
  expect(new Config().values.activerehashing).toBe(true);
});

test.each([
  ['tcp-keepalive', '60'],
  ['oom-score-adj', 'yes'],
  ['port', '7000'],
])('a change to %s is refused, with the rest of its command', (name, value) => {
  const config = new Config();
  expect(refusal(() => config.set(pairs({ hz: '20', [name]: value })))).toBe(
    `ERR CONFIG SET failed (possibly related to argument '${name}') - not modelled in Redscope`,
  );
  expect(config.changed()).toEqual([]);
});

test('a setting that is not modelled accepts its present value, however written', () => {
  expect(refusal(() => new Config().set(pairs({ appendonly: 'NO', 'repl-backlog-size': '1mb' })))).toBe(
    'accepted',
  );
});

test('what has changed can be restored, and leaves out the address', () => {
  const config = new Config(pairs({ port: '7000', bind: '127.0.0.1', save: '', hz: '9999' }));
  expect(config.changed()).toEqual([
    { name: 'hz', value: '500', default: '10' },
    { name: 'save', value: '', default: '3600 1 300 100 60 10000' },
  ]);
  config.set(config.changed().map((change) => [bytes(change.name), bytes(change.default)]));
  expect(config.changed()).toEqual([]);
  expect(refusal(() => config.set(pairs({ port: '6379' })))).toContain('not modelled');
  expect(config.values.port).toBe(7000);
});

test('start-up takes immutable settings, and names a bad one with the cause', () => {
  const start = (settings: Record<string, string>) => refusal(() => new Config(pairs(settings)));
  expect(new Config(pairs({ DATABASES: '4' })).values.databases).toBe(4);
  expect(start({ nope: '1' })).toBe("ERR Bad setting 'nope' - no such setting");
  expect(start({ port: '70000' })).toBe(
    "ERR Bad setting 'port' - argument must be between 0 and 65535 inclusive",
  );
  expect(start({ 'tls-port': '1' })).toBe("ERR Bad setting 'tls-port' - not modelled in Redscope");
});

test('loglevel leaves lines out of the log, and only 7.2 has the level nothing', async () => {
  const newer = new TestServer({ profile: await loadProfile(buildOf('7.2')) });
  const { log } = newer.server.machine;
  const written = ['notice', 'warning', 'nothing'].map((level) => {
    expect(newer.run(`CONFIG SET loglevel ${level}`).raw).toBe('+OK\r\n');
    const before = log.lines.length;
    newer.server.machine.notice('a notice');
    newer.server.machine.warn('a warning');
    return log.lines.length - before;
  });
  expect(written).toEqual([2, 1, 0]);
  expect(newer.run('CONFIG SET loglevel debug').raw).toMatch(/not modelled/);
  expect(new TestServer().run('CONFIG SET loglevel nothing').raw).toMatch(/one of .* notice, warning\r/);
});
