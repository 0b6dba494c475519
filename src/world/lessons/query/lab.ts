import { Mistake } from '../mistakes/problems';
import type { Source } from './source';
import { asValue, follow } from './value';
import { LAB } from '../../labs/messages';

/** A count by its name, or anything else in the lab's frame. */
export const LAB_SOURCE: Source = {
  usage: 'lab PATH',
  async read({ timeline }, [path]) {
    const frame = (await import('../../labs/service')).labFrame(timeline.runner.world);
    if (!frame) throw new Mistake(LAB.notRunning);
    return follow(asValue({ ...frame, ...frame.counts }), path);
  },
};
