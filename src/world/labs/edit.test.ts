/** People's own code in a lab, as typed at the console. */
import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { encodeUtf8 } from '../../engine/data/bytes';
import { quote } from '../../engine/data/display';
import { reopen, see, start } from '../session.test-helpers';

const edit = (code) => `:lab edit ${quote(encodeUtf8(code))}`;
/** Its body starts on line 3. */
const token = (body) => `async function token({ me, work }) {\n  await sleep(1);\n${body}\n}`;

async function edited(lab, code, then = '') {
  const bed = await start();
  const told = await bed.ask(`:lab ${lab}\n${edit(code)}\n${then}`);
  return { ...bed, told, frame: await see(bed.session, 'lab') };
}

const logged = ({ steps }) => steps.flatMap(({ label }) => /^log: (.*)/.exec(label)?.[1] ?? []);

const FIX = `async function naive(buyer, orders) {
  // 先扣减 “stock”\u00a0| #1; then look
  if ((await redis("DECR", 'stock')) < 0) return;
  await orders.create(buyer);
}`;

describe('edited code', () => {
  it('meets the same traffic and checker, and stays until it is reverted', async () => {
    const { ask, session, run, frame } = await edited('start flash-sale', FIX, ':lab finish');
    expect(frame).toMatchObject({ source: FIX, code: { en: FIX }, fault: null, promises: { naive: [] } });
    expect(frame.counts.oversold).toBe(0);
    expect(frame.counts.orders).toBe(frame.controls.stock);
    expect(await see((await reopen(run)).session, 'lab')).toEqual(frame);
    expect((await session.compareLab()).versions[0]).toMatchObject({ counts: frame.counts, edited: true });

    expect(await ask(':lab start flash-sale lua\n:lab race flash-sale\n:lab step A')).toContain(
      'A DECR stock',
    );
    expect(await ask(':lab revert\n:lab step A')).toContain('A GET stock');
  });

  it('is the same when pasted over several lines, with CRLF and a BOM', async () => {
    const code = FIX.replaceAll('"', "'");
    const plain = await edited('race flash-sale', code, ':lab step A B A');
    const { ask, session } = await start();
    await ask(`\ufeff:lab race flash-sale\n:lab edit "${code}\n"\n:lab step A B A`.replaceAll('\n', '\r\n'));
    expect(await see(session, 'lab')).toEqual(plain.frame);
    const windows = `\ufeff${code.replaceAll('\n', '\r\n')}\r\n`;
    expect((await edited('race flash-sale', windows, ':lab step A B A')).frame).toEqual(plain.frame);
  });

  it('takes what it leaves out from the shipped code, and says so', async () => {
    const { told, frame } = await edited('race locks watchdog', 'async function watchdog(me) {}');
    expect(told).toContain('with the shipped watched, lock, LOCK, UNLOCK.');
    expect(frame.code.en).not.toContain('RENEW');
  });

  it.each([
    ['a syntax error', token('await work(;'), /^Line 3: Syntax error/],
    ['a stray brace', '}); (function () {', /^Line 1: Syntax error/],
    ['an escape for the terminal', token('// \x1b[2J'), /^Line 3: .*invisible/],
    ['too much text', `//${'x'.repeat(20_000)}`, /20,000 characters/],
  ])('is refused for %s, and the lab goes on', async (_, code, why) => {
    const { ask, session, run } = await start();
    await ask(':lab race locks token\n:lab step A');
    const before = await see(session, 'lab');
    expect(await ask(edit(code))).toMatch(why);
    expect([await see(session, 'lab'), run.lines.length]).toEqual([before, 2]);
  });

  it('cannot get past the checker by taking no lock, or under another name', async () => {
    const none = await edited('race locks token', token('await work();'), ':lab step A B');
    expect(none.frame.counts.overlap).toBe(1);
    const thief = token(
      `await redis('set', 'lock', me);\nawait lua("return redis.call('DEL', KEYS[1])", ['lock']);`,
    );
    expect((await edited('race locks token', thief, ':lab step A A B B A')).frame.counts.stolen).toBe(1);
  });

  it('keeps variables for each process, until it crashes', async () => {
    const code = `let jobs = 0;\nasync function token() { await redis('ECHO', ++jobs); }`;
    const { ask } = await edited('race locks token', code);
    const told = await ask(':lab step A A B\n:lab crash A\n:lab resume A\n:lab step A');
    expect(told.match(/\w ECHO \d/g)).toEqual(['A ECHO 1', 'A ECHO 2', 'B ECHO 1', 'A ECHO 1']);
  });

  it('has the lab’s clock and the run’s chance, and no way out', async () => {
    const code = token(`await sleep(1500);
      console.log(Math.round(Date.now() / 100), Math.random());
      console.log(typeof fetch, typeof process, typeof require, typeof setTimeout, typeof performance);
      for (const shared of [globalThis, Math, Object.prototype, redis, NOW]) console.log(Reflect.set(shared, 'note', 1));
      console.log(Object.assign(new Error('mine'), { name: 'Own' }), await redis('ECHO', '库存'), '\\x1b');`);
    const play = async () => logged((await edited('race locks token', code, ':lab step A A A')).frame);
    const [first, ...rest] = await play();
    expect(first).toMatch(/^15 0\.\d+$/);
    expect(rest).toEqual([
      Array(5).fill('undefined').join(' '),
      ...Array(5).fill('false'),
      'Own: mine 库存 \\x1b',
    ]);
    expect((await play())[0]).toBe(first);
  });

  it('prints with any of the console’s usual methods, and names a promise', async () => {
    const code = token(`console.error('no'); console.warn(sleep(1));`);
    expect(logged((await edited('race locks token', code, ':lab step A')).frame)).toEqual([
      'no',
      '[Promise]',
    ]);
  });

  it('runs calls that are made together one at a time, and can catch Redis’s errors', async () => {
    const code = token(`console.log(await Promise.all([redis('INCR', 'n'), redis('INCR', 'n')]));
      await redis('LPOP', 'n').catch((error) => console.log(error.message.split(' ')[0]));
      await redis('LPOP', 'n');`);
    const { frame, told } = await edited('race locks token', code, ':lab step A A A A A');
    expect(logged(frame)).toEqual(['[1,2]', 'WRONGTYPE']);
    expect(told).toContain('A job failed at line 5 in A: WRONGTYPE');
    expect(frame.running).toBe(true);
  });

  it('has the keys that it made deleted at the next start, and not the user’s', async () => {
    const code = token(`await redis('MSET', 'made', 1, 'mine', 2);`);
    const { ask } = await start();
    await ask(`SET mine 1\n:lab race locks token\n${edit(code)}\n:lab step A A\nSET later 1\n:lab revert`);
    expect(await ask('MGET made mine later')).toBe('1) (nil)\n2) "2"\n3) "1"');
  });

  it.each(['start job-queues', 'race flash-sale release'])('may do nothing at all in %s', async (lab) => {
    const code = 'function pop() {}\nfunction reserve() {}\nfunction release() {}';
    const { frame } = await edited(lab, code, ':wait 2s');
    expect(frame).toMatchObject({ running: true, fault: null, now: 2000 });
  });
});

