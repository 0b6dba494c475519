/** What the world says of faults and of changes to a topology. */
import { MAX_WORLD } from '../../engine/server/limits';
import { LIMITS } from '../common/limits';
import { type Localized, say } from '../common/localized';

const en = (sites: readonly (string | number)[]): string => sites.join(', ');
const zh = (sites: readonly (string | number)[]): string => sites.join('、');

const KINDS = {
  node: say('An empty server', '空的服务器'),
  replica: say('A replica', '副本'),
  sentinel: say('A Sentinel', '哨兵'),
  cluster: say('An empty cluster node', '空的集群节点'),
};

export const FAULTS = {
  paused: (sites: string[]): Localized =>
    say(
      `Paused ${en(sites)}. To the others it is silent, not gone. :resume ${sites.join(' ')} lets it go on.`,
      `已暂停 ${zh(sites)}。在其他机器看来它只是没有回应，连接并未断开。输入 :resume ${sites.join(' ')} 可继续。`,
    ),
  nothingTo: {
    pause: (sites: string[]): Localized =>
      say(`Nothing is running on ${en(sites)} that could be paused.`, `${zh(sites)} 上没有可以暂停的进程。`),
    resume: (sites: string[]): Localized =>
      say(`Nothing is paused on ${en(sites)}.`, `${zh(sites)} 上没有被暂停的进程。`),
  },
  bothSides: (site: string): Localized => say(`${site} is on both sides.`, `${site} 同时出现在两侧。`),
  cut: (sites: string[], others: string[] | null, oneWay: boolean): Localized => {
    if (!others)
      return say(
        `Cut ${en(sites)} off from the rest. Nothing is closed: bytes wait in silence until :heal.`,
        `已切断 ${zh(sites)} 与其他机器的联系。连接不会关闭，数据会一直等到 :heal。`,
      );
    return oneWay
      ? say(
          `Nothing gets from ${en(sites)} to ${en(others)} until :heal. The other way is open.`,
          `在 :heal 之前，数据无法从 ${zh(sites)} 到达 ${zh(others)}，反方向不受影响。`,
        )
      : say(
          `Nothing passes between ${en(sites)} and ${en(others)} until :heal.`,
          `在 :heal 之前，${zh(sites)} 与 ${zh(others)} 之间无法通信。`,
        );
  },
  nothingCut: say('None of these links was cut.', '这些链路本来就是通的。'),
};

export const BUILDING = {
  added: (what: keyof typeof KINDS, ports: number[], master: number | null): Localized =>
    say(
      `${KINDS[what].en}${master ? ` of ${master}` : ''} has started on ${ports.length > 1 ? 'each of ' : ''}${en(ports)}. :connect ${ports[0]} goes there.`,
      `已在 ${zh(ports)} 端口启动${master ? ` ${master} 的` : ''}${KINDS[what].zh}。输入 :connect ${ports[0]} 可连接。`,
    ),
  taken: (port: number): Localized =>
    say(
      `Port ${port} is in use, by a node or as a cluster node’s bus. Choose another, or :remove that node.`,
      `${port} 端口已被某个节点或其集群总线占用。请换一个端口，或先用 :remove 移除那个节点。`,
    ),
  noBusPort: say(
    'A cluster node’s port may be 55535 at most, since its bus is 10000 above it.',
    '集群节点的端口最大为 55535，因为集群总线的端口比它大 10000。',
  ),
  tooMany: say(`A world may have at most ${LIMITS.nodes} nodes.`, `最多只能有 ${LIMITS.nodes} 个节点。`),
  tooHeavy: say(
    `Each replica holds a copy of its master’s data, and all servers together may hold at most ${MAX_WORLD / 2 ** 20} MB. Add fewer, or delete some data.`,
    `每个副本都保存一份主节点的数据，而所有服务器合计最多只能保存 ${MAX_WORLD / 2 ** 20} MB。请少添加几个副本，或先删除一些数据。`,
  ),
  noMaster: say(
    'There is no plain server for it to follow. In a cluster, use :add cluster and then :cluster add-node.',
    '没有可供跟随的普通服务器。在集群中，请先用 :add cluster，再用 :cluster add-node。',
  ),
  confRefused: (name: string, why: Localized): Localized =>
    say(
      `The Sentinel would not start, because of “${name}”. ${why.en}`,
      `哨兵无法启动，问题出在“${name}”。${why.zh}`,
    ),
  confIgnored: (names: string[]): Localized =>
    say(`These have no effect here: ${en(names)}.`, `这些配置在这里不起作用：${zh(names)}。`),
  unreachable: (host: string): Localized =>
    say(
      `It will never reach ${host}: every node here is on 127.0.0.1.`,
      `它永远连不上 ${host}：这里所有节点的地址都是 127.0.0.1。`,
    ),
  lastNode: say('At least one node has to stay.', '至少要保留一个节点。'),
  notNode: (site: string): Localized => say(`${site} is not a node.`, `${site} 不是节点。`),
  reservedName: (name: string): Localized =>
    say(`${name} is taken. Give the host another name.`, `${name} 已被占用，请给主机另起一个名字。`),
};

export const APP = {
  started: (rate: number, how: 'sentinel' | 'cluster' | number): Localized => {
    const to =
      how === 'sentinel'
        ? say('the master that the Sentinels name', '哨兵告知的主节点')
        : how === 'cluster'
          ? say('the owner of each key’s slot', '各个键所在槽的主节点')
          : say(`port ${how}`, ` ${how} 端口`);
    return say(
      `The application writes order:1, order:2 and so on, ${rate} a second, to ${to.en}. :app off stops it.`,
      `应用每秒向${to.zh}写入 ${rate} 个键：order:1、order:2……输入 :app off 可停止。`,
    );
  },
  notRunning: say('The application is not running. :app starts it.', '应用没有在运行。输入 :app 可启动。'),
};
