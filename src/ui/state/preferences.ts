import * as v from 'valibot';
import { create } from 'zustand';
import { createJSONStorage, persist } from 'zustand/middleware';
import { type Language, useLanguage } from '../kit/text/language';
import { localText } from '../kit/web-storage';

export const SPEEDS = [0.25, 0.5, 1, 2, 4];

/** Null follows the browser. */
const Preferences = v.object({
  language: v.nullable(v.picklist(['en', 'zh'])),
  theme: v.nullable(v.picklist(['light', 'dark'])),
  /** Addresses, pseudo-code and variables. */
  details: v.boolean(),
  speed: v.picklist(SPEEDS),
});
type Preferences = v.InferOutput<typeof Preferences>;

/** The visitor's own Details switch, while a link's stands in for it. */
let ownDetails: boolean | null = null;

export const usePreferences = create<Preferences>()(
  persist((): Preferences => ({ language: null, theme: null, details: false, speed: 1 }), {
    name: 'redscope.preferences',
    version: 1,
    skipHydration: true,
    storage: createJSONStorage(() => localText),
    partialize: (chosen) => ({ ...chosen, details: ownDetails ?? chosen.details }),
    merge: (stored, defaults) => (v.is(Preferences, stored) ? stored : defaults),
  }),
);

export const useTheme = create<{ theme: 'light' | 'dark' }>(() => ({ theme: 'light' }));

export function prefer(change: Partial<Preferences>): void {
  if ('details' in change) ownDetails = null;
  usePreferences.setState(change);
}

/** Sets the Details switch without storing it. Null gives the visitor their own back. */
export function lendDetails(lent: boolean | null): void {
  const own = ownDetails ?? usePreferences.getState().details;
  ownDetails = lent === null ? null : own;
  usePreferences.setState({ details: lent ?? own });
}

export function lentDetails(): boolean | null {
  return ownDetails === null ? null : usePreferences.getState().details;
}

export function changeSpeed(by: 1 | -1): void {
  const { speed } = usePreferences.getState();
  prefer({ speed: SPEEDS[SPEEDS.indexOf(speed) + by] ?? speed });
}

export function prefersStillness(): boolean {
  return matchMedia('(prefers-reduced-motion: reduce)').matches;
}

/** Keeps the page in the chosen language and theme, or else in the browser's. */
export function applyPreferences(): void {
  void usePreferences.persist.rehydrate();
  const dark = matchMedia('(prefers-color-scheme: dark)');
  const apply = (): void => {
    const chosen = usePreferences.getState();
    const language: Language = chosen.language ?? (navigator.language.startsWith('zh') ? 'zh' : 'en');
    const theme = chosen.theme ?? (dark.matches ? 'dark' : 'light');
    document.documentElement.lang = language === 'zh' ? 'zh-CN' : 'en';
    document.documentElement.dataset.theme = theme;
    useLanguage.setState({ language });
    useTheme.setState({ theme });
  };
  apply();
  usePreferences.subscribe(apply);
  dark.addEventListener('change', apply);
}
