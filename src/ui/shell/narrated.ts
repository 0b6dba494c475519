/** All that the shell shows of the steps' captions and pseudo-code. See `useNarration`. */
export { Caption } from '../features/player/Caption';
export { StepsPanel } from '../features/player/StepsPanel';
export { titleOf } from '../features/player/wording';
