import type { KeyFacts, Version } from '../../../world/api';
import { byteSize, count, plural } from '../../kit/drawing/format';
import { catalogue } from '../../kit/text/language';
import { releaseTitle, shortTitle } from '../../kit/text/release';

export const versionText = catalogue(
  {
    about: {
      '6.2': 'Ziplists, and one AOF file',
      '7.0': 'Listpacks, and an AOF in parts',
      '7.2': 'Small lists and sets are listpacks too',
      '8.6': 'The key lives inside its value',
      'valkey-9.1': 'Hash tables of 64-byte buckets',
    },
    compare: 'Compare',
    compareWith: (version: Version) => `Compare with ${releaseTitle(version)}`,
    stopComparing: 'Stop comparing',
    note: 'Switching replays your lines, and keeps this run under Runs. Comparing runs every line on both.',
    noteInLesson: 'Switching starts this page again, unless the lesson needs its own version.',

    switched: (to: Version, from: Version, failing: number, changed: number) => {
      const fail = failing > 0 && plural(failing, 'line fails', 'lines fail');
      const differ = changed > 0 && `${plural(changed, 'line answers', 'lines answer')} differently`;
      const news = [fail, differ].filter(Boolean).join(' and ');
      return `On ${shortTitle(to)}, ${news || `every line answers as on ${shortTitle(from)}`}.`;
    },
    onlyLast: ' Earlier lines than the console keeps were not compared.',
    original: (version: Version) => `Open the ${shortTitle(version)} run`,
    dismiss: 'Clear the marks',
    oneSided: (own: Version, other: Version) =>
      `This view shows ${releaseTitle(own)} only. Key and Keyspace show ${shortTitle(other)} beside it.`,
    differences: (lines: number) => plural(lines, 'difference'),
    line: 'Line',
    stepLine: 'Step through it',

    noReply: '(no reply yet)',
    moreLines: (lines: number) => `… and ${plural(lines, 'more line')}`,
    onlyDiffering: '(only the lines that differ)',
    shorter: (lines: number) => `(${plural(lines, 'line')}, in another order or with some left out)`,
    noKey: 'no such key',
    facts: ({ encoding, memory, packed }: KeyFacts) =>
      `${encoding}, ${byteSize(memory)}${packed === null ? '' : ` (${byteSize(packed)} packed)`}`,

    differs: 'Differs in the other version',
    packed: (name: string, bytes: number) => `${name} of ${byteSize(bytes)}`,
    otherBytes: 'other bytes',
    keysDiffer: (keys: number) => plural(keys, 'key differs', 'keys differ'),
    alike: 'same encoding and size',
    invite: 'Type a command. It runs on both versions.',
    chooseKey: 'Choose a key.',
    absent: 'There is no such key at this point.',
    untouched: 'The command touched no key here.',
    idle: 'No such step in this version.',
    unpaired: 'This work has no counterpart here. The picture is of the present.',
  },
  {
    about: {
      '6.2': '使用 ziplist，AOF 是单个文件',
      '7.0': '改用 listpack，AOF 分为多个文件',
      '7.2': '小列表和小集合也用 listpack',
      '8.6': '键存放在值对象里',
      'valkey-9.1': '哈希表的桶是 64 字节',
    },
    compare: '对比',
    compareWith: (version) => `与 ${releaseTitle(version)} 对比`,
    stopComparing: '结束对比',
    note: '切换会重放你输入的命令，原记录保留在“记录”中。对比时，每条命令在两个版本上各执行一次。',
    noteInLesson: '切换后本页重新开始；依赖特定版本的课程仍用它自己的版本。',

    switched: (to, from, failing, changed) => {
      const fail = failing > 0 && `${count(failing)} 条命令现在会出错`;
      const differ = changed > 0 && `${count(changed)} 条命令的回复不同`;
      return `已在 ${releaseTitle(to)} 上重放。${[fail, differ].filter(Boolean).join('，') || `所有回复都与 ${shortTitle(from)} 相同`}。`;
    },
    onlyLast: '控制台未保留的更早命令没有参与对比。',
    original: (version) => `打开 ${shortTitle(version)} 的记录`,
    dismiss: '清除标记',
    oneSided: (own, other) =>
      `此视图只显示 ${releaseTitle(own)}。“键”和“键空间”会并排显示 ${shortTitle(other)}。`,
    differences: (lines) => `${count(lines)} 处差异`,
    line: '命令',
    stepLine: '单步查看',

    noReply: '（尚无回复）',
    moreLines: (lines) => `……另有 ${count(lines)} 行`,
    onlyDiffering: '（只列出不同的行）',
    shorter: (lines) => `（共 ${count(lines)} 行，顺序不同或少了几行）`,
    noKey: '没有这个键',
    facts: ({ encoding, memory, packed }) =>
      `${encoding}, ${byteSize(memory)}${packed === null ? '' : ` (紧凑块 ${byteSize(packed)})`}`,

    differs: '与另一个版本不同',
    packed: (name, bytes) => `${name} 长 ${byteSize(bytes)}`,
    otherBytes: '字节不同',
    keysDiffer: (keys) => `${count(keys)} 个键不同`,
    alike: '编码和大小都相同',
    invite: '输入一条命令，它会在两个版本上各执行一次。',
    chooseKey: '请选择一个键。',
    absent: '此刻没有这个键。',
    untouched: '这条命令在这里没有涉及任何键。',
    idle: '这个版本没有这一步。',
    unpaired: '这项工作在这里没有对应的步骤，图中是当前状态。',
  },
);

export type VersionText = (typeof versionText)['en'];
