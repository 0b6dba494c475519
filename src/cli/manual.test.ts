import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, afterEach, expect, it, vi } from 'vitest';
import { runScript } from './run';

const PAGES = ['README.md', ...readdirSync('docs').map((name) => `docs/${name}`)].filter((path) =>
  path.endsWith('.md'),
);
const FENCE = /^(`{3,})[^]*?^\1$/gm;
const PROMPT = /^127\.0\.0\.1:\d+> /;

const folder = mkdtempSync(join(tmpdir(), 'redscope-'));
afterAll(() => rmSync(folder, { recursive: true }));
afterEach(() => vi.restoreAllMocks());

const prose = (page) => readFileSync(page, 'utf8').replace(FENCE, '');

function anchors(page) {
  return [...prose(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
}

it.for(PAGES)('%s has no dead link', (page) => {
  const dead = [...prose(page).matchAll(/\]\((?!https?:)([^)]+)\)/g)]
    .map(([, link]) => link)
    .filter((link) => {
      const [path, anchor] = link.split('#');
      const target = path ? join(dirname(page), path) : page;
      return !existsSync(target) || (anchor && !anchors(target).includes(anchor));
    });
  expect(dead).toEqual([]);
});

/** A transcript is a `console` block that starts at Redis's prompt. A topology may follow the block's name. */
const TRANSCRIPTS = PAGES.flatMap((page) =>
  [...readFileSync(page, 'utf8').matchAll(/^```console ?(\w+)?\n(127[^]*?)^```/gm)].map(
    ([, topology, text]) => ({ page, topology, text }),
  ),
);

it.for(TRANSCRIPTS)('$page shows what its lines print', async ({ topology, text }) => {
  const file = join(folder, 'script.txt');
  const lines = text.split('\n').filter((line) => PROMPT.test(line));
  writeFileSync(file, lines.map((line) => line.replace(PROMPT, '')).join('\n'));
  const [out] = [process.stdout, process.stderr].map((stream) =>
    vi.spyOn(stream, 'write').mockReturnValue(true),
  );
  const status = await runScript(file, { port: 6379, settings: [], load: [], topology });
  expect([status, out.mock.calls.map(([chunk]) => chunk).join('')]).toEqual([0, text]);
});
