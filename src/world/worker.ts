import { expose } from 'comlink';
import type { WorkerApi } from './lessons/api';
import { Lessons } from './lessons/service';
import type { Platform } from './common/pacer';
import { Session } from './session';

const platform: Platform = {
  now: () => performance.now(),
  pause: () => new Promise((resolve) => setTimeout(resolve)),
};
const session = new Session(platform);
setInterval(() => void session.park(), 300);

const marker: WorkerApi['marker'] = async () => (await import('./homework/remote')).remoteMarker(platform);

expose(Object.assign(session, { lessons: new Lessons(session, platform), marker }) satisfies WorkerApi);
