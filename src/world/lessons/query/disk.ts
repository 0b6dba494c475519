/** What a lesson can ask about the disk. It is answered while the server is down, too. */
import { frameDisk } from '../../../engine/inspect/disk-recorder';
import type { Source } from './sources';
import { nodeOf } from './subject';
import { asValue, follow } from './value';

export const DISK_SOURCE: Source = {
  usage: 'disk PATH',
  read: (subject, [path]) => follow(asValue(frameDisk(nodeOf(subject).host)), path),
};
