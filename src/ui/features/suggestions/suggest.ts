import type { KeyFrame, KeyspaceFrame, OverlayFrame, ValueFrame } from '../../../world/api';
import type { Question } from './text';

export interface Suggestion {
  line: string;
  question: Question;
}

/** With nothing on the stage: one key of each of three types. */
export const FIRST_COMMANDS: Suggestion[] = [
  { line: 'SET name Ada', question: 'firstString' },
  { line: 'HSET user name Ada', question: 'firstHash' },
  { line: 'ZADD board 10 alice', question: 'firstZset' },
];

function isRehashing({ parts }: ValueFrame): boolean {
  return parts.some((part) => part.part === 'dict' && part.rehashIndex !== null);
}

/** The next things in the life of a message: a group, a read, an acknowledgement. */
function streamLines(key: string, { parts, length }: ValueFrame): Partial<Record<Question, string>> {
  const stream = parts.find((part) => part.part === 'stream');
  const append = `XADD ${key} * n ${length + 1}`;
  const group = stream?.groups.find((each) => !each.gap);
  const trim = length > 1 ? { trim: `XTRIM ${key} MAXLEN ${length - 1}` } : {};
  if (!group) return { append, group: `XGROUP CREATE ${key} workers 0`, ...trim };
  if (group.argument === null) return { append, ...trim };
  const pending = group.pending.find((each) => !each.gap);
  return {
    append,
    ...(group.lag !== 0 && { deliver: `XREADGROUP GROUP ${group.argument} alice COUNT 1 STREAMS ${key} >` }),
    ...(pending ? { acknowledge: `XACK ${key} ${group.argument} ${pending.id}` } : trim),
  };
}

/** The commands of the type beneath would spoil these: `APPEND` corrupts a HyperLogLog, and `ZADD` misplaces a member. */
function overlayLines(
  key: string,
  overlay: OverlayFrame,
  { length, samples: [member, other] }: ValueFrame,
): Partial<Record<Question, string>> {
  switch (overlay.overlay) {
    case 'bitmap':
      return {
        countBits: `BITCOUNT ${key}`,
        firstZero: `BITPOS ${key} 0`,
        farBit: `SETBIT ${key} ${length * 8 + 20} 1`,
      };
    case 'hyperloglog':
      return {
        register: `PFADD ${key} visitor${(overlay.estimate ?? 0) + 1}`,
        estimate: `PFCOUNT ${key}`,
        counterSize: `STRLEN ${key}`,
      };
    case 'geo':
      if (member === undefined) return { geohash: `ZRANGE ${key} 0 0 WITHSCORES` };
      return {
        nearby: `GEOSEARCH ${key} FROMMEMBER ${member} BYRADIUS 2 km ASC`,
        ...(other !== undefined && { distance: `GEODIST ${key} ${member} ${other} km` }),
        position: `GEOPOS ${key} ${member}`,
      };
  }
}

function linesFor(key: string, value: ValueFrame): Partial<Record<Question, string>> {
  const overlay = value.parts.find((part) => part.part === 'overlay');
  if (overlay) return overlayLines(key, overlay, value);
  const { type, encoding, length, samples } = value;
  const sample = samples.at(-1);
  const withSample = (question: Question, command: string): Partial<Record<Question, string>> =>
    sample === undefined ? {} : { [question]: `${command} ${key} ${sample}` };
  const find = encoding === 'hashtable' ? (isRehashing(value) ? 'moveBucket' : 'findBucket') : 'findPacked';
  const fresh = length + 1;
  switch (type) {
    case 'string':
      return encoding === 'int'
        ? { increment: `INCR ${key}`, appendToInt: `APPEND ${key} x` }
        : {
            [encoding === 'raw' ? 'spareRoom' : 'appendToEmbstr']: `APPEND ${key} " and more"`,
            deadline: `EXPIRE ${key} 10`,
          };
    case 'stream':
      return streamLines(key, value);
    case 'list':
      return {
        pushHead: `LPUSH ${key} item${fresh}`,
        byIndex: `LINDEX ${key} ${length >> 1}`,
        popTail: `RPOP ${key}`,
      };
    case 'hash':
      return {
        add: `HSET ${key} field${fresh} ${fresh}`,
        ...withSample(find, 'HGET'),
        ...withSample('remove', 'HDEL'),
      };
    case 'set':
      return encoding === 'intset'
        ? {
            ...withSample('binarySearch', 'SISMEMBER'),
            widen: `SADD ${key} 5000000000`,
            notInteger: `SADD ${key} word`,
          }
        : {
            add: `SADD ${key} member${fresh}`,
            ...withSample(find, 'SISMEMBER'),
            ...withSample('remove', 'SREM'),
          };
    case 'zset':
      return encoding === 'skiplist'
        ? {
            height: `ZADD ${key} ${fresh * 5} member${fresh}`,
            ...withSample('rank', 'ZRANK'),
            ...withSample('mend', 'ZREM'),
          }
        : {
            add: `ZADD ${key} ${fresh * 5} member${fresh}`,
            ...withSample(find, 'ZSCORE'),
            ...withSample('remove', 'ZREM'),
          };
  }
}

/** Commands that show something of this key's encoding. */
export function suggestForKey({ name, value }: KeyFrame): Suggestion[] {
  if (!value) return FIRST_COMMANDS;
  return Object.entries(linesFor(name.argument, value)).map(([question, line]) => ({
    line,
    question: question as Question,
  }));
}

/** `key` is one of the keyspace's keys, as it is typed. */
export function suggestForKeyspace({ keys }: KeyspaceFrame, key: string | undefined): Suggestion[] {
  if (key === undefined) return FIRST_COMMANDS;
  return [
    { line: `EXISTS ${key}`, question: keys.rehashIndex === null ? 'findBucket' : 'moveBucket' },
    // NX: a suggestion must not overwrite a key of the user's.
    { line: `SET new:${keys.used + 1} x NX`, question: 'add' },
    { line: 'SCAN 0 COUNT 3', question: 'scan' },
  ];
}
