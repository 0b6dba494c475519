/** Redis 8.6, as it differs from 7.2. */

import * as parent from '../7.2';
import type { Parts } from '../parts';
import type { Traits } from '../traits';

export const traits: Traits = { ...parent.traits };

export const parts: Parts = { ...parent.parts };
