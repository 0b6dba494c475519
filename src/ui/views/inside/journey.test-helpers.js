import { see, start } from '../../../world/session.test-helpers';
import { beatsOf } from './beats';
import { pictureOf } from './picture';

/** Runs `setup` and then `line`, lets `micros` pass, and gives what the map makes of the line. */
export async function journeyOf(setup, line, { micros = 0, ...options } = {}) {
  const { session, submit, advance } = await start(0, options);
  await submit(setup);
  const update = await submit(line);
  if (micros > 0) await advance(micros);
  const trace = update.trace?.trace ?? null;
  const entry = update.entries.findLast((each) =>
    trace ? each.trace === update.trace.id : each.line !== null,
  );
  const request = {
    inside: true,
    keyspace: { db: 0 },
    clients: true,
    disk: true,
    key: trace?.after.key?.name,
  };
  const frames = await session.frame(null, request);
  const journey = trace && entry.line !== null ? await see(session, 'journey', { at: entry.at }) : null;
  const { chart } = trace ? (trace.loop?.after ?? { chart: null }) : await see(session, 'loop');
  const beats = beatsOf({ trace, entry, journey, chart, logs: frames.disk.writes.aof !== 'off' });
  const subject = { title: entry.input, trace, journey, beats };
  const pictures = beats.map((_, index) => pictureOf(frames, subject, index, { you: 1, fresh: false }));
  return { beats, pictures };
}

const AOF = 'CONFIG SET appendonly yes\n:wait 2s\nSET city Paris\n:wait 10ms';
const FULL = 'DEBUG POPULATE 3000 key 100\nCONFIG SET maxmemory 1mb';

/** A setup, a line, options, and the kinds of the line's beats. A `?` follows one that is still to come. */
export const CASES = {
  'a write': ['PING', 'SET name Ada', {}, 'read find store unlogged reply'],
  'a logged write': [AOF, 'SET name Ada', {}, 'read find store log write reply fsync?'],
  'a write under always': [
    `${AOF}\nCONFIG SET appendfsync always`,
    'SET name Ada',
    {},
    'read find store log write fsync reply',
  ],
  'a replicated write': [
    AOF,
    'SET name Ada',
    { topology: 'replicas', micros: 2e6 },
    'read find store stream log write reply replica replica fsync',
  ],
  'a change': ['RPUSH jobs a b', 'RPUSH jobs c', {}, 'read find change unlogged reply'],
  'a write that changes nothing': [`${AOF}\nSADD tags a`, 'SADD tags a', {}, 'read find look reply'],
  'a read': [AOF, 'GET city', {}, 'read find look reply'],
  'a miss': [AOF, 'GET nothing', {}, 'read find reply'],
  'a deletion': ['SET a 1', 'DEL a', {}, 'read free unlogged reply'],
  'a pop of the last element': ['RPUSH jobs a', 'LPOP jobs', {}, 'read find free unlogged reply'],
  'a deadline': ['SET a 1', 'EXPIRE a 10', {}, 'read find deadline unlogged reply'],
  'a script': [
    'PING',
    `EVAL "return redis.call('INCR', 'n')" 0`,
    {},
    'read script find store unlogged reply',
  ],
  'a command without keys': ['PING', 'PING', {}, 'read run reply'],
  'a wrong type': ['SET a 1', 'LPUSH a b', {}, 'read find reply'],
  'a blocked pop': ['SET a 1', 'BLPOP jobs 0', {}, 'read find wait'],
  'a pop that will time out': ['SET a 1', 'BLPOP jobs 5', {}, 'read find wait answer?'],
  'a push that wakes': [
    ':client 2\nBLPOP jobs 0\n:client 1',
    'RPUSH jobs a',
    {},
    'read find store free wake unlogged reply',
  ],
  'an expiry on access': [
    'DEBUG SET-ACTIVE-EXPIRE 0\nSET a 1 PX 50\n:wait 1s',
    'GET a',
    {},
    'read find expire reply',
  ],
  'an expiry by the timer': ['SET a 1 PX 50', ':wait 1s', {}, 'sample expire'],
  'an eviction': [
    `CONFIG SET maxmemory-policy allkeys-lru\n${FULL}\n:wait 1s\nSETRANGE big 5000 x`,
    'SET a 1',
    {},
    'read over evict evict evict store unlogged reply',
  ],
  'a write with no room': [FULL, 'SET a 1', {}, 'read full reply'],
  'a refused write': ['CONFIG SET min-replicas-to-write 1', 'SET a 1', {}, 'read refused reply'],
  'a queued command': ['MULTI', 'SET a 1', {}, 'read queue reply'],
  'a transaction': [
    `${AOF}\nMULTI\nSET a 1\nGET city`,
    'EXEC',
    {},
    'read exec find store find log write reply fsync?',
  ],
  'a BGSAVE': ['SET a 1', 'BGSAVE', {}, 'read fork reply saved? reaped?'],
  'a crash': [`${AOF}\nSET a 1`, ':crash', {}, 'risk crash left'],
  'a power cut': [`${AOF}\nSET a 1`, ':powercut', {}, 'risk power left'],
  'a restart': [`${AOF}\n:crash`, ':restart', {}, 'source loaded'],
  'a command to a dead server': ['SET a 1\n:crash', 'GET a', {}, 'unheard'],
  'long names among many': [
    `DEBUG POPULATE 100000\n:add replica 6380-6385\n:crowd 50\n:wait 3s\n${AOF}`,
    `HSET ${'键'.repeat(60)} ${'f'.repeat(90)} v`,
    {},
    'read find store stream log write reply replica? replica? replica? replica? replica? replica? fsync?',
  ],
};
