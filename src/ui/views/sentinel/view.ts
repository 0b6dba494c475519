import { ofNetwork } from '../board/whole';
import { SentinelView } from './SentinelView';

export { request } from '../board/whole';
export const View = ofNetwork(SentinelView);
