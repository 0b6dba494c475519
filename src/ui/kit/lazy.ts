/** Code that the first screen does without. It is fetched once the prompt has been painted, or sooner if asked for. */
import { create } from 'zustand';
import { notify } from '../state/notices';

interface Deferred<Module> {
  /** Null until it has arrived. `lazy` would hold its first use back, even then. */
  useModule: () => Module | null;
  request: () => void;
}

const requests: (() => void)[] = [];

export function deferred<Module>(load: () => Promise<Module>): Deferred<Module> {
  const useModule = create<Module | null>(() => null);
  const request = (): void =>
    void load().then(
      (module) => useModule.setState(module, true),
      (error: unknown) => notify({ kind: 'unavailable', message: String(error) }),
    );
  requests.push(request);
  return { useModule, request };
}

export function requestDeferred(): void {
  for (const request of requests.splice(0)) request();
}
