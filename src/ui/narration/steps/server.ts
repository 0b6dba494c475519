import { ACL } from './server-acl';
import { BLOCKING } from './server-blocking';
import { LOOP } from './server-loop';
import { PUBSUB } from './server-pubsub';
import { TRACKING } from './server-tracking';
import { TRANSACTION } from './server-transaction';

export const SERVER = { ...BLOCKING, ...TRANSACTION, ...PUBSUB, ...LOOP, ...ACL, ...TRACKING };