describe('a fault in the code', () => {
  it.each([
    ['while (true) {}', 'computes without end'],
    ['for (;;) (async () => { for (;;); })();', 'computes without end'],
    ['Array.prototype.indexOf.call({ length: 2 ** 53 }, 1);', 'computes without end'],
    ['for (const all = []; ; ) all.push({ all });', '10 MB'],
    ['for (const all = []; ; ) try { all.push(new ArrayBuffer(1e5)); } catch {}', '10 MB'],
    ['const all = new ArrayBuffer(1e8);\nfor (;;) await sleep(1);', '10 MB'],
    ['(function again() { again(); })();', 'nested too deeply'],
    ['JSON.parse("[".repeat(1e5));', 'nested too deeply'],
    ['await new Promise(() => {});', 'waits for a promise'],
    ['for (;;) redis("PING");', '500 calls a second'],
    ['for (;;) await background(() => sleep(1e6));', '50 background tasks'],
    ['await redis("SETRANGE", "k", 1e6, "x"), await redis("GET", "k");', '1,000,000 characters'],
    ['me.a.b;', "TypeError: cannot read property 'b' of undefined"],
    ['await redis("SET", "k", me.a);', 'expected a string or a number, but got undefined'],
    ['throw "sold out";', 'sold out'],
    ['if (redis("GET", "k") > 0) await work();', 'Put await before'],
    ['await redis("SET", "k", redis("GET", "k"));', 'Put await before'],
    ['await redis.get("k");', 'redis has no methods'],
    ['new Date().getTime();', 'Date.now() gives'],
    ['await new Promise((done) => setTimeout(done, 5));', 'Use await sleep(ms)'],
    ['await work({});', 'expected a string or a number, but got {}'],
  ])('such as %s ends the lab with its line and cause', async (body, cause) => {
    const { ask, frame } = await edited('race locks token', token(body), ':lab resume A\n:wait 1s');
    expect(frame).toMatchObject({ running: false, fault: { line: 3, worker: 'A', fatal: true } });
    expect(frame.fault.cause.en).toContain(cause);
    expect(await ask(':lab step A')).toContain('The lab stopped at line 3 in A');
    expect(await ask(':lab revert\n:lab step A')).toContain('A SET lock');
  });

  it('comes at the same moment in a replay, whatever the sandbox has run before', async () => {
    const code = token('for (const all = []; ; await sleep(1)) all.push(new ArrayBuffer(1e5));');
    const { frame, run, told } = await edited('start locks token', code, ':lab finish');
    expect(told).toContain('The lab stopped at line 3');
    await edited('start flash-sale', FIX, ':wait 1s\n:lab stop');
    expect(await see((await reopen(run)).session, 'lab')).toEqual(frame);
  });

  it.each([
    [
      'async function setup() {\n  await redis("BRPOP", "none", 0);\n}',
      'at line 2: The set-up has not ended',
    ],
    ['async function setup() {\n  await redis("NOPE");\n}', 'at line 2: ERR unknown command'],
    ['async function invariant() {\n  await redis("PING");\n}', 'at line 2: invariant must answer at once'],
    ['const worker = 5;', 'must have a function named worker'],
  ])('such as %j leaves the lab open to be mended', async (code, why) => {
    const { ask, told } = await edited('race blank', code, ':lab');
    expect(told).toContain(why);
    expect(await ask(':lab revert\n:lab step A')).toContain('A GET likes');
  });
});

