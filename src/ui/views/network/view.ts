import { ofNetwork } from '../board/whole';
import { NetworkView } from './NetworkView';

export { request } from './request';
export const View = ofNetwork(NetworkView);
