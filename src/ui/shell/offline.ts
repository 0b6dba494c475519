/**
 * A service worker keeps the whole app for offline use. It is started after the first prompt, so that its
 * download delays nothing. A new release waits until the user takes it or every tab has closed.
 */
import { notify } from '../notices/store';
import { EMBEDDED } from '../preferences/embedded';
import { save } from '../runs/autosave';

/** The diagrams and captions, which are fetched just after the prompt, go first. */
const HEAD_START_MS = 1500;

async function takeRelease({ waiting }: ServiceWorkerRegistration): Promise<void> {
  await save();
  // If none is waiting, another tab has let it in already.
  if (!waiting) return location.reload();
  waiting.addEventListener('statechange', () => waiting.state === 'activated' && location.reload());
  waiting.postMessage({ type: 'SKIP_WAITING' });
}

async function register(): Promise<void> {
  const registration = await navigator.serviceWorker.register('sw.js');
  const offer = (): void => {
    if (registration.waiting && registration.active)
      notify({ kind: 'release', act: () => void takeRelease(registration) });
  };
  const watch = (): void => registration.installing?.addEventListener('statechange', offer);
  registration.addEventListener('updatefound', watch);
  watch();
  offer();
}

export function startOffline(): void {
  if (!import.meta.env.PROD || !isSecureContext || EMBEDDED) return;
  // A browser with its storage blocked refuses it. All but offline use still works.
  setTimeout(() => void register().catch(() => {}), HEAD_START_MS);
}
