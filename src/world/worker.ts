import { expose } from 'comlink';
import { Session } from './session';

expose(
  new Session({
    now: () => performance.now(),
    pause: () => new Promise((resolve) => setTimeout(resolve)),
  }),
);
