export { NetworkView as View } from './NetworkView';
