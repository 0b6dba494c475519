import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { buildOf, loadProfile } from '../machine/profile';
import { TestServer } from '../testing';
import { keyFrame, keyspaceFrame, listKeys } from './queries';
import { MAX_STEPS } from './recorder';

const TINY =
  'CONFIG SET hash-max-listpack-entries 3 zset-max-listpack-entries 3 set-max-intset-entries 4 ' +
  'list-max-listpack-size 3 list-compress-depth 1';

// Capitals are filled in: K is any key, S, L, H, T and Z are keys of one type, N is a number and V a value.
const TEMPLATES =
  `SET S V|SET S V PX N|APPEND S V|SETRANGE S N V|INCRBY S N|INCRBYFLOAT S N|GETDEL S|MSET S V K V
  RPUSH L V V V V|LPUSH L V|LINSERT L BEFORE V V|LINSERT L AFTER V V|LPOP L|RPOP L 2|LSET L N V|LREM L 0 V|LTRIM L 1 -2
  LRANGE L 0 -1|LMOVE L L LEFT RIGHT|LINDEX L N|HSET H V V V V|HSET H N V N N|HDEL H V N N|HINCRBY H V N|HSCAN H 0
  HRANDFIELD H 2|SADD T N N N|SADD T V|SADD T 70000|SREM T N N V|SPOP T 2|SUNIONSTORE T T T|SINTER T T|SMOVE T T N
  ZADD Z N V N N N N N N|ZADD Z N N N N N N N N|ZINCRBY Z N N|ZREM Z N V|ZRANK Z N|ZRANGE Z 1 4 REV|ZCOUNT Z N +inf
  ZRANGE Z N +inf BYSCORE LIMIT 1 2|ZREMRANGEBYSCORE Z 3 6|ZREMRANGEBYRANK Z 1 2|ZPOPMAX Z 2|ZUNIONSTORE Z 2 Z T
  ZDIFF 2 Z Z|ZRANGESTORE Z Z 0 5|COPY K K REPLACE|RENAME K K|MOVE K 1|DEL K|PEXPIRE K N|SCAN N COUNT 2|RANDOMKEY|KEYS *`.split(
    /\s*[|\n]\s*/,
  );
const KEYS = ['s', 'l', 'h', 't', 'z'].flatMap((type) => [`${type}0`, `${type}1`]);
const VALUES = ['a', 'b', '7', '-1.5', '中文', 'x'.repeat(50), 'ab'.repeat(40)];

const line = fc
  .tuple(fc.constantFrom(...TEMPLATES), fc.array(fc.noBias(fc.nat(999)), { minLength: 12, maxLength: 12 }))
  .map(([template, picks]) => {
    let at = 0;
    return template.replace(/\b[KSLHTZNV]\b/g, (hole) => {
      const pick = picks[at++];
      if (hole === 'N') return pick % 30;
      if (hole === 'V') return VALUES[pick % VALUES.length];
      return hole === 'K' ? KEYS[pick % KEYS.length] : `${hole.toLowerCase()}${Number(pick % 5 === 0)}`;
    });
  });
const script = fc.array(fc.noBias(line), { minLength: 150, maxLength: 150 });

function play(lines, seed, run, profile) {
  const test = new TestServer({ profile, seed });
  test.run(TINY);
  const replies = lines.map((text, i) => {
    if (i % 10 === 0) test.wait(30_000);
    return run(test, text);
  });
  return { test, replies };
}

function look({ server }) {
  return [
    keyspaceFrame(server, 0),
    listKeys(server, 0, ''),
    ...KEYS.map((key) => keyFrame(server, { db: 0, key })),
  ];
}

function everything({ test, replies }) {
  const { cpu, clock, heap, random } = test.server.machine;
  const draws = Object.values(random).map((stream) => stream.uint32());
  const lru = [...test.server.databases[0].keys].map((entry) => entry.value.lru);
  return {
    replies,
    frames: look(test),
    spent: cpu.spent,
    now: clock.now,
    used: heap.used,
    draws,
    lru,
    digest: test.run('DEBUG DIGEST').raw,
  };
}

const plainly = (test, text) => test.run(text).raw;

function elementsOf(part) {
  const buckets = part.tables?.flatMap((table) => table.buckets) ?? [];
  return part.fields ?? part.nodes ?? part.columns ?? buckets.flatMap((bucket) => bucket.chain ?? [bucket]);
}

const counted = (elements) => elements.reduce((sum, element) => sum + (element.gap ? element.count : 1), 0);

