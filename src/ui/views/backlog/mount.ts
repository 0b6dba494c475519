export { BacklogView as View } from './BacklogView';
