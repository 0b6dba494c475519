import { catalogue } from '../../../kit/text/language';

/** What the diagrams say. */
export const networkText = catalogue(
  {
    title: 'Network',
    diagram: 'The nodes, their links and the messages between them',
    app: 'Application',
    message: 'Message',
    shortRoles: { master: 'master', replica: 'replica', sentinel: 'Sentinel' },
    signs: { paused: 'paused: silent', down: 'down: sockets closed', off: 'no power: silent' },
    link: (a: string, b: string) => `Link between ${a} and ${b}`,
    moreLanes: (lanes: number) => [`+${lanes} more`, `+${lanes}`],
    skipped: 'skipped',
  },
  {
    title: '网络',
    diagram: '各个节点、它们之间的连线和消息',
    app: '应用',
    message: '消息',
    shortRoles: { master: '主节点', replica: '从节点', sentinel: '哨兵' },
    signs: { paused: '已暂停：无回应', down: '已停止：连接关闭', off: '已断电：无回应' },
    link: (a, b) => `${a} 与 ${b} 之间的链路`,
    moreLanes: (lanes) => [`另有 ${lanes} 个`, `+${lanes}`],
    skipped: '已略过',
  },
);