/** What every picture relies on. */
function problemsOf({ frame }) {
  // Valkey frees lazily by default, and the Memory view shows that.
  if (frame.view === 'memory') return [];
  const parts = frame.view === 'key' ? frame.value.parts : [frame.keys, frame.expires];
  return parts.flatMap((part) => {
    const elements = elementsOf(part);
    const ids = new Set(elements.map((element) => element.id));
    const problems = ids.size === elements.length ? [] : ['repeated IDs'];
    if (part.part === 'dict' && part.tables.some((table) => counted(table.buckets) !== table.size))
      problems.push('lost buckets');
    if (part.part === 'quicklist' && counted(part.nodes) !== part.nodeCount) problems.push('lost nodes');
    if (part.part === 'skiplist') {
      const links = part.columns.flatMap((column) =>
        column.gap ? [] : [column.backward, ...column.levels.map((level) => level.to)],
      );
      if (links.some((to) => to !== null && !ids.has(to))) problems.push('a link to nowhere');
      const loose = part.columns.some((column) => column.mark === 'new' && column.backwardMark !== 'new');
      if (counted(part.columns) - 1 !== part.length && !(loose && counted(part.columns) - 2 === part.length))
        problems.push('lost members');
    }
    if (part.fields?.every((field) => !field.gap) && !part.embedded) {
      if (part.fields.reduce((sum, field) => sum + field.size, 0) !== part.block.size)
        problems.push('lost bytes');
    }
    return problems.map((problem) => `${part.part}: ${problem}`);
  });
}

const VERSIONS = await Promise.all(
  ['7.0', '8.6', 'valkey-9.1'].map((version) => loadProfile(buildOf(version))),
);

describe.for(VERSIONS)('any run of commands on $release', (profile) => {
  /** The newer two get fewer runs. */
  const share = profile === VERSIONS[0] ? 1 : 0.4;

  it('is changed by neither tracing nor looking, and has a sound frame at every step', () => {
    fc.assert(
      fc.property(script, fc.nat(), (lines, seed) => {
        const watched = play(
          lines,
          seed,
          (test, text) => {
            let raw;
            const steps = test.watch(() => (raw = plainly(test, text))).flatMap((trace) => trace.steps);
            expect(
              steps.flatMap((step) => problemsOf(step).map((problem) => `${text}: ${step.kind}: ${problem}`)),
            ).toEqual([]);
            look(test);
            return raw;
          },
          profile,
        );
        expect(everything(watched)).toEqual(everything(play(lines, seed, plainly, profile)));
      }),
      { seed: 9, numRuns: 25 * share, endOnFailure: true },
    );
  });

  it('leaks nothing: the keyspace owns every byte, and FLUSHALL frees it', () => {
    fc.assert(
      fc.property(script, fc.nat(), (lines, seed) => {
        const owned = ({ databases, machine: { heap } }) =>
          databases.reduce((sum, db) => sum + heap.measure(db.keys) + heap.measure(db.expires), 0);
        const empty = new TestServer({ profile }).server;
        const { test } = play(
          lines,
          seed,
          (current, text) => {
            current.run(text);
            expect(current.server.machine.heap.stored - owned(current.server), text).toBe(
              empty.startupMemory - owned(empty),
            );
          },
          profile,
        );
        test.run('FLUSHALL');
        expect(test.server.machine.heap.stored).toBe(empty.startupMemory);
      }),
      { seed: 10, numRuns: 60 * share, endOnFailure: true },
    );
  });
});

