/** The version of Redis on which people's files belong. */
import { fromArray } from '../../engine/data/bytes';
import type { Profile, Version } from '../../engine/machine/profile';
import { ANY_READER, canRead } from '../../engine/persistence/formats/rdb-records';
import type { GivenFile } from './api';
import { isAclFile, isConfig, isManifest } from './kinds';

/** Room for the magic, and for the notes that name the server. */
const HEAD_BYTES = 64;

const headOf = ({ data }: GivenFile): string => fromArray(data.subarray(0, HEAD_BYTES));

/** Before 9.0 it wrote Redis 7.2's format, and only a note tells them apart. */
const isValkeys = (file: GivenFile): boolean => /^VALKEY|^REDIS0011.*\xfa\nvalkey-ver/s.test(headOf(file));

/** The newest RDB format among the files, or 0 if none has one. */
function rdbVersionOf(files: readonly GivenFile[]): number {
  const versions = files.map((file) => /^(?:REDIS0|VALKEY)(\d{3})/.exec(headOf(file))?.[1] ?? 0);
  return Math.max(0, ...versions.map(Number));
}

/** The one that wrote them, or the nearest. Files that do not tell stay on the `present` one, if it can read them. */
export function versionFor(files: readonly GivenFile[], present: Version): Version {
  if (files.every((file) => isConfig(file) || isAclFile(file))) return present;
  const format = rdbVersionOf(files);
  if (files.some(isValkeys)) return 'valkey-9.1';
  if (format > 11) return '8.6';
  if (format === 11) return '7.2';
  // An AOF of plain commands may hold some that 6.2 lacks.
  if (format === 0) return present === '6.2' ? '7.0' : present;
  return format === 10 || files.some(isManifest) ? '7.0' : '6.2';
}

/** Whether they are of a form that this release does not read, and another does. */
export function areTooNew(files: readonly GivenFile[], { traits }: Profile): boolean {
  const format = rdbVersionOf(files);
  return (
    (canRead(ANY_READER, format) && !canRead(traits, format)) ||
    (traits.aof === 'singleFile' && files.some(isManifest))
  );
}
