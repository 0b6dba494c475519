/** `COMMAND` and `CONFIG`, beside a real server. */
import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { COMMAND_SPECS } from '../src/engine/commands/specs';
import { type Argument, formatHint } from '../src/engine/commands/specs/usage';
import { bytes } from '../src/engine/data/bytes';
import type { Reply } from '../src/engine/protocol/reply';
import { MODELLED, UNMODELLED } from '../src/engine/server/config/settings';
import { TestServer } from '../src/engine/testing';
import { type RealRedis, hasRedis, startRedis } from './real-redis';

type Plain = string | number | null | Plain[];

const SPECS = [...COMMAND_SPECS.values()].flatMap((spec) => [spec, ...(spec.subcommands?.values() ?? [])]);

let redis: RealRedis;

function plain(reply: Reply): Plain {
  if (reply.type === 'array') return reply.items.map(plain);
  if (reply.type === 'nil') return null;
  if (reply.type === 'integer') return Number(reply.value);
  return { status: '+', error: '-', bulk: '' }[reply.type] + reply.text;
}

async function real(args: string[]) {
  return plain((await redis.send(args)).reply);
}

/** Started as the real one is. */
const startServer = () => new TestServer({ settings: { save: '' } });
const shared = startServer();

async function expectSame(
  args: string[],
  tidy: (reply: Plain) => unknown = (reply) => reply,
  server = shared,
) {
  const [ours, theirs] = [server.send(args.map(bytes)), await redis.send(args)];
  if (ours.raw === theirs.raw) return;
  expect(tidy(plain(ours.reply)), args.join(' ')).toEqual(tidy(plain(theirs.reply)));
}

const list = (reply: Plain | undefined) => (reply ?? []) as Plain[];
const sorted = (reply: Plain) => (Array.isArray(reply) ? (reply as string[]).toSorted() : reply);

function fields(reply: Plain | undefined): Record<string, Plain> {
  const items = list(reply);
  return Object.fromEntries(items.flatMap((item, at) => (at % 2 ? [] : [[item, items[at + 1]]])));
}

/** Drops the order of commands, and the notes on key specs, which are prose. */
function tidyInfo(reply: Plain): unknown {
  const entries = list(reply).map((entry) => {
    const info = list(entry);
    const keySpecs = list(info[8]).map((spec) => ({ ...fields(spec), notes: undefined }));
    return [info[0], [info.slice(1, 8), keySpecs, tidyInfo(info[9] ?? [])]];
  });
  return Object.fromEntries(entries);
}

function toArguments(reply: Plain | undefined): Argument[] {
  return list(reply).map((item) => {
    const { name, type, token, flags, arguments: children } = fields(item);
    const [optional, multiple, multipleToken] = ['+optional', '+multiple', '+multiple_token'].map((flag) =>
      list(flags).includes(flag),
    );
    const nested = children && toArguments(children);
    return { name, type, token, optional, multiple, multipleToken, children: nested } as Argument;
  });
}

function valueTypes(args: readonly Argument[]): string[] {
  return args.flatMap(({ type, children }) => (children ? valueTypes(children) : [type]));
}

function tidyDocs(reply: Plain | undefined): unknown {
  const entries = Object.entries(fields(reply)).map(([name, entry]) => {
    const { since, group, arguments: tree, subcommands } = fields(entry);
    const args = toArguments(tree);
    const types = valueTypes(args).filter((type) => type !== 'pure-token');
    return [name, { since, group, hint: formatHint(args), types, subcommands: tidyDocs(subcommands) }];
  });
  return Object.fromEntries(entries);
}

