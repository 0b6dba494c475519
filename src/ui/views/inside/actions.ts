/** What a click on the map does. */
import type { ViewName } from '../../../world/api';
import { administer } from '../../state/administer';
import { openKey, sameKey, showPicture, showView } from '../../state/focus';
import { useRun } from '../../state/store';
import { viewsOf } from '../../state/views';
import type { Part } from './beat';
import type { Actions } from './panel';

const VIEWS: Record<Part, [ViewName, picture?: string]> = {
  client: ['clients'],
  loop: ['loop'],
  keyspace: ['keyspace'],
  object: ['key'],
  memory: ['memory'],
  timer: ['expiry'],
  buffer: ['disk', 'writes'],
  cache: ['disk', 'writes'],
  process: ['disk', 'crash'],
  disk: ['disk', 'files'],
  child: ['disk', 'fork'],
  backlog: ['backlog'],
  replica: ['network'],
};

function enter(part: Part): void {
  const { frames, shown } = useRun.getState();
  const limited = part === 'memory' && Boolean(frames.inside?.memory.limit);
  const lead = shown?.trace.lead;
  const led =
    (part === 'loop' && lead === 'script') ||
    (/loop|client/.test(part) && (lead === 'access' || lead === 'tracking'));
  const [view, picture] = limited ? (['eviction'] as const) : led ? ([lead] as const) : VIEWS[part];
  if (picture) showPicture(view, picture);
  showView(view);
  document.getElementById('stage')?.focus();
}

export const actions: Actions = {
  enter,
  leads: (part) => viewsOf(useRun.getState().status).includes(VIEWS[part][0]),
  // The command's own key is seen at the same step.
  openKey: (key) => (sameKey(key, useRun.getState().key) ? enter('object') : openKey(key)),
  type: administer,
};
