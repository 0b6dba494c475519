import type { DictEntryFrame, KeyRef, KeyspaceFrame } from '../../../world/api';
import { combine, type Drawing, type Options } from '../../kit/drawing/shapes';
import { layoutDict } from '../dict/layout';

const SPACE = 12;

/** The keys dict, with the expires dict under it. */
export function layoutKeyspace(
  frame: KeyspaceFrame,
  options: Options,
  onOpenKey: (ref: KeyRef) => void,
): Drawing {
  const open = (entry: DictEntryFrame): void => onOpenKey({ db: frame.db, key: entry.ref! });
  const expires = layoutDict(frame.expires, options, { target: 'expires', rank: 'secondary', open });
  const height = options.height - expires.height - SPACE;
  const keys = layoutDict(frame.keys, { ...options, height }, { target: 'keys', rank: 'primary', open });
  return combine([
    { part: 'keys', drawing: keys, y: 0 },
    { part: 'expires', drawing: expires, y: keys.height + SPACE },
  ]);
}
