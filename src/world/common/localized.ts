export interface Localized {
  en: string;
  zh: string;
}

export const say = (en: string, zh: string): Localized => ({ en, zh });
export const number = (value: number): string => String(value).replace(/\B(?=(\d{3})+$)/g, ',');
export const count = (value: number, noun: string): string =>
  `${number(value)} ${noun}${value === 1 ? '' : 's'}`;
