/**
 * A service worker keeps the whole app for offline use. It is started after the first prompt, so that its
 * download delays nothing. A new release waits until the user takes it or every tab has closed.
 */
import { EMBEDDED } from '../kit/embedded';
import { save } from '../state/autosave';
import { notify, useNotices } from '../state/notices';
import { work } from '../state/work';

/** The diagrams and captions, which are fetched just after the prompt, go first. */
const HEAD_START_MS = 1500;

/** Whether a service worker that takes over this page would replace an older one. */
let replacing = false;

/** The old release's code is gone once a new one is in, so every tab moves on, unless that would lose its run. */
async function moveOn(): Promise<void> {
  await work('replay', save);
  if (useNotices.getState().notices.some(({ kind }) => kind === 'storage'))
    notify({ kind: 'release', act: () => location.reload() });
  else location.reload();
}

function takeRelease({ waiting }: ServiceWorkerRegistration): void {
  if (waiting) waiting.postMessage({ type: 'SKIP_WAITING' });
  else void moveOn();
}

async function register(): Promise<void> {
  const { serviceWorker } = navigator;
  replacing = serviceWorker.controller !== null;
  serviceWorker.addEventListener('controllerchange', () => {
    if (replacing) void moveOn();
    replacing = true;
  });
  await new Promise((resolve) => setTimeout(resolve, HEAD_START_MS));
  const registration = await serviceWorker.register('sw.js');
  const offer = (): void => {
    if (!registration.waiting || !registration.active) return;
    replacing = true;
    notify({ kind: 'release', act: () => takeRelease(registration) });
  };
  const watch = (): void => registration.installing?.addEventListener('statechange', offer);
  registration.addEventListener('updatefound', watch);
  watch();
  offer();
}

export function startOffline(): void {
  if (!import.meta.env.PROD || !isSecureContext || EMBEDDED) return;
  // A browser with its storage blocked refuses it. All but offline use still works.
  register().catch(() => {});
}
