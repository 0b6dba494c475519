import type { Conversion } from '../../../world/api';
import { catalogue } from '../../kit/text/language';
import { count, plural } from '../../kit/drawing/format';

export const keyText = catalogue(
  {
    types: { string: 'string', list: 'list', hash: 'hash', set: 'set', zset: 'sorted set', stream: 'stream' },
    lengths: {
      string: (n: number) => plural(n, 'byte'),
      list: (n: number) => plural(n, 'item'),
      hash: (n: number) => plural(n, 'field'),
      set: (n: number) => plural(n, 'member'),
      zset: (n: number) => plural(n, 'member'),
      stream: (n: number) => plural(n, 'entry', 'entries'),
    },
    memory: (size: string) => `${size} in memory`,
    left: (time: string) => `${time} left`,
    expired: 'expired, not yet noticed',
    was: (from: string, why: string) => `was ${from}: ${why}`,
    why: {
      entries: (limit: number) => `more than ${plural(limit, 'entry', 'entries')}`,
      length: (limit: number) => `an entry over ${plural(limit, 'byte')}`,
      notInteger: (member: string) => `${member} is no integer`,
      batch: (limit: number) => `more than ${plural(limit, 'item')} in one command`,
      outgrown: 'outgrew one node',
      shrunk: 'shrank to half a node',
      deadline: 'a field has a deadline',
      edit: 'only raw can be edited',
      arithmetic: 'changed by arithmetic',
    },
    diagram: (key: string, type: string, encoding: string) =>
      `How ${key}, a ${type}, is stored as ${encoding}`,
    chain: 'From the key to its value',
    bucket: (bucket: number) => `bucket ${bucket}`,
    shared: 'shared',
    inside: { key: 'key', deadline: 'deadline' },
    freed: 'freed',
    unbuilt: 'not built yet',
    companion: (n: number) => `hash table: member → score, ${plural(n, 'entry', 'entries')}`,
    unfold: 'Click or press Enter to show or hide it.',
    pages: {
      sds: 'text',
      listpack: 'entries',
      ziplist: 'entries',
      linkedlist: 'nodes',
      intset: 'members',
      quicklist: 'nodes',
      dict: 'buckets',
      skiplist: 'members',
      stream: 'listpacks',
      bitmap: 'bytes',
      hyperloglog: 'registers',
      geo: 'members',
    },
    measures: {
      entries: 'entries',
      longest: 'longest',
      length: 'length',
      size: 'size',
      nodeEntries: 'tail node',
      nodeBytes: 'tail node',
    },
    next: (encoding: string) => `then ${encoding}`,
    nextNode: 'then a new node',
    lower: (setting: string) => `Lower ${setting}`,
    lowerShort: 'Lower…',
    run: 'Run',
    effect: 'It takes effect on the next write to the key.',
    listEffect: 'It takes effect on new lists: this one keeps the limit that it was made with.',
  },
  {
    types: { string: '字符串', list: '列表', hash: '哈希', set: '集合', zset: '有序集合', stream: '流' },
    lengths: {
      string: (n) => `${count(n)} 字节`,
      list: (n) => `${count(n)} 个元素`,
      hash: (n) => `${count(n)} 个字段`,
      set: (n) => `${count(n)} 个成员`,
      zset: (n) => `${count(n)} 个成员`,
      stream: (n) => `${count(n)} 条消息`,
    },
    memory: (size) => `占用内存 ${size}`,
    left: (time) => `剩余 ${time}`,
    expired: '已过期，尚未被发现',
    was: (from, why) => `原为 ${from}：${why}`,
    why: {
      entries: (limit) => `元素超过 ${count(limit)} 个`,
      length: (limit) => `有元素超过 ${count(limit)} 字节`,
      notInteger: (member) => `${member} 不是整数`,
      batch: (limit) => `一条命令带了超过 ${count(limit)} 个元素`,
      outgrown: '一个节点装不下',
      shrunk: '缩到了半个节点以内',
      deadline: '有字段设了过期时间',
      edit: '只有 raw 才能修改',
      arithmetic: '做过算术运算',
    },
    diagram: (key, type, encoding) => `${type} ${key} 以 ${encoding} 编码存放的结构图`,
    chain: '从键到值',
    bucket: (bucket) => `桶 ${bucket}`,
    shared: '共享',
    inside: { key: '键', deadline: '过期时刻' },
    freed: '已释放',
    unbuilt: '还没建立',
    companion: (n) => `哈希表：成员 → 分值，共 ${count(n)} 项`,
    unfold: '点击或按回车展开或收起。',
    pages: {
      sds: '内容',
      listpack: '元素',
      ziplist: '元素',
      linkedlist: '节点',
      intset: '成员',
      quicklist: '节点',
      dict: '桶',
      skiplist: '成员',
      stream: '节点',
      bitmap: '字节',
      hyperloglog: '寄存器',
      geo: '成员',
    },
    measures: {
      entries: '元素数',
      longest: '最长元素',
      length: '长度',
      size: '大小',
      nodeEntries: '尾节点',
      nodeBytes: '尾节点',
    },
    next: (encoding) => `超过则转为 ${encoding}`,
    nextNode: '满了就新建节点',
    lower: (setting) => `调低 ${setting}`,
    lowerShort: '调低…',
    run: '执行',
    effect: '下次写入这个键时生效。',
    listEffect: '只对新建的列表生效：这个列表仍沿用创建时的上限。',
  },
);

export type KeyText = typeof keyText.en;

export function whyConverted(conversion: Conversion, text: KeyText): string {
  switch (conversion.reason) {
    case 'entries':
    case 'length':
    case 'batch':
      return text.why[conversion.reason](conversion.limit);
    case 'notInteger':
      return text.why.notInteger(conversion.member);
    default:
      return text.why[conversion.reason];
  }
}
