/** Decides whether a value is drawn as what commands take it for: a bitmap, a HyperLogLog or a map. */
import { bytesOf } from '../../overlays/bits';
import { hasHeader } from '../../overlays/hll-format';
import { mapReading, stringReading } from '../../overlays/readings';
import type { Server } from '../../server/server';
import type { StringValue } from '../../values/string';
import type { AnyValue } from '../../values/types';
import type { Part } from '../frames';
import type { Focus } from '../lens';
import { stringFrame } from '../string-frame';
import { bitmapFrame } from './bitmap-frame';
import type { OverlayFrame } from './frames';
import { geoFrame } from './geo-frame';
import { hyperLogLogFrame } from './hyperloglog-frame';

export type { OverlayFrame } from './frames';

function stringOverlay(
  server: Server,
  value: StringValue,
  focus?: Focus,
  offset?: number,
): OverlayFrame | null {
  const reading = stringReading(value);
  const position = reading?.position ?? 0;
  if (reading?.as === 'bitmap' || focus?.event.kind.startsWith('bitmap.'))
    return bitmapFrame(bytesOf(value), position, focus, offset);
  if (value.slice(0, 4) === 'HYLL' && hasHeader(bytesOf(value)))
    return hyperLogLogFrame(server, value, position, focus, offset);
  return null;
}

/** The parts to show instead of the value's usual ones, or null. A step on the structure beneath shows that. */
export function overlayParts(
  server: Server,
  value: AnyValue,
  { focus, offsets = [] }: { focus?: Focus; offsets?: readonly (number | undefined)[] },
): Part[] | null {
  if (focus && !/^(bitmap|hll|geo|key)\./.test(focus.event.kind)) return null;
  if (value.type === 'zset') {
    // The map needs the whole stage, so it lists the sorted set itself.
    const reading = mapReading(value);
    return reading && [geoFrame(value, reading.search, focus, offsets[0])];
  }
  if (value.type !== 'string') return null;
  const overlay = stringOverlay(server, value, focus, offsets[0]);
  if (!overlay) return null;
  // The window on a bitmap's SDS keeps pace with its bits, unless it has been moved.
  const pace = overlay.overlay === 'bitmap' ? overlay.page.offset : 0;
  const offset = focus ? pace : (offsets[1] ?? pace);
  return [overlay, stringFrame(value, { heap: server.machine.heap, offset })];
}
