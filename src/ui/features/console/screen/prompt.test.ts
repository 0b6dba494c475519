import { Terminal } from '@xterm/xterm';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { drawPrompt, erase } from './prompt';
import { adoptWidths } from './widths';

const state = (text, more = {}, cursor = text.length) => ({
  prompt: '> ',
  editor: { line: { text, cursor } },
  hint: '',
  running: [],
  busy: null,
  language: 'en',
  ...more,
});

/** What a real terminal shows after each state has been drawn over the one before. */
async function show(size, ...states) {
  const terminal = new Terminal({ ...size, allowProposedApi: true });
  adoptWidths(terminal);
  const drawings = states.map((each) => drawPrompt(each, size));
  const text = drawings
    .map((drawing, index) => (index ? erase(drawings[index - 1]) : '') + drawing.text)
    .join('');
  await new Promise((resolve) => terminal.write(`above\r\n${text}`, resolve));

  const { active } = terminal.buffer;
  const rows = Array.from({ length: active.length }, (_, y) =>
    active.getLine(y).translateToString().trimEnd(),
  );
  const under = active
    .getLine(active.baseY + active.cursorY)
    .getCell(active.cursorX)
    .getChars();
  return {
    rows: rows.join('\n').trimEnd().split('\n'),
    under,
    cursor: [active.baseY + active.cursorY, active.cursorX],
  };
}

test('a wide character that does not fit goes whole to the next row', async () => {
  expect(await show({ cols: 8, rows: 5 }, state('abcde你好', {}, 5))).toEqual({
    rows: ['above', '> abcde', '你好'],
    under: '你',
    cursor: [2, 0],
  });
});

test('after a full row the cursor is at the start of the next', async () => {
  expect((await show({ cols: 8, rows: 5 }, state('abcdef'))).cursor).toEqual([2, 0]);
});

test('a hint follows the line, is cut at the edge, and leaves the cursor alone', async () => {
  const hint = 'key value [NX|XX]';
  expect(await show({ cols: 16, rows: 5 }, state('SET', { hint }))).toMatchObject({
    rows: ['above', '> SET key value…'],
    cursor: [1, 5],
  });
  expect((await show({ cols: 16, rows: 5 }, state('SET', { hint }, 1))).rows[1]).toBe('> SET');
});

test('control characters are shown, and do not act', async () => {
  const { rows } = await show({ cols: 40, rows: 5 }, state('a\x1b[2J\x9b\u202e\tb'));
  expect(rows).toEqual(['above', '> a\\x1b[2J\\xc2\\x9b\\xe2\\x80\\xae b']);
});

test('running lines stand above the prompt and candidates below, paged to the chosen one', async () => {
  const menu = { from: 0, candidates: ['aa', 'ab', 'ac', 'ad', 'ae', 'af', 'ag'], chosen: 3 };
  const editor = { line: { text: 'ad', cursor: 2 }, menu };
  expect(await show({ cols: 13, rows: 4 }, state('', { editor, running: ['GET a\nGET b'] }))).toMatchObject({
    rows: ['above', '> GET a …', '> ad', 'ad  ae  af', '… 1 more'],
    cursor: [2, 4],
  });
});

test('a line far longer than the screen shows the part around the cursor', async () => {
  const text = `${'a'.repeat(1_000_000)}X${'b'.repeat(1_000_000)}`;
  expect(await show({ cols: 8, rows: 2 }, state(text, {}, 1_000_000))).toMatchObject({
    rows: ['above', 'aaaaaaaa', 'aaXbbbbb'],
    under: 'X',
  });
});

test('whatever was drawn before, the cursor is on its character and nothing is left behind', async () => {
  const text = fc.array(fc.constantFrom('a', 'b', '好', '😀', 'e\u0301'), { maxLength: 60, size: 'max' });
  const size = fc.record({ cols: fc.integer({ min: 5, max: 20 }), rows: fc.integer({ min: 2, max: 6 }) });
  const property = fc.asyncProperty(size, text, text, text, async (size, old, before, after) => {
    const now = state([...before, ...after].join(''), { hint: 'key value' }, before.join('').length);
    const fresh = await show(size, now);
    expect(await show(size, state(old.join(''), { hint: 'key', running: ['GET a'] }), now)).toEqual(fresh);
    expect(after[0] ? [after[0]] : [' ', '…']).toContain(fresh.under);
    expect(fresh.rows[0]).toBe('above');
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});

test('no cell is given a long run of marks', async () => {
  const { rows } = await show({ cols: 80, rows: 10 }, state(`e${'\u0301'.repeat(32)}`));
  expect(rows.at(-1)).toBe(`> e${'\u0301'.repeat(30)}\\xcc\\x81\\xcc\\x81`);
  const huge = drawPrompt(state(`e${'\u{1f3fb}'.repeat(100_000)}`), { cols: 80, rows: 10 });
  expect(huge.text).not.toMatch(/\u{1f3fb}{61}/u);
});
