import type { Frames } from '../../../world/api';
import type { Picture } from './panel';
import { framesAt } from './scene';
import type { Subject } from './subject';

/** At the beat with this index, if there is one. Null until the frames have come. */
export function pictureOf(
  frames: Frames,
  { title, trace, journey, beats }: Subject,
  index: number,
  user: Pick<Picture, 'you' | 'fresh'>,
): Picture | null {
  const { inside, keyspace, clients, disk, key } = framesAt(frames, trace, journey, beats, index);
  if (!inside || !keyspace || !clients || !disk) return null;
  const beat = beats[index];
  // What goes on to the disk is what was logged, which need not be what was typed.
  const logged =
    beat?.part === 'cache' || beat?.part === 'disk'
      ? beats.find(({ kind }) => kind === 'log')?.token
      : undefined;
  const sent = beats.some(({ kind }) => kind === 'read') ? title : null;
  const token = beat?.token === undefined ? (logged ?? sent) : beat.token;
  return { ...user, inside, keyspace, clients, disk, key, beat, token: beat ? token : null };
}
