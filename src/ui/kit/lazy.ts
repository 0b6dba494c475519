/** Code that the first screen does without. This is the one way in which it is fetched. */
import { useEffect } from 'react';
import { createStore, type StoreApi, useStore } from 'zustand';

export interface Lazy<Module> {
  /** Fetches it if it is `wanted`, and draws the component again when it has come. Until then it is null. */
  use: (wanted?: boolean) => Module | null;
  /** Null if it could not be fetched. The user has then been told. */
  load: () => Promise<Module | null>;
  peek: () => Module | null;
}

let onFailure: (error: unknown) => void = (error) => reportError(error);

export function reportFailedLoads(listener: (error: unknown) => void): void {
  onFailure = listener;
}

/** A component may go from one piece of code to another, as the stage does from view to view. */
function useLoaded<Module>(
  loaded: StoreApi<{ module: Module | null }>,
  load: () => unknown,
  wanted: boolean,
): Module | null {
  useEffect(() => {
    if (wanted) void load();
  }, [load, wanted]);
  return useStore(loaded, ({ module }) => module);
}

export function lazy<Module>(fetch: () => Promise<Module>): Lazy<Module> {
  const loaded = createStore<{ module: Module | null }>(() => ({ module: null }));
  const peek = (): Module | null => loaded.getState().module;
  const load = async (): Promise<Module | null> => {
    if (!peek()) await fetch().then((module) => loaded.setState({ module }), onFailure);
    return peek();
  };
  const useModule = (wanted = true): Module | null => useLoaded(loaded, load, wanted);
  return { use: useModule, load, peek };
}
