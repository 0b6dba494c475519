import { expose } from 'comlink';
import type { WorkerApi } from './lessons/api';
import { Lessons } from './lessons/service';
import type { Host } from './pacer';
import { Session } from './session';

const host: Host = {
  now: () => performance.now(),
  pause: () => new Promise((resolve) => setTimeout(resolve)),
};
const session = new Session(host);

expose(Object.assign(session, { lessons: new Lessons(session, host) }) satisfies WorkerApi);
