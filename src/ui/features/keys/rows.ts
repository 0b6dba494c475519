import type { KeyFrame, KeyList, KeyRow } from '../../../world/api';

/** A list of only some of the keys starts with the one on stage. */
export function rowsWith(list: KeyList, staged: KeyFrame | null): KeyRow[] {
  if (list.complete || !staged?.value) return list.rows;
  const { name, value } = staged;
  const { type, encoding, memory, sampled, ttlMs } = value;
  const others = list.rows.filter(({ key }) => key !== name.key).slice(0, list.rows.length - 1);
  return [{ ...name, type, encoding, memory, sampled, ttlMs }, ...others];
}
