import { create } from 'zustand';
import { notify } from '../notices/store';
import { useSession } from '../session/store';

/** The words for every step, in two languages, are large. They load behind the first prompt, and are null till then. */
export const useNarration = create<typeof import('./narrated') | null>(() => null);

export function startNarration(): void {
  const stop = useSession.subscribe(({ ready }) => {
    if (!ready) return;
    stop();
    import('./narrated').then(
      (narration) => useNarration.setState(narration, true),
      (error: unknown) => notify({ kind: 'unavailable', message: String(error) }),
    );
  });
}
