export { usePlayer } from '../player/store';
export { complete, hint, rewindTo, stepAgain, stopWork, submit } from './commands';
export { selectClient, useSession } from './store';
