/** What the console needs of the rest of the app. */
export { stepAgain } from '../player/past';
export { usePlayer } from '../../state/cursor';
export { rewindTo } from '../../state/runs';
export { complete, hangUp, hint, serverLog, submit } from '../../state/commands';
export { selectClient, useSession } from '../../state/transcript';
export { stopWork } from '../../state/work';
