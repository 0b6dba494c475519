/** As in `Redis 7.0` and `Valkey 9.1.2`, of a version or a release. */
export function releaseTitle(name: string): string {
  return name.startsWith('valkey-') ? name.replace('valkey-', 'Valkey ') : `Redis ${name}`;
}

/** Where there is little room, a bare number is Redis's. */
export function shortTitle(name: string): string {
  return releaseTitle(name).replace('Redis ', '');
}
