/** The line holds all that was decided about the files, so that a stored run does not depend on how it was decided. */
export function loadLine(hash: string, date: number | null = null, skipped: readonly number[] = []): string {
  const when = date === null ? '' : ` ${new Date(date).toISOString()}`;
  return `:load ${hash}${when}${skipped.length > 0 ? ` skip ${skipped.join(',')}` : ''}`;
}
