import type { BrowserContextOptions } from '@playwright/test';

/** What the app stores once the list of steps and events has been opened. Tests read their place from that list. */
const BEAT_LIST = { name: 'redscope.beat-list', value: 'open' };

export function withBeatList(url: string): BrowserContextOptions['storageState'] {
  return { cookies: [], origins: [{ origin: new URL(url).origin, localStorage: [BEAT_LIST] }] };
}
