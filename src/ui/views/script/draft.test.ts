import { beforeEach, expect, test, vi } from 'vitest';
import { Session } from '../../../world/session';
import { see } from '../../../world/session.test-helpers';

const page = vi.hoisted(() => ({ session: null, tab: new Map(), local: new Map() }));

vi.mock('../../state/connection', () => ({ look: async (call) => call(page.session) }));
vi.mock('../../state/commands', () => ({ submit: (line) => page.session.submit(1, line) }));
vi.mock('../../kit/web-storage', () => {
  const storage = (area) => ({
    getItem: (name) => page[area].get(name) ?? null,
    setItem: (name, text) => page[area].set(name, text),
    removeItem: (name) => page[area].delete(name),
  });
  return { tabText: storage('tab'), localText: storage('local') };
});

function reload() {
  vi.resetModules();
  return import('./draft');
}

beforeEach(() => {
  page.session = new Session({ now: () => 0, pause: () => Promise.resolve() });
  page.tab = new Map();
  page.local = new Map();
});

test('a draft outlasts a reload, another tab’s draft and the tab itself', async () => {
  (await reload()).editDraft({ source: 'return 1', argv: '"open' });
  const first = page.tab;
  page.tab = new Map();
  const second = await reload();
  expect(second.useDraft.getState()).toMatchObject({ source: 'return 1', argv: '"open' });
  second.editDraft({ source: 'return 2' });
  page.tab = first;
  const { adoptCall, useDraft } = await reload();
  adoptCall({ source: 'return 3', keys: '', argv: '' });
  expect(useDraft.getState().source).toBe('return 1');
});

test('a draft stays when Run is refused, and is let go once it has run', async () => {
  const { adoptCall, editDraft, runDraft, useDraft } = await reload();
  await page.session.submit(1, 'EVAL "return 1" 0\nBLPOP jobs 0');
  editDraft({ source: 'return 2' });
  await runDraft();
  adoptCall(await see(page.session, 'lastEval'));
  expect(useDraft.getState()).toMatchObject({ source: 'return 2', edited: true });

  await page.session.submit(2, 'RPUSH jobs a');
  await runDraft();
  expect(useDraft.getState()).toMatchObject({ source: 'return 2', edited: false });
  expect([page.tab.size, page.local.size]).toEqual([0, 0]);
});
