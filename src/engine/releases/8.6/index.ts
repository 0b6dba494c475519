/** Redis 8.6, as it differs from 7.2. */

import * as parent from '../7.2';
import type { Parts } from '../parts';
import type { Traits } from '../traits';
import * as storage from './storage';

export const traits: Traits = { ...parent.traits, ...storage.traits };

export const parts: Parts = { ...parent.parts, ...storage.parts };
