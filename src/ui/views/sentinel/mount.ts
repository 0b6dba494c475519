export { SentinelView as View } from './SentinelView';
