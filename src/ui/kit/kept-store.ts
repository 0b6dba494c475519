import { createStore, type StoreApi, useStore } from 'zustand';

interface KeptStore<T> extends Pick<StoreApi<T>, 'getState' | 'subscribe'> {
  <Part = T>(select?: (state: T) => Part): Part;
  setState: (change: Partial<T>) => void;
}

/** A store of what the browser keeps. `open` reads that, and runs when the store is first used. */
export function keptStore<T>(first: T, open: () => void): KeptStore<T> {
  const store = createStore(() => first);
  let isOpen = false;
  function opened(): StoreApi<T> {
    if (!isOpen) {
      isOpen = true;
      open();
    }
    return store;
  }
  const useKept = <Part>(select = (state: T) => state as unknown as Part): Part => useStore(opened(), select);
  return Object.assign(useKept, {
    getState: () => opened().getState(),
    setState: (change: Partial<T>) => opened().setState(change),
    subscribe: (listener: (state: T, before: T) => void) => opened().subscribe(listener),
  });
}
