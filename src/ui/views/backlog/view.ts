import { ofNetwork } from '../board/whole';
import { BacklogView } from './BacklogView';

export { request } from '../board/whole';
export const View = ofNetwork(BacklogView);
