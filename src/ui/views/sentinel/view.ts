import { ofNetwork } from '../board/whole';
import { SentinelView } from './SentinelView';

export { sceneRequest as request } from '../network/request';
export const View = ofNetwork(SentinelView);
