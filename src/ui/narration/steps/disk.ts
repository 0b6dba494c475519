import { AOF } from './disk-aof';
import { CRASH } from './disk-crash';
import { FORK } from './disk-fork';

export const DISK = { ...FORK, ...AOF, ...CRASH };
