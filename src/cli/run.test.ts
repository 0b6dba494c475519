import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, it, vi } from 'vitest';
import { runScript } from './run';

const folder = mkdtempSync(join(tmpdir(), 'redscope-'));
afterAll(() => rmSync(folder, { recursive: true }));

async function run(text, options = {}) {
  const file = join(folder, 'lesson.md');
  writeFileSync(file, text);
  const spies = [process.stdout, process.stderr].map((stream) =>
    vi.spyOn(stream, 'write').mockReturnValue(true),
  );
  try {
    const status = await runScript(file, { port: 6379, settings: [], load: [], ...options });
    const [out, err] = spies.map((spy) =>
      spy.mock.calls
        .map(([chunk]) => chunk)
        .join('')
        .replaceAll(file, 'FILE'),
    );
    return { status, out, err };
  } finally {
    vi.restoreAllMocks();
  }
}

const LESSON =
  '---\ntitle: Count\n---\n```predict\nask: ?\nrun: INCR n\nanswer: reply\notherwise: No.\n```\n';

it('plays a lesson and prints its answers', async () => {
  const { status, out, err } = await run(LESSON);
  expect([status, err]).toEqual([0, '']);
  expect(out).toContain('INCR n\n(integer) 1\n\nCount\n1. Count\n   prediction: 1\n');
});

it('lists a lesson’s problems by line', async () => {
  const { status, err } = await run(`${LESSON}{{reply = 2}}\n`);
  expect([status, err]).toEqual([1, 'FILE:10: “reply = 2” is not true: the engine gives “1”.\n']);
});

it.each(['', '```run\nPING\n```'])('asks for the front matter that %j lacks', async (text) => {
  expect(await run(text)).toMatchObject({ status: 1, err: expect.stringContaining('front matter') });
});

it('refuses options that a lesson would ignore', async () => {
  await expect(run(LESSON, { seed: 2 })).rejects.toThrow('takes no options');
});

it('runs other Markdown as a script', async () => {
  expect(await run('# Notes\n```\nPING\n```')).toMatchObject({
    status: 0,
    out: '127.0.0.1:6379> PING\nPONG\n',
  });
});

it('prints a late reply under its client, and waits at the end for those that will come', async () => {
  const { status, out } = await run('BLPOP q 0\n:client 2\nRPUSH q a\nBLPOP q 1\n');
  expect(status).toBe(0);
  expect(out).toMatch(/\(integer\) 1\n\[client 1\]\n1\) "q"\n2\) "a"\n.*BLPOP q 1\n\[client 2\]\n\(nil\)\n/);
});

it('says so when a script has no commands', async () => {
  expect(await run('# only a note\n')).toEqual({
    status: 0,
    out: '',
    err: 'FILE: There are no commands in it.\n',
  });
});

it('finds a race in a lab', async () => {
  const { status, out } = await run(':lab race locks setnx\n:lab search\n');
  expect(status).toBe(0);
  expect(out).toMatch(/shortest failing schedule[^]*\n:lab step A\n:lab crash A\n/);
});
