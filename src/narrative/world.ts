/** Captions for faults, and for what the application goes through. */
import type { Site, WorldEvents } from '../world/api';
import { appFailure } from './app-failures';
import type { EventCaptions } from './caption';
import { lapse, throughput } from './format';

const MOST_NAMED = 5;

function list(sites: Site[], comma: string): string {
  return sites.slice(0, MOST_NAMED).join(comma) + (sites.length > MOST_NAMED ? '…' : '');
}

const en = (sites: Site[]): string => list(sites, ', ');
const zh = (sites: Site[]): string => list(sites, '、');

export const WORLD_CAPTIONS: EventCaptions<WorldEvents> = {
  'world.crash': {
    mark: ['crash', '崩溃'],
    tone: 'bad',
    en: (_, site) => `${site} crashes. Its machine closes its sockets, so its peers hear of it at once.`,
    zh: (_, site) => `${site} 崩溃了。操作系统会关闭它的套接字，所以对端马上就能察觉。`,
  },
  'world.powercut': {
    mark: ['power cut', '断电'],
    tone: 'bad',
    en: (_, site) => `${site} loses power. Nothing closes its sockets, so its peers hear only silence.`,
    zh: (_, site) => `${site} 断电了。没有谁来关闭它的套接字，对端只会发现它不再回应。`,
  },
  'world.pause': {
    mark: ['pause', '暂停'],
    tone: 'doubt',
    en: (_, site) => `${site} is paused. Its sockets stay open, and what is sent to it waits unread.`,
    zh: (_, site) => `${site} 被暂停。连接仍然开着，发给它的数据无人读取。`,
  },
  'world.resume': {
    mark: ['resume', '恢复'],
    tone: 'good',
    en: (_, site) => `${site} goes on where it was paused, with what it believed then.`,
    zh: (_, site) => `${site} 从暂停处继续运行，它的认知还停留在暂停之前。`,
  },
  'world.exit': {
    mark: ['exit', '退出'],
    tone: 'bad',
    en: (_, site) => `${site} exits, and its sockets close.`,
    zh: (_, site) => `${site} 退出，它的连接随之关闭。`,
  },
  'world.start': {
    mark: ['start', '启动'],
    tone: 'good',
    en: ({ added }, site) =>
      added ? `${site} starts.` : `${site} starts again, knowing only what is on its disk.`,
    zh: ({ added }, site) => (added ? `${site} 启动。` : `${site} 重新启动，只知道磁盘上记下的内容。`),
  },
  'world.remove': {
    mark: ['removed', '移除'],
    tone: 'plain',
    en: (_, site) => `${site} is removed. Nobody tells the others.`,
    zh: (_, site) => `${site} 被移除，其他节点并不知情。`,
  },
  'world.partition': {
    mark: ['cut', '分区'],
    tone: 'bad',
    en: ({ sites, others, oneWay }) =>
      oneWay
        ? `Nothing gets from ${en(sites)} to ${en(others)} any more, though the way back is open.`
        : `The network is cut between ${en(sites)} and ${en(others)}. No socket closes: each side hears only silence.`,
    zh: ({ sites, others, oneWay }) =>
      oneWay
        ? `从 ${zh(sites)} 发往 ${zh(others)} 的数据不再送达，反方向仍然畅通。`
        : `${zh(sites)} 与 ${zh(others)} 之间的网络断开了。连接不会关闭，双方只是收不到回应。`,
  },
  'world.heal': {
    mark: ['heal', '恢复'],
    tone: 'good',
    en: ({ sites }) =>
      `The network is healed${sites.length > 0 ? ` for ${en(sites)}` : ''}. What a cut held back can now arrive.`,
    zh: ({ sites }) => `${sites.length > 0 ? `${zh(sites)} 的` : ''}网络恢复了，被挡住的数据可以送达了。`,
  },
  'world.link': {
    mark: ['link', '链路'],
    tone: 'plain',
    en: ({ sites, delay, bytesPerSecond }) => {
      const changes = [
        ...(delay === null ? [] : [`a delay of ${lapse(delay)}`]),
        ...(bytesPerSecond === null ? [] : [`a limit of ${throughput(bytesPerSecond)}`]),
      ];
      return `The links${sites.length > 0 ? ` of ${en(sites)}` : ''} now have ${changes.join(' and ') || 'no limit'}.`;
    },
    zh: ({ sites, delay, bytesPerSecond }) => {
      const changes = [
        ...(delay === null ? [] : [`延迟 ${lapse(delay)}`]),
        ...(bytesPerSecond === null ? [] : [`限速 ${throughput(bytesPerSecond)}`]),
      ];
      return `${sites.length > 0 ? `${zh(sites)} 的` : '所有'}链路改为${changes.join('、') || '不限速'}。`;
    },
  },
  'app.master': {
    mark: ({ port }) => [`→ ${port}`, `→ ${port}`],
    tone: 'plain',
    en: ({ port, via }) =>
      via === null
        ? `The application takes ${port} for the master.`
        : `The application has asked Sentinel ${via}, which says that the master is ${port}.`,
    zh: ({ port, via }) =>
      via === null ? `应用把 ${port} 当作主节点。` : `应用询问哨兵 ${via}，得知主节点是 ${port}。`,
  },
  'app.failing': {
    mark: ['fails', '写入失败'],
    tone: 'bad',
    en: ({ error }) => `The application’s writes begin to fail: ${error}`,
    zh: ({ error }) => `应用的写入开始失败：${appFailure(error, 'zh')}`,
  },
  'app.writing': {
    mark: ['writes', '恢复写入'],
    tone: 'good',
    en: ({ port, afterMs }) =>
      `The application writes again, to ${port}, after ${lapse(afterMs * 1000)} of failures.`,
    zh: ({ port, afterMs }) => `失败了 ${lapse(afterMs * 1000)} 之后，应用恢复写入，写到了 ${port}。`,
  },
};