describe('the blank lab', () => {
  it('finds the lost update in its example, and none once that is mended', async () => {
    const { ask } = await start();
    expect(await ask(':lab race blank\n:lab search')).toContain('Redis has 1 likes, not 2.');
    await ask(
      edit(`async function worker({ db }) { await redis('INCR', 'likes'); await db.add('likes', 1); }`),
    );
    expect(await ask(':lab search')).toContain('No failing schedule');
    expect(await ask(':lab start blank\n:lab finish')).toMatch(/Invariant broken: 0 · Jobs done: \d{3}/);
  });

  it('shows its invariant every type of key, and the rows', async () => {
    const code = `async function setup({ db }) {
      await redis('RPUSH', 'l', 'b', 'a');
      await redis('SADD', 's', 'b', 'a');
      await redis('HSET', 'h', 'f', 1);
      await redis('ZADD', 'z', 2, 'm');
      await redis('XADD', 'x', '1-1', 'f', 'v');
      await db.setIf('r', null, 'first');
      await db.setIf('r', null, 'second');
    }
    const invariant = ({ key, row }) => JSON.stringify([...[...'lshzxn'].map((name) => key(name)), row('r')]);`;
    const { frame } = await edited('race blank', code);
    expect(JSON.parse(frame.violations[0].detail.en)).toEqual([
      ['b', 'a'],
      ['a', 'b'],
      { f: '1' },
      [['m', 2]],
      [['1-1', ['f', 'v']]],
      null,
      'first',
    ]);
  });
});

describe('a run by hand that was stored when the labs were generators', () => {
  const stored = readFileSync(`${import.meta.dirname}/stored-races.jsonl`, 'utf8')
    .trim()
    .split('\n');
  it.each(stored.map((line) => JSON.parse(line)))('tells the same story: $name', async ({ run, steps }) => {
    const { session } = await start();
    expect(await session.open(run)).toMatchObject({ ok: true, diverged: null });
    const { steps: now } = await see(session, 'lab');
    expect(now.map(({ worker, label, result }) => `${worker} ${label} ${result}`)).toEqual(steps);
  });
});
