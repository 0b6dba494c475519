import { Mistake } from '../lessons/problems';
import type { Source } from '../lessons/query/source';
import { asValue, follow } from '../lessons/query/value';
import { LAB } from './messages';

/** A count by its name, or anything else in the lab's frame. */
export const LAB_SOURCE: Source = {
  usage: 'lab PATH',
  async read({ timeline }, [path]) {
    const frame = (await import('./service')).labFrame(timeline.runner.world);
    if (!frame) throw new Mistake(LAB.notRunning);
    return follow(asValue({ ...frame, ...frame.counts }), path);
  },
};
