/** Valkey 9.1, as it differs from Redis 7.2. */

import * as parent from '../7.2';
import { descend } from '../lineage';
import * as storage from './storage';

export const { traits, parts } = descend(parent, { traits: { product: 'Valkey' } }, storage);
