export { LabView as View } from './LabView';
