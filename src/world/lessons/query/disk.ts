/** What a lesson can ask about the disk. It is answered while the server is down, too. */
import { frameDisk } from '../../../engine/inspect/disk-recorder';
import type { Source } from './sources';
import { asValue, follow } from './value';

export const DISK_SOURCE: Source = {
  usage: 'disk PATH',
  read: ({ timeline }, [path]) => follow(asValue(frameDisk(timeline.runner.world.host)), path),
};
