import * as parent from '../7.2';
import * as embedded from '../embedded/storage';
import type { Parts } from '../parts';
import type { Traits } from '../traits';

export const traits = {
  ...embedded.traits,
  sizes: { ...parent.traits.sizes, fieldDeadline: 16 },
} satisfies Partial<Traits>;

export const parts = { ...embedded.parts } satisfies Parts;
