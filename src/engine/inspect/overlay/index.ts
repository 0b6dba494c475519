import type { Server } from '../../server/server';
import type { AnyValue } from '../../values/types';
import type { Part } from '../frames';
import type { Focus } from '../lens';

export type { OverlayFrame } from './frames';

/** The parts to show instead of the value's usual ones, or null. */
export function overlayParts(
  _server: Server,
  _value: AnyValue,
  _viewpoint: { focus?: Focus; offsets?: readonly (number | undefined)[] },
): Part[] | null {
  return null;
}
