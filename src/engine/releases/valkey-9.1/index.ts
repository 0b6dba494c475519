/** Valkey 9.1, as it differs from Redis 7.2. */

import * as parent from '../7.2';
import { descend } from '../lineage';
import * as fields from './fields';
import * as hashtable from './hashtable';
import * as rdb from './rdb';
import * as storage from './storage';
import { modern } from '../modern';
import { commandLog } from './command-log';
import { data } from './data';
import { server } from './server';
import { shrinking } from './shrinking';

export const { traits, parts } = descend(
  parent,
  modern,
  server,
  commandLog,
  data,
  storage,
  hashtable,
  fields,
  rdb,
  shrinking,
);
