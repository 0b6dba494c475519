import type { CommandSpec } from '../../commands/specs';
import { defineGroup } from '../../commands/specs/define';
import { type KeySpec, READS, READS_AND_UPDATES, TAKES_FROM, UPDATES } from '../../commands/specs/key-spec';

interface Dialect {
  /** Of the nine commands about deadlines alone; of `HGETEX` and `HSETEX`; of `HGETDEL`. */
  since: readonly [string, string, string];
  ttlTips?: string;
  setexConditions: string;
  setexKey: KeySpec;
}

const FIELDS = '(FIELDS numfields:int field...)';
const TIMES =
  'EX seconds:int|PX milliseconds:int|EXAT unix-time-seconds:time|PXAT unix-time-milliseconds:time';

export function fieldSpecs({
  since: [since, exSince, delSince],
  ttlTips,
  setexConditions,
  setexKey,
}: Dialect): CommandSpec[] {
  const setter = (name: string, time: string, summary: string) => ({
    name,
    usage: `key ${time} [NX|XX|GT|LT] ${FIELDS}`,
    summary,
    since,
    arity: -6,
    flags: 'write fast',
    keys: [UPDATES],
  });
  const getter = (name: string, summary: string, tips?: string) => ({
    name,
    usage: `key ${FIELDS}`,
    summary,
    since,
    arity: -5,
    flags: 'readonly fast',
    keys: [READS],
    tips,
  });
  // prettier-ignore
  return defineGroup('hash', '@hash', [
    setter('hexpire', 'seconds:int', 'Let fields of a hash expire in so many seconds.'),
    setter('hpexpire', 'milliseconds:int', 'Let fields of a hash expire in so many milliseconds.'),
    setter('hexpireat', 'unix-time-seconds:time', 'Let fields of a hash expire at a Unix time in seconds.'),
    setter('hpexpireat', 'unix-time-milliseconds:time', 'Let fields of a hash expire at a Unix time in milliseconds.'),
    getter('httl', 'Ask how many seconds fields have left.', ttlTips),
    getter('hpttl', 'Ask how many milliseconds fields have left.', ttlTips),
    getter('hexpiretime', 'Ask when fields expire, in Unix seconds.'),
    getter('hpexpiretime', 'Ask when fields expire, in Unix milliseconds.'),
    { name: 'hpersist', usage: `key ${FIELDS}`,
      summary: 'Take away the deadlines of fields.',
      since, arity: -5, flags: 'write fast', keys: [UPDATES] },
    { name: 'hgetex', usage: `key [${TIMES}|PERSIST] ${FIELDS}`,
      summary: 'Read fields, and set or take away their deadlines.',
      since: exSince, arity: -5, flags: 'write fast', keys: [READS_AND_UPDATES] },
    { name: 'hsetex', usage: `key ${setexConditions} [${TIMES}|KEEPTTL] (FIELDS numfields:int (field value)...)`,
      summary: 'Store fields together with their deadline.',
      since: exSince, arity: -6, flags: 'write denyoom fast', keys: [setexKey] },
    { name: 'hgetdel', usage: `key ${FIELDS}`,
      summary: 'Read fields, and take them out of the hash.',
      since: delSince, arity: -5, flags: 'write fast', keys: [TAKES_FROM] },
  ]);
}
