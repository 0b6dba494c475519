/** What the console needs of the rest of the app. */
export { stepAgain } from '../player/past';
export { usePlayer } from '../player/store';
export { rewindTo } from '../runs/actions';
export { complete, hangUp, hint, serverLog, submit } from './commands';
export { selectClient, useSession } from './store';
export { stopWork } from './work';
