/** Code that the first screen does without. This is the one way in which it is fetched. */
import { type ComponentType, createElement, type ReactNode, useEffect } from 'react';
import { createStore, type StoreApi, useStore } from 'zustand';

export interface Lazy<Module> {
  /** Fetches it if it is `wanted`, and draws the component again when it has come. Until then it is null. */
  use: (wanted?: boolean) => Module | null;
  /** Null if it could not be fetched. The user has then been told. */
  load: () => Promise<Module | null>;
  peek: () => Module | null;
  /** Fetches it and does the job with it. If either fails, the user is told. */
  run: (job: (module: Module) => unknown) => Promise<void>;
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
  const run: Lazy<Module>['run'] = async (job) => {
    await load()
      .then((module) => module && job(module))
      .catch(onFailure);
  };
  return { use: useModule, load, peek, run };
}

/** It draws nothing until its code has come. `onMissing` closes what would otherwise wait for it. */
export function lazyComponent<Props extends object>(
  fetch: () => Promise<ComponentType<Props>>,
  onMissing?: () => void,
): ComponentType<Props> {
  const code = lazy(() =>
    fetch().catch((error: unknown) => {
      onMissing?.();
      throw error;
    }),
  );
  return function Fetched(props): ReactNode {
    const component = code.use();
    return component && createElement(component, props);
  };
}
