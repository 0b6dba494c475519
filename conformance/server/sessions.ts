/**
 * Generated scripts for `play`: clients that block, watch, subscribe and run scripts on the same few keys, while
 * an operator pauses them and takes their memory away. Nothing in them hangs on hash order, chance or the clock.
 */
import { createHash } from 'node:crypto';
import { Dice } from '../differential/generators/dice';

const CLIENTS = ['a', 'b', 'c', 'd'];
const KEYS = { list: ['l1', 'l2'], zset: ['z1', 'z2'], string: ['n'], stream: ['s'] };
const SHEBANGS = ['', '', '#!lua\n', '#!lua flags=no-writes\n', '#!lua flags=allow-oom\n'];
const BODIES = [
  'return redis.call(unpack(ARGV))',
  'return {redis.pcall(unpack(ARGV)), 1}',
  "redis.setresp(3) redis.call(unpack(ARGV)) return redis.call('incr', 'n')",
];
const FUNCTIONS = { plain: '', reader: "'no-writes'", greedy: "'allow-oom'" };
const LIBRARY = Object.entries(FUNCTIONS).map(
  ([name, flags]) => `redis.register_function{function_name='${name}', flags={${flags}}, callback=relay}`,
);
const RELAY = 'local function relay(keys, args) return redis.call(unpack(args)) end';

class Session extends Dice {
  private entries = 0;

  line(): string {
    if (this.chance(0.15)) return `op: ${this.intervention()}`;
    const requests = this.weighted(
      [8, () => [this.command()]],
      [3, () => [this.script()]],
      [3, () => [`WATCH ${this.key(this.pick(['list', 'zset', 'string'] as const))}`]],
      [
        3,
        () => ['MULTI', ...this.times(this.between(0, 3), () => this.queued()), ...this.maybe(0.7, 'EXEC')],
      ],
      [3, () => [this.pick(['EXEC', 'EXEC', 'EXEC', 'DISCARD', 'UNWATCH', 'RESET', 'HELLO 3', 'HELLO 2'])]],
      [2, () => this.subscription()],
    );
    return `${this.pick(CLIENTS)}: ${requests.join(' ; ')}`;
  }

  private key(type: keyof typeof KEYS): string {
    return this.pick(this.chance(0.95) ? KEYS[type] : Object.values(KEYS).flat());
  }

  private keys(type: keyof typeof KEYS): string {
    return `${this.key(type)} ${this.key(type)}`;
  }

  private command(): string {
    const end = (): string => this.pick(['LEFT', 'RIGHT']);
    const timeout = (): string => (this.chance(0.93) ? this.pick(['0', '1000.5']) : this.pick(['-1', 'x']));
    const count = (): string => this.pick(['', '', '', 'COUNT 2', 'COUNT 9', 'COUNT 0']);
    const item = (): number => this.between(1, 9);
    return this.weighted(
      [5, () => `${this.pick(['LPUSH', 'RPUSH'])} ${this.key('list')} ${item()} ${item()}`],
      [4, () => `ZADD ${this.key('zset')} ${item()} m${item()} ${item()}.5 m${item()}`],
      [2, () => `XADD ${this.key('stream')} ${++this.entries}-0 f v`],
      [2, () => `${this.pick(['BLPOP', 'BRPOP'])} ${this.keys('list')} ${timeout()}`],
      [1, () => `BRPOPLPUSH ${this.keys('list')} ${timeout()}`],
      [1, () => `BLMOVE ${this.keys('list')} ${end()} ${end()} ${timeout()}`],
      [1, () => `BLMPOP ${timeout()} 2 ${this.keys('list')} ${end()} ${count()}`],
      [2, () => `${this.pick(['BZPOPMIN', 'BZPOPMAX'])} ${this.keys('zset')} ${timeout()}`],
      [1, () => `BZMPOP ${timeout()} 2 ${this.keys('zset')} ${this.pick(['MIN', 'MAX'])} ${count()}`],
      [1, () => `XREAD COUNT 2 BLOCK 0 STREAMS ${this.key('stream')} ${this.pick(['$', '0'])}`],
      [1, () => 'XREADGROUP GROUP g c BLOCK 0 STREAMS s >'],
      [1, () => `XGROUP ${this.pick(['CREATE s g $ MKSTREAM', 'CREATE s g 0', 'DESTROY s g'])}`],
      [2, () => this.pick(['INCR n', 'GET n', 'PING', 'DBSIZE'])],
      [2, () => `DEL ${this.key('list')} ${this.key('zset')} ${this.key('string')}`],
      [1, () => `${this.pick(['RENAME', 'COPY'])} ${this.keys('list')}`],
      [1, () => this.pick(['FLUSHDB ASYNC', 'PEXPIREAT l1 1', 'MOVE z1 1'])],
      [3, () => `${this.pick(['PUBLISH', 'PUBLISH', 'SPUBLISH'])} ${this.pick(['news', 'sport'])} ${item()}`],
    );
  }

  private script(): string {
    const source = this.pick(SHEBANGS) + this.pick(BODIES);
    const form = this.pick(['', '', '', '_RO']);
    const head = this.weighted(
      [2, () => `EVAL${form} ${JSON.stringify(source)}`],
      [1, () => `EVALSHA${form} ${createHash('sha1').update(source).digest('hex')}`],
      [1, () => `FCALL${form} ${this.pick(Object.keys(FUNCTIONS))}`],
    );
    return `${head} 0 ${this.command()}`;
  }

  private queued(): string {
    return this.weighted(
      [12, () => this.command()],
      [4, () => this.script()],
      [1, () => this.pick(['NOSUCH', 'GET', 'MULTI', 'WATCH n', 'SAVE'])],
    );
  }

  /** One channel is never matched by two patterns, whose messages would come in hash order. */
  private subscription(): string[] {
    const [kind, names] = this.pick([
      ['', ['news', 'sport']],
      ['P', ['n*', 's?ort']],
      ['S', ['news', 'sport']],
    ] as const);
    return this.weighted(
      [3, () => [...this.maybe(0.7, 'HELLO 3'), `${kind}SUBSCRIBE ${this.pick(names)}`]],
      [2, () => [`${kind}UNSUBSCRIBE ${names.join(' ')}`]],
      [1, () => ['PUBSUB NUMSUB news sport', 'PUBSUB NUMPAT', 'PUBSUB SHARDNUMSUB news']],
    );
  }

  private intervention(): string {
    const unblock = (name: string): string => `CLIENT UNBLOCK @${name} ${this.pick(['TIMEOUT', 'ERROR'])}`;
    return this.weighted(
      [6, () => ['CLIENT UNPAUSE', 'CONFIG SET maxmemory 0', ...CLIENTS.map(unblock)].join(' ; ')],
      [1, () => 'CLIENT PAUSE 1000000 WRITE'],
      [1, () => 'CONFIG SET maxmemory 1'],
      [2, () => 'DEBUG DIGEST'],
    );
  }
}

export function session(seed: number, lines: number): string {
  const generator = new Session(seed);
  return [
    `op: FUNCTION LOAD ${JSON.stringify(['#!lua name=relays', RELAY, ...LIBRARY].join('\n'))}`,
    ...CLIENTS.map((name) => `${name}: PING`),
    ...generator.times(lines, () => generator.line()),
  ].join('\n');
}
