import { ofNetwork } from '../board/whole';
import { GossipView } from './GossipView';

export { request } from '../board/whole';
export const View = ofNetwork(GossipView);
