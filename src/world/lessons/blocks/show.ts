import { encodeUtf8 } from '../../../engine/data/bytes';
import { label } from '../../../engine/data/display';
import { MAX_DATABASES } from '../../../engine/server/limits';
import type { DiskFrame } from '../../api';
import { argumentsOf } from '../../console/words';
import type { Pictures, Show } from '../api';
import { Fields, wholeNumber } from '../fields';
import { FIELD } from '../messages';
import type { Fenced } from '../outline';
import { Mistake } from '../problems';
import { findEvent } from '../query/network';
import { findStep } from '../query/steps';
import { nodeOn } from '../query/subject';
import type { Rehearsal } from '../rehearsal';

/** A new view adds its name here. `auto` hands the stage back to the workbench. */
const VIEWS = [
  'key',
  'keyspace',
  'loop',
  'clients',
  'script',
  'expiry',
  'eviction',
  'memory',
  'disk',
  'network',
  'backlog',
  'sentinel',
  'slots',
  'gossip',
  'lab',
  'auto',
];

const PICTURES: Record<string, string[] | undefined> = {
  expiry: ['deadlines', 'time'],
  eviction: ['victim', 'counter', 'time', 'compare'],
  memory: ['bytes', 'keys', 'slabs', 'freeing', 'time'],
  slots: ['map', 'key', 'request', 'migration'],
  disk: ['writes', 'crash', 'fork', 'rewrite', 'files'],
} satisfies { [View in keyof Pictures]: Pictures[View][] } & { disk: (DiskFrame['topic'] | 'files')[] };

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
    show.view = view.text.toLowerCase();
    if (!VIEWS.includes(show.view)) throw new Mistake(FIELD.unknown(view.text, VIEWS), view.line);
    if (show.view === 'auto') {
      show.view = show.key = null;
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
