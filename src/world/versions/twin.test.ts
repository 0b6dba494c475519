import { describe, expect, it } from 'vitest';
import { picture, printed, reopen, start } from '../session.test-helpers';

const SCRIPT = 'HSET user name Ada\nOBJECT ENCODING user\nRPUSH jobs a\nLMPOP 1 jobs LEFT\nLLEN jobs\nPING';

const texts = (outputs) => outputs.map(({ text }) => text.en ?? text).join('\n');
const replies = (entries) =>
  entries.flatMap(({ input, differs }) =>
    differs?.replies ? [[input, texts(differs.replies.own), texts(differs.replies.other)]] : [],
  );

async function comparing(version, options = {}, tick = 0) {
  const world = await start(tick, options);
  await world.session.compareWith({ version }, []);
  return world;
}

describe('a switch', () => {
  it('marks the lines that fail or answer differently, and no later ones', async () => {
    const { session, submit } = await start();
    await submit(SCRIPT);
    const opened = await session.switchTo('6.2');
    expect(opened).toMatchObject({ ok: true, diverged: null, status: { version: '6.2' } });
    const marked = await session.compareWith({ version: '7.0', lines: 6 }, opened.entries);
    expect(replies(marked)).toEqual([
      ['OBJECT ENCODING user', '"ziplist"', '"listpack"'],
      ['LMPOP 1 jobs LEFT', expect.stringContaining('unknown command `LMPOP`'), '1) "jobs"\n2) 1) "a"'],
      ['LLEN jobs', '(integer) 1', '(integer) 0'],
    ]);
    const later = await session.submit(1, 'OBJECT ENCODING user');
    expect(replies(later.entries)).toEqual([]);

    const again = await reopen({
      ...opened.run,
      lines: [...opened.run.lines, ...later.lines],
      now: later.status.now,
    });
    const remarked = await again.session.compareWith({ version: '7.0', lines: 6 }, again.opened.entries);
    expect(replies(remarked)).toEqual(replies(marked));
  });

  it.each(['single', 'replicas', 'sentinel', 'cluster'])(
    'and back gives the same world of %s',
    async (topology) => {
      const { session, submit, advance, run } = await start(0, { topology });
      await submit('HSET {b}user name Ada\n:wait 1s\n:crash 6379\n:wait 1s\n:restart 6379');
      await advance(1_000_000);
      const there = await session.switchTo('6.2');
      expect(there.run.lines.map(({ text }) => text)).toEqual(run.lines.map(({ text }) => text));
      expect(there.status).toMatchObject({ topology, version: '6.2' });
      await session.switchTo('7.0');
      expect(await picture(session)).toEqual(await picture((await reopen(run)).session));
    },
  );

  it('lets a line wait for one before it that now blocks', async () => {
    const { session, submit } = await start(0, { version: '6.2' });
    await submit('BLMPOP 2 1 jobs LEFT\nPING');
    expect(printed(await session.switchTo('7.0'))).toMatch(/^\(nil\)\n.*\nPONG$/);
  });
});

