/** Redis 8.6, as it differs from 7.2. */

import * as parent from '../7.2';
import { descend } from '../lineage';
import * as fields from './fields';
import * as rdb from './rdb';
import * as storage from './storage';
import { modern } from '../modern';
import * as bits from './bits';
import { server } from './server';
import { streams } from './streams';
import * as strings from './strings';

export const { traits, parts } = descend(
  parent,
  modern,
  server,
  strings,
  bits,
  streams,
  storage,
  fields,
  rdb,
);
