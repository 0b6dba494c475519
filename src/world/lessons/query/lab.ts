import type { Asked } from '../../finder/queries';
import { Mistake, Stopped } from '../mistakes/problems';
import type { Source } from './source';
import { asValue, follow, type Value } from './value';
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

function valueOf(asked: Asked): Value {
  if (!asked) throw new Stopped();
  if ('refused' in asked) throw new Mistake(asked.refused);
  return typeof asked.value === 'string' ? asked.value : asValue(asked.value);
}

const queries = (): Promise<typeof import('../../finder/queries')> => import('../../finder/queries');

export const FINDER_SOURCES: Record<string, Source> = {
  finder: {
    usage: 'finder PATH',
    read: async ({ timeline, pacer }, [path]) =>
      follow(valueOf(await (await queries()).askSearch(timeline.runner.world, pacer)), path),
  },
  judge: {
    usage: 'judge LAB CHECK',
    read: async ({ timeline, pacer }, [lab, check]) =>
      valueOf(await (await queries()).askJudge(timeline.runner.world, pacer, lab!, check!)),
  },
};
