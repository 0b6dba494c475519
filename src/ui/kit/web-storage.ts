/** Web storage can be forbidden or full. The app then works on without it, and says so. */
import { EMBEDDED } from './embedded';

let failed = false;
let onFailure: (() => void) | undefined;

/** It is also told of a failure that came before it. */
export function reportFailedStorage(listener: () => void): void {
  onFailure = listener;
  if (failed) listener();
}

function guarded(area: () => Storage): Pick<Storage, 'getItem' | 'setItem' | 'removeItem'> {
  function attempt<T>(action: (storage: Storage) => T): T | null {
    if (EMBEDDED) return null;
    try {
      return action(area());
    } catch {
      failed = true;
      onFailure?.();
      return null;
    }
  }
  return {
    getItem: (name) => attempt((storage) => storage.getItem(name)),
    setItem: (name, text) => attempt((storage) => storage.setItem(name, text)),
    removeItem: (name) => attempt((storage) => storage.removeItem(name)),
  };
}

export const localText = guarded(() => localStorage);
export const tabText = guarded(() => sessionStorage);
