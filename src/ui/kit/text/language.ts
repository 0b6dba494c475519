import { create } from 'zustand';

export type Language = 'en' | 'zh';

/** Text in both languages. The compiler holds the Chinese to the shape of the English. */
export type Catalogue<T> = Record<Language, T>;

export function catalogue<T>(en: T, zh: NoInfer<T>): Catalogue<T> {
  return { en, zh };
}

/** Not stored here: the preferences set it at start-up and when the user switches. */
export const useLanguage = create<{ language: Language }>(() => ({ language: 'en' }));

export function useText<T>(text: Catalogue<T>): T {
  return text[useLanguage((state) => state.language)];
}
