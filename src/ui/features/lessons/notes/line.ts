/** The teacher's window's side: it asks the window that opened it for the notes, and passes the clicker on. */
import { create } from 'zustand';
import { useLanguage } from '../../../kit/text/language';
import { SHORTCUTS } from '../../../state/keymap';
import type { Call, Notes } from '../notes-messages';

const CALL_MS = 1000;

export const useNotes = create<{ place: Notes['place'] | 'closed' }>(() => ({ place: 'none' }));

function call(press?: Call['press']): void {
  const presenter = opener as Window | null;
  if (!presenter || presenter.closed) useNotes.setState({ place: 'closed' });
  else presenter.postMessage({ redscope: 'notes', press } satisfies Call, location.origin);
}

export function press(by: 1 | -1, held = false): void {
  call({ by, held });
}

function onMessage({ origin, source, data }: MessageEvent<Notes | null>): void {
  if (origin !== location.origin || source !== opener || data?.redscope !== 'briefing') return;
  const { language, theme, place } = data;
  document.documentElement.lang = language === 'zh' ? 'zh-CN' : 'en';
  document.documentElement.dataset.theme = theme;
  useLanguage.setState({ language });
  useNotes.setState({ place });
}

function onKeyDown(event: KeyboardEvent): void {
  if (event.ctrlKey || event.metaKey || event.altKey || event.shiftKey) return;
  const { name } = SHORTCUTS.find(({ plain, typing }) => [...plain, ...typing].includes(event.key)) ?? {};
  if (name !== 'step' && name !== 'back') return;
  event.preventDefault();
  press(name === 'step' ? 1 : -1, event.repeat);
}

export function connect(): void {
  addEventListener('message', onMessage);
  addEventListener('keydown', onKeyDown);
  call();
  setInterval(() => call(), CALL_MS);
}
