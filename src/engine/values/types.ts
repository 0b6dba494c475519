import type { HashValue } from './hash';
import type { ListValue } from './list';
import type { SetValue } from './set';
import type { StreamValue } from './stream';
import type { StringValue } from './string';
import type { SortedSetValue } from './zset';

export interface ValueOf {
  string: StringValue;
  list: ListValue;
  hash: HashValue;
  set: SetValue;
  zset: SortedSetValue;
  stream: StreamValue;
}

/** Narrows on `type`. */
export type AnyValue = ValueOf[keyof ValueOf];
