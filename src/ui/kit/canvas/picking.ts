/** While a question is to be answered in the diagram, the items that it offers become buttons. */
import { create } from 'zustand';
import type { Item } from '../drawing/shapes';

export interface Pickable {
  value: string;
  label: string;
  /** It belongs to what is on offer, as an entry does to its bucket: it takes a click, but is not outlined. */
  piece: boolean;
  pick: () => void;
}

export type ItemData = NonNullable<Item['data']>;

export const usePicking = create<{ find: ((data: ItemData) => Pickable | undefined) | null }>(() => ({
  find: null,
}));
