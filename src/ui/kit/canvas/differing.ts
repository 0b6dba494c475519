import { createContext } from 'react';
import type { Item } from '../drawing/shapes';

/** Picks the items to outline, in a picture that stands beside another version's. */
export const Differing = createContext<((item: Item) => boolean) | null>(null);
