import { encodeUtf8 } from '../../../engine/data/bytes';
import { label } from '../../../engine/data/display';
import { MAX_DATABASES } from '../../../engine/server/limits';
import { argumentsOf } from '../../console/words';
import { type ViewName, VIEWS } from '../../observe/framers';
import type { Show } from '../api';
import { Fields, wholeNumber } from './fields';
import { FIELD } from '../mistakes/messages';
import type { Fenced } from '../outline';
import { Mistake } from '../mistakes/problems';
import { findEvent } from '../query/network';
import { findStep } from '../query/steps';
import { nodeOn } from '../query/subject';
import type { Rehearsal } from '../rehearsal';

/** `auto` hands the stage back to the workbench. */
const VIEW_NAMES = [...Object.keys(VIEWS), 'auto'];
const PICTURES: Record<string, readonly string[] | undefined> = VIEWS;

const NAMES = ['view', 'picture', 'key', 'db', 'step', 'node', 'event'];

export async function readShow({ body }: Fenced, rehearsal: Rehearsal): Promise<Show> {
  const fields = new Fields(body, NAMES, rehearsal.problems);
  const [view, picture, key, db, step, node, event] = NAMES.map((name) => fields.optional(name));
  const show = { ...rehearsal.show };
  if (db) show.db = wholeNumber(db, 0, MAX_DATABASES - 1);
  if (node) show.node = nodeOn(rehearsal, node.text).port;
  if (key) {
    const words = argumentsOf(key.text);
    const name = words?.length === 1 ? words[0]! : encodeUtf8(key.text);
    show.view = 'key';
    show.key = { key: name, label: label(name) };
  }
  if (view) {
    const name = view.text.toLowerCase();
    if (!VIEW_NAMES.includes(name)) throw new Mistake(FIELD.unknown(view.text, VIEW_NAMES), view.line);
    show.view = name === 'auto' ? null : (name as ViewName);
    if (!show.view) {
      show.key = null;
      if (!node) delete show.node;
    }
  }
  if (show.view !== rehearsal.show.view) delete show.picture;
  if (picture) {
    const offered = PICTURES[show.view ?? ''] ?? [];
    show.picture = picture.text.toLowerCase();
    if (!offered.includes(show.picture))
      throw new Mistake(FIELD.unknown(picture.text, offered), picture.line);
  }
  rehearsal.show = { ...show };
  // The Disk view goes back to following the steps.
  if (show.view === 'disk') delete rehearsal.show.picture;

  const past =
    event && (await rehearsal.problems.attempt(event.line, () => findEvent(rehearsal, event.text)));
  if (past) show.at = past.at;
  const found = step && (await rehearsal.problems.attempt(step.line, () => findStep(rehearsal, step.text)));
  return found
    ? { ...show, step: { trace: rehearsal.timeline.runner.latest!.trace!, index: found.index } }
    : show;
}
