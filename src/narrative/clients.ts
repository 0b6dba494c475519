import type { ClientEvents } from '../engine/events';
import type { EventCaptions } from './caption';
import { overrunWords } from './overrun';

export const CLIENT_CAPTIONS: EventCaptions<ClientEvents> = {
  'client.dropped': {
    mark: ['drops a client', '断开客户端'],
    tone: 'bad',
    en: (vars, site) => `${site} drops the client ${vars.name || `id=${vars.id}`}: ${overrunWords(vars)[0]}`,
    zh: (vars, site) => `${site} 断开了客户端 ${vars.name || `id=${vars.id}`}：${overrunWords(vars)[1]}`,
  },
};
