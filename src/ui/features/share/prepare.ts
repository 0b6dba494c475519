import * as v from 'valibot';
import type { Disclosure, Redacted } from '../../../world/api';
import { ask } from '../../state/connection';
import { useLesson } from '../../state/lesson';
import { work } from '../../state/work';
import { asQuestion } from './answers';
import { currentShared } from './current';
import { enclose } from './enclosures';
import type { Outgoing } from './file';

export const NOTHING: Disclosure = { files: false, later: false, passwords: false };

export interface Prepared {
  choices: Disclosure;
  redacted: Redacted;
  shared: Outgoing;
}

const OwnLesson = v.object({ source: v.object({ text: v.string() }) });

/** What is on the screen, as it may be sent. Null if the worker failed, and the user has then been told. */
export async function prepareShared(choices: Disclosure): Promise<Prepared | null> {
  let prepared: Prepared | null = null;
  await work('replay', async () => {
    const current = currentShared();
    const lesson = v.is(OwnLesson, current.lesson) ? current.lesson.source.text : '';
    const redacted = await ask((world) => world.redact(choices, lesson));
    const shared = asQuestion(enclose(current, redacted), useLesson.getState().wandered);
    prepared = { choices, redacted, shared };
  });
  return prepared;
}
