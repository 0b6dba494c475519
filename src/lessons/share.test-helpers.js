import { RELEASES } from '../engine/machine/profile';

const OTHERS = Object.keys(RELEASES).filter((version) => version !== '7.0');

/**
 * The versions besides 7.0 on which the item at this place in a list is played. To play all on all would take too
 * long, so each gets `count` of them in turn, unless `REDSCOPE_VERSIONS` is `all` or a list such as `8.6,valkey-9.1`.
 */
export function versionsFor(place, count) {
  const asked = process.env.REDSCOPE_VERSIONS;
  if (asked) return OTHERS.filter((version) => asked === 'all' || asked.split(',').includes(version));
  return OTHERS.filter((_, at) => (at + place) % (OTHERS.length / count) === 0);
}
