export { GossipView as View } from './GossipView';
