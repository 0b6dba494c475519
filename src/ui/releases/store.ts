/** The captions and pictures that only other releases need. They are fetched when something first asks. */
import { create } from 'zustand';

type Loaded = typeof import('./loaded');

const useLoaded = create<{ loaded: Loaded | null }>(() => ({ loaded: null }));

export async function loadReleases(): Promise<void> {
  useLoaded.setState({ loaded: await import('./loaded') });
}

/** Null until they have come. */
export function releases(): Loaded | null {
  const { loaded } = useLoaded.getState();
  if (!loaded) void loadReleases();
  return loaded;
}

/** Draws the component again when they have come. */
export function useReleases(): Loaded | null {
  return useLoaded(({ loaded }) => loaded);
}
