import { findTrial, lessonId, type Trial } from '../../../../myths/lesson';
import type { Version } from '../../../../world/api';
import { start } from '../opening';
import { useLesson } from '../../../state/lesson';

/** Opens the experiment at its end, in a run of its own. The reader's run waits behind it. */
export function runTrial(trial: Trial): void {
  start({ id: lessonId(trial) }, { beat: Infinity });
}

/** If the claim has no experiment on that version, the panel says so and the world stays. */
export function switchTrial(id: string, version: Version): void {
  const claim = findTrial(id)?.claim;
  if (claim && version in claim.on) runTrial({ claim, version });
  else useLesson.setState({ version });
}
