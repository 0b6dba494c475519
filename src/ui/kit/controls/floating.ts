import { autoUpdate, flip, offset, shift, type UseFloatingOptions } from '@floating-ui/react';

/** For `useFloating`: a card `gap` pixels from what it is about, which follows that and stays in the window. */
export function anchored(
  gap: number,
): Pick<UseFloatingOptions, 'strategy' | 'middleware' | 'whileElementsMounted'> {
  return {
    strategy: 'fixed',
    middleware: [offset(gap), flip(), shift({ padding: 8 })],
    whileElementsMounted: autoUpdate,
  };
}
