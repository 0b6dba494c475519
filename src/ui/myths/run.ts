import { lessonId, type Trial } from '../../myths/lesson';
import { start } from '../lessons/opening';

/** Opens the experiment at its end, in a run of its own. The reader's run waits behind it. */
export function runTrial(trial: Trial): void {
  start({ id: lessonId(trial) }, { beat: Infinity });
}
