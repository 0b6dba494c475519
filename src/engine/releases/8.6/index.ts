/** Redis 8.6, as it differs from 7.2. */

import * as parent from '../7.2';
import { descend } from '../lineage';
import * as storage from './storage';

export const { traits, parts } = descend(parent, storage);
