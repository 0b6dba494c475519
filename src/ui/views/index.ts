import type { Views } from '../state/views';
import { access } from './access/spec';
import { tracking } from './tracking/spec';
import { backlog } from './backlog/spec';
import { clients } from './clients/spec';
import { disk } from './disk/spec';
import { eviction } from './eviction/spec';
import { expiry } from './expiry/spec';
import { gossip } from './gossip/spec';
import { inside } from './inside/spec';
import { key } from './key/spec';
import { keyspace } from './keyspace/spec';
import { lab } from './lab/spec';
import { loop } from './loop/spec';
import { memory } from './memory/spec';
import { network } from './network/spec';
import { script } from './script/spec';
import { sentinel } from './sentinel/spec';
import { slots } from './slots/spec';

/** In the order of their menu. */
export const VIEWS: Views = {
  lab,
  network,
  sentinel,
  slots,
  gossip,
  backlog,
  inside,
  key,
  keyspace,
  expiry,
  eviction,
  memory,
  disk,
  loop,
  clients,
  script,
  access,
  tracking,
};
