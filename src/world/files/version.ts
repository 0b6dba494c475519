/** The version of Redis on which people's files belong. */
import { fromArray } from '../../engine/data/bytes';
import type { Profile, Version } from '../../engine/machine/profile';
import { NEWEST_READ } from '../../engine/persistence/formats/rdb-codes';
import type { GivenFile } from './api';
import { isAclFile, isConfig, isManifest } from './kinds';

/** The newest RDB format among the files, or 0 if none has one. */
function rdbVersionOf(files: readonly GivenFile[]): number {
  const versions = files.map(({ data }) => /^REDIS(\d{4})/.exec(fromArray(data.subarray(0, 9)))?.[1] ?? 0);
  return Math.max(0, ...versions.map(Number));
}

/** The one that wrote them, or the nearest. Files that do not tell stay on the `present` one, if it can read them. */
export function versionFor(files: readonly GivenFile[], present: Version): Version {
  if (files.every((file) => isConfig(file) || isAclFile(file))) return present;
  const format = rdbVersionOf(files);
  if (format > 10) return '7.2';
  // An AOF of plain commands may hold some that 6.2 lacks.
  if (format === 0) return present === '6.2' ? '7.0' : present;
  return format === 10 || files.some(isManifest) ? '7.0' : '6.2';
}

/** Whether they are of a form that came after this release. */
export function areTooNew(files: readonly GivenFile[], { traits }: Profile): boolean {
  const format = rdbVersionOf(files);
  return (
    (format > traits.newestRdb && format <= NEWEST_READ) ||
    (traits.aof === 'singleFile' && files.some(isManifest))
  );
}