describe('a twin', () => {
  it('tells how a key is held, as the two servers themselves do, and only when that changes', async () => {
    const { submit } = await comparing('6.2');
    const { entries } = await submit('HSET user name Ada\nHGET user name\nMEMORY USAGE user');
    const { own, other } = entries[0].differs.key;
    // A header and an end byte around two entries, each of which has two bytes beside its text.
    expect([own, other]).toMatchObject([
      { encoding: 'listpack', packed: 6 + 11 + 1 },
      { encoding: 'ziplist', packed: 10 + 11 + 1 },
    ]);
    expect(entries[1].differs).toBeUndefined();
    expect(replies(entries)).toEqual([
      ['MEMORY USAGE user', `(integer) ${own.memory}`, `(integer) ${other.memory}`],
    ]);
  });

  it('marks the same whether it followed the run or came after it, and leaves the run alone', async () => {
    const { session, submit, advance, entries, run } = await comparing('6.2');
    await submit(`${SCRIPT}\nSET soon 1 PX 50`);
    await advance(200_000);
    await submit('BZPOPMIN board 0', 2);
    await submit('ZADD board 0.1 a\nEXISTS soon');
    const later = await reopen(run);
    const marked = await later.session.compareWith({ version: '6.2' }, later.opened.entries);
    const marks = (all) => all.flatMap(({ line, differs }) => (differs ? [[line, differs]] : []));
    expect(marks(marked)).toEqual(marks(entries));
    await session.compareWith(null, []);
    expect(await picture(session)).toEqual(await picture((await reopen(run)).session));
  });

  it('compares a reply that comes late', async () => {
    const { submit } = await comparing('7.2');
    await submit('BZPOPMIN board 0', 2);
    const [[, own, other]] = replies((await submit('ZADD board 0.1 a')).entries);
    expect([own, other].map((reply) => /"(0\.\d+)"/.exec(reply)[1])).toEqual(['0.10000000000000001', '0.1']);
  });

  it('has every step of both versions, in order', async () => {
    const long = (letter, length) => letter.repeat(length);
    const script = `RPUSH l ${long('a', 250)} ${long('b', 250)} ${long('c', 250)}\nLPUSH l ${long('z', 300)}`;
    const alone = async (version) => (await (await start(0, { version })).submit(script)).trace.trace.steps;
    const { session, submit } = await comparing('6.2');
    const { id, trace } = (await submit(script)).trace;
    const { pairs } = trace.twin;
    expect(pairs.flatMap(({ own }) => own ?? [])).toEqual(await alone('7.0'));
    expect(pairs.flatMap(({ other }) => other ?? [])).toEqual(await alone('6.2'));
    expect(pairs.some(({ own, other }) => own && other)).toBe(true);
    expect(pairs.some(({ own, other }) => !own && other.kind.includes('cascade'))).toBe(true);
    expect(await session.trace(id)).toEqual(trace);
  });

  it('lists the keys that differ, on the node that is looked at', async () => {
    const { session, submit } = await comparing('7.2', { topology: 'replicas' });
    await submit('SADD tags red\nSET n 1\n:on 6379 SET only 1\n:wait 1s');
    await session.lookAt(6380);
    const { twin, differing } = await session.frame(null, { key: { db: 0, key: 'tags' } }, true);
    expect(twin.key.value.encoding).toBe('listpack');
    expect(differing).toMatchObject([{ label: 'tags', own: { encoding: 'hashtable' } }]);
  });

  it('keeps up with a line that is stopped half way', async () => {
    const { submit, stopAtPause } = await comparing('7.2', {}, 1);
    stopAtPause(2);
    expect((await submit('100000 INCR n')).stopped).toBe(true);
    const { entries } = await submit('GET n\nZADD z 0.1 a\nZSCORE z a');
    expect(replies(entries).map(([input]) => input)).toEqual(['ZSCORE z a']);
  });
});

it('the console offers only what the version has', async () => {
  const offers = async (version) => {
    const { session, ask } = await start(0, { version });
    const completed = async (text) => (await session.complete(1, text)).candidates.join(' ');
    const help = await ask('HELP @list\nHELP ZRANK\nLMPOPP');
    const typed = ['LM', 'CONFIG SET hash-', 'CONFIG GET set-', 'EXPIRE k 1 ', 'CLIENT NO', 'DEBUG '];
    return [help, ...(await Promise.all(typed.map(completed))), await session.hint('EXPIRE k ')].join('\n');
  };
  expect(await offers('6.2')).not.toMatch(/LMPOP\b|listpack|\bGT\b|WITHSCORE|NO-|PACKED|DENY|REPLICATE/);
  expect(await offers('7.0')).not.toMatch(/set-max-listpack|WITHSCORE|NO-TOUCH/);
  const newest = await offers('7.2');
  for (const word of ['LMPOP', 'set-max-listpack-entries', 'GT', 'WITHSCORE', 'NO-TOUCH', 'REPLICATE'])
    expect(newest).toContain(word);
});