describe.skipIf(!hasRedis)('beside real Redis', () => {
  beforeAll(async () => {
    redis = await startRedis();
  });
  afterAll(() => redis.stop());

  describe('COMMAND', () => {
    test('counts and describes every command', async () => {
      await expectSame(['COMMAND', 'COUNT']);
      await expectSame(['COMMAND'], tidyInfo);
      await expectSame(['COMMAND', 'INFO'], tidyInfo);
      await expectSame(['COMMAND', 'INFO', 'GeT', 'nope', 'object|ENCODING', 'get|x', 'object|freq|x', '']);
    });

    test('documents the same arguments', async () => {
      await expectSame(['COMMAND', 'DOCS'], tidyDocs);
      await expectSame(['COMMAND', 'DOCS', 'ZADD', 'nope', 'config|get'], tidyDocs);
    });

    test.each([
      '',
      'FILTERBY ACLCAT Dangerous',
      'FILTERBY ACLCAT all',
      'FILTERBY ACLCAT nope',
      'filterby pattern Z*',
      'FILTERBY PATTERN *|help',
      'FILTERBY MODULE json',
      'FILTERBY COLOUR red',
      'FILTERBY PATTERN',
      'FILTERBY PATTERN * more',
    ])('LIST %s', (options) =>
      expectSame(['COMMAND', 'LIST', ...options.split(' ').filter(Boolean)], sorted),
    );

    test.each([
      'nope k',
      'object nope k',
      'set k v EX 1 get',
      'bitfield k GET u8 0 OVERFLOW SAT',
      'bitfield k GET u8 0 SET u8 0 1',
      'sort k BY store LIMIT 0 1 STORE a STORE b',
      'migrate host 1  0 5 AUTH keys KEYS a b',
      'migrate host 1 k 0 5 KEYS a b',
      'georadius k 0 0 1 km STORE a STOREDIST b',
      'xreadgroup GROUP g c COUNT 1 STREAMS a b 0 0',
    ])('finds the keys of %s', (line) => expectSame(['COMMAND', 'GETKEYSANDFLAGS', ...line.split(' ')]));

    test('finds the keys of every command, among random arguments', async () => {
      const word = fc.constantFrom(...'a b c 0 1 2 3 -1 STORE GET STREAMS KEYS'.split(' '));
      const samples = fc.sample(fc.array(word, { minLength: 1, maxLength: 8 }), { seed: 1, numRuns: 60 });
      for (const { name, keySpecs } of SPECS) {
        const tails = keySpecs.length > 0 ? samples : samples.slice(0, 1);
        const requests = tails.flatMap((tail) =>
          ['GETKEYS', 'GETKEYSANDFLAGS'].map((form) => ['COMMAND', form, ...name.split('|'), ...tail]),
        );
        await Promise.all(requests.map((request) => expectSame(request)));
      }
    });
  });

  describe('CONFIG', () => {
    const VALUES = [
      ...'yes NO x 0 1 -1 007 +5 1.5 501 70000 1K 2mb 3GB kb 1tb 10% 101% allkeys-LFU'.split(' '),
      ...'2147483648 9223372036854775807 9223372036854775808 99999999999999999999999'.split(' '),
      '',
      ' 1',
    ];

    test('has the same settings and defaults', async () => {
      const local = { port: '', bind: '', dir: '' };
      await expectSame(['CONFIG', 'GET', '*'], (reply) => ({ ...fields(reply), ...local }));
    });

    test.each([
      'MaxMemory',
      'HASH-*',
      '*slave*',
      'h? HZ hz',
      'key-load-delay',
      'key-load-*',
      'nope',
      'toString',
    ])('GET %s', (patterns) => expectSame(['CONFIG', 'GET', ...patterns.split(' ')], fields));

    test('refuses the same values for every setting', async () => {
      const hidden = Object.entries({ ...MODELLED, ...UNMODELLED }).flatMap(([name, { hidden }]) =>
        hidden ? [name] : [],
      );
      for (const name of [...Object.keys(fields(await real(['CONFIG', 'GET', '*']))), ...hidden]) {
        // Whether this can be turned on depends on how the server was built.
        if (name === 'activedefrag') continue;
        // The last pair always fails, so the real server checks the first but never acts on it.
        const requests = VALUES.map((value) => ['CONFIG', 'SET', name.toUpperCase(), value, 'timeout', 'x']);
        await Promise.all(requests.map((request) => expectSame(request)));
      }
    });

    test('sets modelled settings to the same values', async () => {
      const server = startServer();
      for (const [name, { initial }] of Object.entries(MODELLED)) {
        for (const value of [...VALUES, initial]) {
          // The real server's answer depends on how many files it may open.
          if (name === 'maxclients' && Number(value) > 1000) continue;
          // Whether this can be turned on depends on how the server was built.
          if (name === 'activedefrag' && value.toLowerCase() === 'yes') continue;
          await expectSame(['CONFIG', 'SET', name, value], undefined, server);
          await expectSame(['CONFIG', 'GET', name], undefined, server);
        }
      }
    });

    test.each([
      'hz 20 HZ 30',
      'hz 20 maxmemory lots',
      'hz x nope 1',
      'hz 20 maxmemory',
      'databases 1 nope 1',
      'hash-max-ziplist-value 3 hash-max-listpack-value 4',
    ])('SET %s changes all or nothing', async (pairs) => {
      const server = startServer();
      await expectSame(['CONFIG', 'SET', ...pairs.split(' ')], undefined, server);
      await expectSame(['CONFIG', 'GET', 'hz', 'hash-max-*'], fields, server);
      await real(['CONFIG', 'SET', 'hz', '10', 'hash-max-listpack-value', '64']);
    });

    test.each([
      ['save', ['060 +1', '0 1', '1 -1', '1 1 2']],
      ['client-output-buffer-limit', ['REPLICA 1mb 2k 3', 'master 0 0 0', 'pubsub x 0 0', 'normal 0 0 -1']],
      ['maxmemory-clients', ['10%', '0%', '1gb']],
      ['oom-score-adj-values', ['1 +2 03', '1 2 2001']],
      ['shutdown-on-sigint', ['NOW save', 'default force', 'save nosave', 'default']],
      ['notify-keyspace-events', ['EKA', 'nmlg', 'An', 'dtexzhsl$g', 'q']],
      ['latency-tracking-info-percentiles', ['1.50 1e1', '50 x', '101']],
      ['proc-title-template', ['{title} {port}', '{nope}', '{title']],
    ] as const)('reads %s alike', async (name, values) => {
      const { normalize, initial, show = String } = { ...MODELLED, ...UNMODELLED }[name];
      for (const value of values) {
        const result = normalize(bytes(value), initial);
        const answer = await real(['CONFIG', 'SET', name, value]);
        if (typeof result !== 'string') expect(answer).toContain(` - ${result.reason}`);
        else expect([answer, await real(['CONFIG', 'GET', name])]).toEqual(['+OK', [name, show(result)]]);
      }
      await real(['CONFIG', 'SET', name, name === 'save' ? '' : initial]);
    });

    test('has no file to rewrite', () => expectSame(['CONFIG', 'REWRITE']));
  });
});
