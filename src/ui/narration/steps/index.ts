export { caption } from './caption';
export { foldCaption } from './fold';
export { describeLandmark } from './landmark';
export { StepDetails } from './StepDetails';
