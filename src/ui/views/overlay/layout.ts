import type { OverlayFrame } from '../../../world/api';
import type { Drawing, Options } from '../../kit/drawing/shapes';
import { layoutBitmap } from './bitmap';
import { layoutGeo } from './geo';
import { layoutHyperLogLog } from './hyperloglog';

export function layoutOverlay(part: OverlayFrame, options: Options): Drawing {
  switch (part.overlay) {
    case 'bitmap':
      return layoutBitmap(part, options);
    case 'hyperloglog':
      return layoutHyperLogLog(part, options);
    case 'geo':
      return layoutGeo(part, options);
  }
}
