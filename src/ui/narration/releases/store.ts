/** The captions and pictures that only other releases need. They are fetched when something first asks. */
import { useEffect } from 'react';
import { create } from 'zustand';
import type { Options } from '../../kit/drawing/shapes';

type Loaded = typeof import('./loaded');

/** For a layout that may need them. It leaves their part blank until they have come. */
export interface ReleaseOptions extends Options {
  releases?: Loaded | null;
}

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

/** Draws the component again when they have come. If they are `wanted`, it also sends for them. */
export function useReleases(wanted = false): Loaded | null {
  useEffect(() => {
    if (wanted) void loadReleases();
  }, [wanted]);
  return useLoaded(({ loaded }) => loaded);
}