describe('a trace', () => {
  it('stays small whatever the size of the data', () => {
    const test = new TestServer();
    test.run('DEBUG POPULATE 100000');
    test.send(['ZADD', 'z', ...Array.from({ length: 100_000 }, (_, i) => [String(i), `m${i}`]).flat()]);
    test.send(['RPUSH', 'l', ...Array.from({ length: 100_000 }, (_, i) => `item${i}`)]);
    test.run('SETRANGE s 1000000 x');
    for (const text of [
      'GET key:5',
      'ZADD z 777.5 new',
      'ZREM z m5000',
      'ZRANK z m99999',
      'ZREMRANGEBYRANK z 50 70',
      'LSET l 50000 x',
      'APPEND s y',
    ]) {
      const { steps } = test.trace(text);
      expect(steps.flatMap(problemsOf), text).toEqual([]);
      expect(Math.max(...steps.map((step) => JSON.stringify(step).length)), text).toBeLessThan(16_000);
    }
  });

  it('keeps the last nodes of update[] in view in a huge skiplist', () => {
    const test = new TestServer();
    test.send(['ZADD', 'z', ...Array.from({ length: 5000 }, (_, i) => [String(i), `m${i}`]).flat()]);
    for (let score = 100.5; score < 5000; score += 97) {
      const { frame } = test
        .trace(`ZADD z ${score} new${score}`)
        .steps.find(({ kind }) => kind === 'skiplist.link');
      const { update, columns } = frame.value.parts[0];
      const last = [...new Set(update.map(({ member }) => member))].slice(0, 3);
      expect(columns.map(({ member }) => member)).toEqual(expect.arrayContaining(last));
    }
  });

  it.each([
    ['ZADD', 129, 'skiplist'],
    ['HSET', 513, 'hashtable'],
  ])('folds the steps of a long %s past its limit, but keeps the conversion', (command, count, to) => {
    const test = new TestServer();
    test.run('CONFIG SET hash-max-listpack-entries 512');
    const { steps, landmarks } = test.trace(
      `${command} z ${Array.from({ length: count }, (_, i) => `${i} m${i}`).join(' ')}`,
    );
    const kinds = steps.map(({ kind }) => kind);
    expect(kinds.slice(0, MAX_STEPS).filter((kind) => /^(trace|convert)/.test(kind))).toEqual([]);
    expect(kinds.slice(MAX_STEPS, MAX_STEPS + 12)).toEqual([
      'trace.skip',
      'convert.start',
      ...Array(8).fill('convert.move'),
      'convert.rest',
      'convert.done',
    ]);
    const { vars, frame } = steps[MAX_STEPS + 11];
    expect(frame.value.encoding).toBe(to);
    expect(steps[MAX_STEPS + 10].frame.value.conversion).toMatchObject({
      ...vars,
      copied: frame.value.length,
    });
    expect(landmarks).toContainEqual({ kind: 'conversion', key: 'z', from: 'listpack', to });
  });

  it('keeps only a few rehashes past its limit', () => {
    const { steps } = new TestServer().trace(
      `MSET ${Array.from({ length: 3000 }, (_, i) => `k${i} v`).join(' ')}`,
    );
    const late = steps.slice(MAX_STEPS).map(({ kind }) => kind);
    expect(late.filter((kind) => kind === 'dict.grow')).toHaveLength(3);
    expect(late.length).toBeLessThanOrEqual(13);
    expect(late.at(-1)).toBe('trace.rest');
  });

  it.each([0, 128])('ends ZREVRANK with its subtraction, under a listpack limit of %i', (limit) => {
    const test = new TestServer();
    test.run(`CONFIG SET zset-max-listpack-entries ${limit}`);
    test.run('ZADD z 1 a 2 b 3 c 4 d');
    const { kind, vars } = test.trace('ZREVRANK z b').steps.at(-1);
    expect([kind, vars]).toEqual(['rank.reverse', { member: 'b', rank: 1, length: 4 }]);
    expect(test.trace('ZRANK z b').steps.at(-1).kind).not.toBe('rank.reverse');
  });

  it('goes on after a conversion, in the new table', () => {
    const test = new TestServer();
    test.run('SADD s 1');
    const { steps } = test.trace('SADD s a b c');
    const linked = steps.filter(({ kind, target }) => kind === 'dict.link' && target === 'value');
    expect(linked.map(({ vars }) => vars.key)).toEqual(['a', 'b', 'c']);
  });

  it('keeps the first and the last landmark of a kind', () => {
    const test = new TestServer();
    const { landmarks } = test.trace(`SADD s ${Array.from({ length: 3000 }, (_, i) => `m${i}`).join(' ')}`);
    const sizes = landmarks.filter(({ kind }) => kind === 'rehashStart').map(({ to }) => to);
    expect(sizes).toEqual([8, 16, 4096]);
  });

  it('ends a long script with its last calls and its result, and no stale variable', async () => {
    const test = new TestServer();
    await test.runAsync('SCRIPT FLUSH');
    const { steps, after } = test.trace(
      `EVAL "local s=0 for i=1,1000 do\\n s=s+i\\nend return redis.call('set','s',s)" 0`,
    );
    expect(steps.slice(MAX_STEPS).map(({ kind, vars }) => [kind, vars.command ?? vars.value])).toEqual([
      ['script.call', 'set s 500500'],
      ['script.reply', '{ok = "OK"}'],
      ['script.return', '{ok = "OK"}'],
      ['trace.rest', undefined],
    ]);
    expect(steps[MAX_STEPS].frame.line).toBe(3);
    expect(after.script.variables.map(({ name }) => name)).toEqual(['KEYS', 'ARGV']);
  });

  it('shows text as text, and other bytes escaped', () => {
    const { steps } = new TestServer().trace('SET "张三\\x1b[2J\\xff" 1');
    expect(steps[0].vars.key).toBe('张三\\x1b[2J\\xff');
  });
});
