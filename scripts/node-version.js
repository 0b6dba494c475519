// Node's own errors for a version that the build's tools cannot use say nothing of versions.

const numberOf = (version) => version.split('.').reduce((sum, part) => sum * 1000 + Number(part), 0);

/** Whether `version` is in a `range` of the form `^20.19.0 || >=24.0.0`. It can use no library. */
export function isInRange(version, range) {
  return range.split(' || ').some((part) => {
    const least = part.replace(/^\D+/, '');
    return numberOf(version) >= numberOf(least) && (part[0] !== '^' || parseInt(version) === parseInt(least));
  });
}
