import { deflateSync, strToU8 } from 'fflate';
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { Session } from '../../../world/session';
import { readFile, writeFile } from './file';
import { SHARE_LIMITS } from './limits';
import { fragmentOf, readLink, writeLink } from './link';
import fc from 'fast-check';

const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), 'utf8').trim();
const LINK = fixture('link-1.txt');
const FILE = fixture('file-1.json');
const SHARED = JSON.parse(FILE);

const linkOf = (text) => fragmentOf(deflateSync(strToU8(text)));
const fileOf = (content) => readFile(new Blob([content]));

test('format 1 still opens, as a link and as a file, with the same replies and at its step', async () => {
  expect(readLink(LINK)).toEqual({ shared: SHARED });
  expect(await fileOf(FILE)).toEqual({ shared: SHARED });
  const session = new Session({ now: () => 0, pause: () => Promise.resolve() });
  expect(await session.open(SHARED.run)).toMatchObject({ ok: true, diverged: null });
  const { trace, position } = SHARED.place.step;
  expect((await session.trace(trace))?.steps[position]).toMatchObject({ kind: 'dict.link' });
});

test('any text comes back from a link and from a file', async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(fc.string({ unit: 'binary' })), async (texts) => {
      const lines = texts.map((text, at) => ({ at, client: 1, text }));
      const shared = { ...SHARED, run: { ...SHARED.run, lines } };
      expect(readLink(writeLink(shared)!)).toEqual({ shared });
      expect(await fileOf(writeFile(shared)!)).toEqual({ shared });
    }),
    { seed: 1, numRuns: 50 },
  );
});

describe('a link', () => {
  test.each([
    ['a full stop', `${LINK}.`],
    ['a bracket', `${LINK})`],
    ['Chinese text', `${LINK}${encodeURIComponent('，请打开')}`],
    ['a word', `${LINK}thanks`],
    ['a tracking query', `${LINK}?from=groupmessage&isappinstalled=0`],
    ['wrapped and quoted lines', LINK.replace(/.{70}/g, '$&%0D%0A%3E%20')],
    ['zero-width spaces', LINK.replace(/.{30}/g, '$&%E2%80%8B')],
    ['escaped underscores', LINK.replaceAll('_', '\\_')],
    ['percent-encoding', LINK.replaceAll('.', '%2E').replaceAll('-', '%2d')],
  ])('survives %s', (_, link) => expect(readLink(link)).toEqual({ shared: SHARED }));

  test('that is cut anywhere says so', () => {
    for (let length = 1; length < LINK.length; length++)
      expect(readLink(LINK.slice(0, length))).toMatchObject({ problem: { cause: 'truncated' } });
    expect(readLink(LINK.slice(0, -7))).toEqual({ problem: { cause: 'truncated', missing: 7 } });
  });

  test('with any one character changed says so', () => {
    for (let at = LINK.lastIndexOf('.') + 1; at < LINK.length; at++) {
      const changed = LINK.slice(0, at) + (LINK[at] === 'A' ? 'B' : 'A') + LINK.slice(at + 1);
      expect(readLink(changed)).toEqual({ problem: { cause: 'altered' } });
    }
  });

  test.each([
    [{ cause: 'newer', format: 2 }, 'v2~another-shape'],
    [{ cause: 'altered' }, LINK.toLowerCase()],
    [{ cause: 'altered' }, fragmentOf(Uint8Array.of(255, 255, 255))],
    [{ cause: 'longLink' }, `v1.40000.${'A'.repeat(40_000)}`],
    [{ cause: 'longLink' }, `v1.9.${'A'.repeat(1_000_000)}`],
    [{ cause: 'overCompressed' }, linkOf(' '.repeat(SHARE_LIMITS.unpacked + 1))],
    [{ cause: 'foreign' }, linkOf('[]')],
    [{ cause: 'invalid', path: 'run' }, linkOf('{"redscope":1}')],
    [{ cause: 'invalid', path: 'details' }, linkOf(FILE.replace(/"details": ?false/, '"details":1'))],
  ])('is refused with %o', (problem, link) => expect(readLink(link)).toEqual({ problem }));

  test('with a bad place still opens', () => {
    expect(readLink(linkOf(FILE.replace(/"db": ?0/, '"db":-1')))).toEqual({ shared: SHARED });
  });

  test('is not made if it could not be opened', () => {
    const noise = fc.sample(fc.uuid(), { seed: 1, numRuns: 3000 }).join('');
    expect(writeLink({ redscope: 1, lesson: noise })).toBeNull();
    expect(writeLink({ redscope: 1, lesson: 'a'.repeat(SHARE_LIMITS.unpacked) })).toBeNull();
    const largest = { redscope: 1 as const, lesson: 'a'.repeat(SHARE_LIMITS.unpacked - 26) };
    expect(readLink(writeLink(largest)!)).toEqual({ shared: largest });
  });
});

describe('a file', () => {
  test('has each command on a line of its own', async () => {
    expect(await writeFile(SHARED)!.text()).toMatch(/^ +\{ "text": "SET elder 5", .*\}$/m);
  });

  test('survives a BOM, CRLF and blank lines', async () => {
    expect(await fileOf(`\ufeff\r\n${FILE.replaceAll('\n', '\r\n\r\n')}`)).toEqual({ shared: SHARED });
  });

  test.each([
    ['syntax', FILE.slice(0, -20)],
    ['newer', '{"redscope": 2}'],
    ['foreign', '{"name": "package"}'],
    ['foreign', ''],
    ['foreign', Buffer.from(`\ufeff${FILE}`, 'utf16le')],
  ])('is refused as %s', async (cause, content) => {
    expect(await fileOf(content)).toMatchObject({ problem: { cause } });
  });

  test('is written only if it can be opened', async () => {
    const line = { at: 0, client: 1, text: `SET k ${'x'.repeat(12_000_000)}` };
    const sized = (count) => ({ ...SHARED, run: { ...SHARED.run, lines: Array(count).fill(line) } });
    expect((await readFile(writeFile(sized(9))!)).shared.run.lines).toHaveLength(9);
    expect(writeFile(sized(Math.ceil(SHARE_LIMITS.file / 12_000_000)))).toBeNull();
  });

  test('that is too large is not read', async () => {
    const unreadable = { size: SHARE_LIMITS.file + 1 } as Blob;
    expect(await readFile(unreadable)).toEqual({ problem: { cause: 'largeFile' } });
  });
});
