/** Whether the list of beats is open. Until the user chooses, it is with Details and on a wide screen. */
import { create } from 'zustand';
import { localText } from '../kit/web-storage';
import { usePreferences } from '../state/preferences';
import { useMedia } from './useMedia';

const STORED = 'redscope.beat-list';
const WIDE = matchMedia('(min-width: 1700px)');

type Choice = 'open' | 'closed' | 'auto';

const useChoice = create<{ choice: unknown }>(() => ({ choice: localText.getItem(STORED) }));

export function chooseBeatList(choice: Choice): void {
  localText.setItem(STORED, choice);
  useChoice.setState({ choice });
}

/** Pseudo-code and variables are in the list, so turning Details on undoes a closing. */
export function reopenBeatList(): void {
  if (useChoice.getState().choice === 'closed') chooseBeatList('auto');
}

export function useBeatList(): boolean {
  const { choice } = useChoice();
  const details = usePreferences((preferences) => preferences.details);
  const wide = useMedia(WIDE);
  return choice === 'open' || (choice !== 'closed' && (details || wide));
}
