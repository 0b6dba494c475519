import type { Request } from '../../../world/api';
import type { RunState } from '../../state/store';
import { ofNetwork, request as network } from '../board/whole';
import { sizeOf } from './owners';
import { SlotsView } from './SlotsView';
import { pictureIn, slotsState } from './store';

export { story } from './story';

export function request(state: RunState): Request {
  const { selection } = slotsState.of(state);
  const query = { slot: selection && sizeOf(selection) === 1 ? selection.first : null, key: state.typed };
  const picture = pictureIn(state);
  return { ...network(), [picture === 'request' || picture === 'migration' ? 'laterSlots' : 'slots']: query };
}

export const View = ofNetwork(SlotsView);
