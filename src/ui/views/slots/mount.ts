import { useLesson } from '../../features/lessons';
import { useSlots } from './store';
import { stepBy } from './story';

export { Caption, Player, Side } from './Player';
export { SlotsView as View } from './SlotsView';

/** Under the map the keys step through the network's events. In a lesson they turn its pages once the steps end. */
export function step(by: 1 | -1): boolean {
  const { picture, step: current } = useSlots.getState();
  const lesson = useLesson.getState().open;
  if (picture === 'map' || (lesson && current === null)) return false;
  return stepBy(by) || !lesson;
}
