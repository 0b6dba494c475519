import { spawnSync } from 'node:child_process';
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { expect, it, onTestFinished, vi } from 'vitest';
import { markHandIns } from './mark';
import { FROM_SOURCE } from './process.test-helpers.js';

const ASSIGNMENT = 'src/world/homework/fixtures/assignment-1.json';
const HAND_IN = 'src/world/homework/fixtures/hand-in-1.json';

it('marks a folder, and names the files that it leaves out', () => {
  const folder = mkdtempSync(join(tmpdir(), 'redscope-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'a.json'), `\ufeff${readFileSync(HAND_IN, 'utf8')}`);
  mkdirSync(join(folder, 'b'));
  copyFileSync(HAND_IN, join(folder, 'b', 'b.json'));
  writeFileSync(join(folder, 'cut.json'), '{"redscopeHandIn":');
  const csv = join(folder, 'marks.csv');
  const args = [...FROM_SOURCE, 'mark', ASSIGNMENT, folder, join(folder, 'gone.json'), '--csv', csv];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8' });
  expect(stdout).toMatch(/^张三 +2\/3 +1 +1 +1 +0 +0$/m);
  expect(stdout).toContain('1 of 1 said: Six. The answer: 3');
  expect(stderr).toMatch(
    /b\.json: .*also handed in.*\n.*cut\.json: .*cut short.*\n.*gone\.json: .*no such file/,
  );
  expect(readFileSync(csv, 'utf8')).toContain('张三,2,3,');
  expect(status).toBe(1);
}, 60_000);

it('marks nested zips as the page does, and passes over its own assignment and table', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'redscope-'));
  onTestFinished(() => {
    rmSync(folder, { recursive: true });
    vi.restoreAllMocks();
  });
  vi.spyOn(process.stdout, 'write').mockReturnValue(true);
  const errors = vi.spyOn(console, 'error').mockReturnValue();
  const [assignment, csv] = [join(folder, 'assignment.json'), join(folder, 'marks.csv')];
  const mark = () => markHandIns([assignment, folder, '--csv', csv]);
  const windows = Buffer.from(`\ufeff${readFileSync(HAND_IN, 'utf8').replaceAll('\n', '\r\n')}`);
  const whole = zipSync({ '一班/张三.zip': zipSync({ 'a.json': windows }), '__MACOSX/._a.json': windows });
  copyFileSync(ASSIGNMENT, assignment);
  writeFileSync(join(folder, 'class.zip'), whole);
  expect([await mark(), await mark()]).toEqual([0, 0]);
  expect(readFileSync(csv, 'utf8')).toMatch(/^张三,2,3,.*class\.zip\/一班\/张三\.zip\/a\.json/m);

  const many = Array.from({ length: 201 }, (_, at) => [`${at}.json`, windows]);
  writeFileSync(join(folder, 'many.zip'), zipSync(Object.fromEntries(many)));
  writeFileSync(join(folder, 'cut.zip'), whole.subarray(0, 100));
  expect(await mark()).toBe(1);
  expect(errors.mock.calls.flat()).toEqual([
    expect.stringMatching(/cut\.zip: .*archive/),
    expect.stringMatching(/many\.zip: .*more than 200 files/),
  ]);
  expect(readFileSync(csv, 'utf8')).toContain('张三,2,3,');
});

it('refuses arguments in the wrong order, and a table that would replace a hand-in', async () => {
  await expect(markHandIns([HAND_IN, ASSIGNMENT])).rejects.toThrow('not an assignment');
  await expect(markHandIns([ASSIGNMENT, '--csv', 'a.json', 'b.json'])).rejects.toThrow('ends in .csv');
});
