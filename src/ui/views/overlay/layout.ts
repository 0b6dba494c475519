import { type Drawing, enclose, type Options } from '../drawing/shapes';

export function layoutOverlay(_part: { part: 'overlay' }, _options: Options): Drawing {
  return enclose([], []);
}
