/** All that the shell shows of the steps' captions and pseudo-code. See `useNarration`. */
export { Caption } from '../player/Caption';
export { StepsPanel } from '../player/StepsPanel';
export { titleOf } from '../player/wording';
