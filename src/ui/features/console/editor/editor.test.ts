import { describe, expect, test } from 'vitest';
import { applyCompletion, EMPTY, press } from './editor';
import { decodeKey, ownerOf } from './keys';

const HISTORY = ['SET a 1', 'ZADD board 10 alice', 'GET a', 'ZRANK board alice'];
const text = (typed) => ({ text: typed });

function after(keys, editor = EMPTY) {
  return keys.reduce((state, key) => press(state, key, HISTORY).editor, editor);
}

/** The line, with a bar where the cursor is. */
const shown = ({ line }) => `${line.text.slice(0, line.cursor)}|${line.text.slice(line.cursor)}`;

describe('editing', () => {
  test.each([
    [['left', 'left', text('X')], 'SET user:1 aX|bc'],
    [['home', 'left', 'backspace'], '|SET user:1 abc'],
    [['right', 'delete'], 'SET user:1 abc|'],
    [['wordLeft', 'wordLeft'], 'SET |user:1 abc'],
    [['home', 'wordRight', 'wordRight'], 'SET user:1| abc'],
    [['wordLeft', 'deleteWordLeft'], 'SET |abc'],
    [['home', 'wordRight', 'deleteWordRight'], 'SET| abc'],
    [['wordLeft', 'deleteToStart'], '|abc'],
    [['wordLeft', 'deleteToEnd'], 'SET user:1 |'],
    [['home', 'delete', 'end'], 'ET user:1 abc|'],
    [['cancel'], '|'],
  ])('%j gives %s', (keys, expected) => {
    expect(shown(after([text('SET user:1 abc'), ...keys]))).toBe(expected);
  });

  test.each(['好', '😀', '👩‍👩‍👧', 'e\u0301', '🇨🇳'])('%s is one character', (grapheme) => {
    const typed = after([text(`a${grapheme}`)]);
    expect(shown(after(['backspace'], typed))).toBe('a|');
    expect(shown(after(['left'], typed))).toBe(`a|${grapheme}`);
    expect(shown(after(['left', 'delete'], typed))).toBe('a|');
  });

  test('Enter submits the whole line, unless it is blank', () => {
    expect(press(after([text('GET a'), 'home']), 'enter', HISTORY)).toEqual({
      editor: EMPTY,
      request: { kind: 'submit', text: 'GET a' },
    });
    expect(press(after([text('  ')]), 'enter', HISTORY)).toEqual({ editor: EMPTY });
  });

  test('a paste is submitted, with what was typed, only if it has a line break', () => {
    const typed = after([text('SET b'), 'left']);
    expect(press(typed, text('a '), HISTORY).request).toBeUndefined();
    expect(press(typed, text('a 1\r\nGET '), HISTORY)).toEqual({
      editor: EMPTY,
      request: { kind: 'submit', text: 'SET a 1\r\nGET b' },
    });
  });
});

describe('history', () => {
  test('stops at both ends, and gives the draft back', () => {
    expect(shown(after(Array(9).fill('older')))).toBe('SET a 1|');
    expect(shown(after([text('draft'), 'older', 'older', 'newer', 'newer', 'newer']))).toBe('draft|');
  });

  test('keeps an edit while browsing', () => {
    expect(shown(after(['older', 'older', text('b'), 'older', 'newer']))).toBe('GET ab|');
  });

  test('Ctrl+R finds ever older matches, in any letter case', () => {
    const found = after([text('draft'), 'search', text('BOARD')]);
    expect(shown(found)).toBe('ZRANK board alice|');
    expect(shown(after(['search'], found))).toBe('ZADD board 10 alice|');
    expect(after(['search', 'search'], found).search.failed).toBe(true);
    expect(after([text('x')], found).search.failed).toBe(true);
    expect(after([text('x'), 'backspace'], found).search.failed).toBe(false);
    expect(after(['cancel'], found)).toEqual(after([text('draft')]));
    expect(shown(after(['home', text('3 ')], found))).toBe('3 |ZRANK board alice');
    expect(press(found, 'enter', HISTORY).request.text).toBe('ZRANK board alice');
  });
});

describe('completion', () => {
  const complete = (editor, from, ...candidates) => applyCompletion(editor, { from, candidates });

  test('asks about the text before the cursor, and takes a lone candidate whole', () => {
    const typed = after([text('zad board'), 'home', 'wordRight']);
    expect(press(typed, 'complete', HISTORY).request).toEqual({ kind: 'complete', text: 'zad' });
    expect(shown(complete(typed, 0, 'ZADD'))).toBe('ZADD| board');
    expect(shown(complete(after([text('zad')]), 0, 'ZADD'))).toBe('ZADD |');
    expect(complete(typed, 0)).toBe(typed);
  });

  test('extends to the common prefix, and then cycles', () => {
    const listed = complete(after([text('GET u')]), 4, 'user:10', 'user:2');
    expect(shown(listed)).toBe('GET user:|');
    expect(shown(after(['complete'], listed))).toBe('GET user:10|');
    expect(shown(after(['complete', 'complete'], listed))).toBe('GET user:2|');
    expect(shown(after(['complete', 'complete', 'complete'], listed))).toBe('GET user:10|');
    expect(after([text('1')], listed).menu).toBeUndefined();
  });

  test('never takes back what was typed, or half a character', () => {
    expect(shown(complete(after([text('GET a')]), 4, 'ab', '"a b"'))).toBe('GET a|');
    expect(shown(complete(after([text('GET ')]), 4, 'k😀', 'k😁'))).toBe('GET k|');
    expect(shown(complete(after([text('GET ')]), 4, 'ke\u0301', 'ke\u0300'))).toBe('GET k|');
  });

  test('finds the common prefix of huge keys in one pass', () => {
    const tail = 'x'.repeat(1_000_000);
    expect(shown(complete(after([text('GET ')]), 4, `ka${tail}`, `kb${tail}`))).toBe('GET k|');
  });
});

describe('keys', () => {
  test('an unknown sequence or control is not text', () => {
    expect(['\x1b[A', '\x17', '你好', '\x1b[15~', '\x1a'].map(decodeKey)).toEqual([
      'older',
      'deleteWordLeft',
      text('你好'),
      null,
      null,
    ]);
  });

  test.each([
    [{ key: 'c', ctrlKey: true }, false, 'editor'],
    [{ key: 'c', ctrlKey: true }, true, 'page'],
    [{ key: 'v', ctrlKey: true }, false, 'page'],
    [{ key: 'v', metaKey: true }, false, 'page'],
    [{ key: '-', ctrlKey: true }, false, 'page'],
    [{ key: '@', ctrlKey: true, altKey: true }, false, 'editor'],
    [{ key: 'PageDown' }, false, 'page'],
    [{ key: 'ArrowLeft', altKey: true }, false, 'page'],
    [{ key: 'ArrowLeft', ctrlKey: true }, false, 'editor'],
    [{ key: 'ArrowUp', shiftKey: true }, false, 'transcript'],
    [{ key: 'Tab', shiftKey: true }, false, 'leave'],
    [{ key: 'Escape' }, false, 'leave'],
    [{ key: 'Escape', isComposing: true }, false, 'editor'],
    [{ key: 'Escape', isComposing: false, keyCode: 229 }, false, 'editor'],
  ])('%j with selection %s belongs to %s', (event, hasSelection, owner) => {
    expect(ownerOf(event, hasSelection)).toBe(owner);
  });
});
