import { frameDisk } from '../../../engine/inspect/disk-recorder';
import type { Timeline } from '../../timeline';
import { asValue, follow, type Value } from './value';

/** Anything in the Disk view's pictures. It answers while the server is down, too. */
export function readDisk({ runner }: Timeline, path: string | undefined): Value {
  return follow(asValue(frameDisk(runner.world.host)), path);
}
