/** What is said of people's files, and of those on the virtual disk. */
import { encodeUtf8 } from '../../engine/data/bytes';
import { label, show } from '../../engine/data/display';
import { titleOf, type Version } from '../../engine/machine/profile';
import { type Cause, FILE_LIMITS, type Fault } from '../../engine/persistence/formats';
import type { Recovery } from '../../engine/persistence/recovery';
import type { Refused } from '../../engine/server/config/file';
import { count, type Localized, number, say } from '../common/localized';
import type { OpenedConfig } from './config';

const MEGABYTES = FILE_LIMITS.file / 2 ** 20;
export const shown = (name: string): string => label(encodeUtf8(name));
export const dateText = (date: number): string =>
  `${new Date(date).toISOString().slice(0, 19).replace('T', ' ')} UTC`;

const TOO_LARGE = {
  file: say('bytes in the file', '字节的文件'),
  string: say('bytes in one string', '字节的字符串'),
  memory: say('bytes of memory', '字节的内存'),
  items: say('keys or elements', '个键或元素'),
};

const MANIFEST = {
  empty: say('it lists no files', '其中没有列出任何文件'),
  format: say('it should read “file NAME seq 1 type b”', '格式应为“file 文件名 seq 1 type b”'),
  path: say('a file is named with a folder', '文件名带有目录'),
  type: say('the type is not b, h or i', '类型不是 b、h 或 i'),
  twoBases: say('it is a second base file', '出现了第二个基础文件'),
  sequence: say('the sequence number does not rise', '序号没有递增'),
};

const DUPLICATES = {
  key: say('key', '键'),
  field: say('field', '字段'),
  member: say('member', '成员'),
  group: say('group', '消费组'),
  consumer: say('consumer', '消费者'),
  pendingId: say('pending ID', '待确认 ID'),
  producer: say('producer', '生产者'),
};

function describeCause(cause: Cause): Localized {
  switch (cause.code) {
    case 'notRdb':
      return say(
        'it begins neither as an RDB file nor as an AOF. If it is compressed, unpack it first',
        '开头既不像 RDB 文件，也不像 AOF。如果它是压缩包，请先解压',
      );
    case 'version': {
      const version = shown(cause.version);
      return say(
        `its version is ${version}, which this server cannot read. Redis 8.6 reads up to REDIS0013, and Valkey 9.1 reads VALKEY080`,
        `版本是 ${version}，这台服务器无法读取。Redis 8.6 最高能读 REDIS0013，Valkey 9.1 能读 VALKEY080`,
      );
    }
    case 'tooLarge':
      return say(
        `it takes ${number(cause.size)} ${TOO_LARGE[cause.what].en}, and the limit is ${number(cause.limit)}`,
        `需要 ${number(cause.size)} ${TOO_LARGE[cause.what].zh}，而上限是 ${number(cause.limit)}`,
      );
    case 'truncated':
      return say('the file ends too early', '文件不完整，提前结束了');
    case 'length':
      return say(
        `a length claims ${number(cause.claimed)}, with only ${count(cause.available, 'byte')} left. The file is damaged or was cut short`,
        `某个长度字段为 ${number(cause.claimed)}，但后面只剩 ${number(cause.available)} 字节。文件已损坏或被截断`,
      );
    case 'checksum':
      return say(
        `the checksum is ${cause.stored}, but the bytes give ${cause.computed}`,
        `记录的校验和是 ${cause.stored}，实际算出的是 ${cause.computed}`,
      );
    case 'unknownType':
      return say(`there is no value type ${cause.type}`, `不存在编号为 ${cause.type} 的值类型`);
    case 'unsupported':
      return cause.feature === 'hashFieldExpiry'
        ? say(
            'it has a hash whose fields expire, and that needs Redis 8.6 or Valkey 9.1',
            '含有字段带过期时间的哈希，需要 Redis 8.6 或 Valkey 9.1',
          )
        : say('it has functions from a release candidate of Redis 7.0', '含有 Redis 7.0 候选版格式的函数');
    case 'module':
      return say(
        `it has data of the module ${shown(cause.name)}, in an early form that cannot be skipped without the module`,
        `含有模块 ${shown(cause.name)} 的数据，其格式过于古老，没有该模块就无法跳过`,
      );
    case 'corrupt':
      return say(`the ${cause.structure} data is damaged`, `${cause.structure} 数据已损坏`);
    case 'duplicate':
      return say(
        `the ${DUPLICATES[cause.what].en} “${label(cause.name)}” comes twice`,
        `${DUPLICATES[cause.what].zh}“${label(cause.name)}”重复出现`,
      );
    case 'score':
      return say(
        `the score of “${label(cause.member)}” is not a number, or is out of order`,
        `“${label(cause.member)}”的分值不是数字，或顺序有误`,
      );
    case 'database':
      return say(
        `it uses database ${cause.db}, and the server has ${cause.databases}. Open it with a redis.conf that sets “databases”`,
        `用到了 ${cause.db} 号数据库，而服务器只有 ${cause.databases} 个。请连同设置了 databases 的 redis.conf 一起打开`,
      );
    case 'library':
      return say(
        `a function library does not load: ${shown(cause.reason)}`,
        `函数库无法加载：${shown(cause.reason)}`,
      );
    case 'aofSyntax':
      return cause.expected === 'number'
        ? say('a command should have a number here', '命令在这里应当是一个数字')
        : say(`a command should have ${cause.expected} here`, `命令在这里应当是 ${cause.expected}`);
    case 'unknownCommand':
      return say(
        `the command ${label(cause.name)} is unknown here, or has the wrong arguments`,
        `无法识别命令 ${label(cause.name)}，或其参数有误`,
      );
    case 'manifest':
      return say(
        `line ${cause.line} is wrong: ${MANIFEST[cause.problem].en}`,
        `第 ${cause.line} 行有误：${MANIFEST[cause.problem].zh}`,
      );
  }
}

export function describeFileFault(file: string, fault: Fault): Localized {
  const { en, zh } = describeCause(fault);
  const key = fault.key === null ? null : label(fault.key);
  return say(
    `${shown(file)}, at byte ${number(fault.offset)}${key === null ? '' : `, in the key “${key}”`}: ${en}.`,
    `${shown(file)} 的第 ${number(fault.offset)} 字节处${key === null ? '' : `（键“${key}”）`}：${zh}。`,
  );
}

/** Why a server would not start. `file` is what the user calls the one at fault. */
export function describeRefusal(file: string, { why, fault }: NonNullable<Recovery['refusal']>): Localized {
  if (fault) return describeFileFault(file, fault);
  return why === 'full'
    ? say(`The disk has no room for ${shown(file)}.`, `磁盘已满，无法写入 ${shown(file)}。`)
    : say(
        `The manifest lists ${shown(file)}, which is not there.`,
        `清单中列出了 ${shown(file)}，但找不到这个文件。`,
      );
}

export const IGNORED: Record<OpenedConfig['ignored'][number]['why'], Localized> = {
  address: say(
    'A file does not decide where Redscope listens.',
    'Redscope 的监听地址和端口不由配置文件决定。',
  ),
  otherServers: say(
    'It needs servers that are not here, so every write would be refused. To use it, choose a topology, or add nodes and type REPLICAOF or CONFIG SET.',
    '它涉及的服务器不在这里，生效后所有写入都会被拒绝。如需使用，请选择一种拓扑，或先添加节点，再输入 REPLICAOF 或 CONFIG SET。',
  ),
  topology: say('The topology gives each node its place.', '各节点的角色由拓扑决定。'),
  cluster: say(
    'A file opens on one plain server. For a cluster, choose the Cluster topology (--topology cluster).',
    '文件只会在一台普通服务器上打开。要使用集群，请选择“集群”拓扑（--topology cluster）。',
  ),
  aclFile: say(
    'The ACL file was not given, so its users are missing. Open it together with the config.',
    '没有提供 ACL 文件，因此缺少其中的用户。请把它和配置文件一起打开。',
  ),
  notModelled: say('Redscope does not model this.', 'Redscope 没有模拟这项配置。'),
  include: say(
    'That file was not among those given. Open them together.',
    '给出的文件中没有它。请把这些文件一起打开。',
  ),
  module: say('Redscope has no modules.', 'Redscope 不支持模块。'),
  obsolete: say('Redis ignores this too.', 'Redis 同样会忽略它。'),
  limit: say('This is beyond Redscope’s limit.', '超出了 Redscope 的上限。'),
};

const REFUSED: Record<Exclude<Refused['why'], 'unknown'>, Localized> = {
  comment: say('A comment follows the value.', '值的后面带有注释。'),
  bom: say('The file begins with a byte order mark.', '文件以 BOM 开头。'),
  lineEnds: say('Its lines end with CR alone.', '各行只以 CR 结尾。'),
  notText: say('This is not UTF-8 text. Save it as UTF-8.', '这不是 UTF-8 文本，请另存为 UTF-8。'),
  tooLarge: say('A redis.conf may be at most 1 MB.', 'redis.conf 最大为 1 MB。'),
  quotes: say('A quote is not closed.', '有一个引号没有闭合。'),
  laterName: say('This is a later version’s name for the setting.', '这是该配置项在后续版本中的名称。'),
  arguments: say('The number of values is wrong.', '值的个数不对。'),
  value: say('The value is wrong.', '值不正确。'),
};

export function describeRefused({ why, tidied, reason }: Refused, version: Version): Localized {
  if (why === 'unknown')
    return say(`${titleOf(version)} has no such setting.`, `${titleOf(version)} 没有这项配置。`);
  const { en, zh } = REFUSED[why];
  const said = reason === null ? '' : ` (${show(encodeUtf8(reason))})`;
  return tidied ? say(`${en} It was read all the same.`, `${zh}这里仍照常读取。`) : say(en + said, zh + said);
}

export const FILES = {
  none: say(
    'Choose an RDB file, an AOF file or folder, or a redis.conf.',
    '请选择 RDB 文件、AOF 文件或目录，或 redis.conf。',
  ),
  tooLarge: say(`The files may be at most ${MEGABYTES} MB in all.`, `文件总大小不能超过 ${MEGABYTES} MB。`),
  several: say(
    'Open one RDB file or one AOF at a time, with at most one redis.conf. An AOF of several files needs its manifest.',
    '一次只能打开一个 RDB 文件或一份 AOF，最多附带一个 redis.conf。由多个文件组成的 AOF 需要带上清单（manifest）文件。',
  ),
  includesItself: say(
    'These configs include one another without end.',
    '这些配置文件互相 include，形成了循环。',
  ),
  dataInCluster: say(
    'A cluster takes a config, but no data files. Open those on one server.',
    '集群可以加载配置文件，但不能加载数据文件。请在单台服务器上打开数据文件。',
  ),
  passwordInCluster: say(
    'Redscope’s cluster tools send no password. Take out requirepass, and leave the default user on, with nopass.',
    'Redscope 的集群工具不会发送密码。请去掉 requirepass，并让 default 用户保持 on 和 nopass。',
  ),
  everyNode: (nodes: number): Localized =>
    say(`All ${nodes} data nodes have this config now.`, `${nodes} 个数据节点都已使用这份配置。`),
  ofSentinel: say(
    'This is a sentinel.conf. To start a Sentinel on it, paste its text into the console, or give it to “redscope run” as the script.',
    '这是一份 sentinel.conf。要用它启动哨兵，请把内容粘贴到控制台，或把它作为脚本交给“redscope run”。',
  ),
  tooNew: (version: Version, needed: Version): Localized =>
    say(
      `${titleOf(version)} cannot read the format of these files. They open on ${titleOf(needed)}.`,
      `${titleOf(version)} 无法读取这些文件的格式。请在 ${titleOf(needed)} 上打开。`,
    ),
  empty: (file: string): Localized => say(`${shown(file)} is empty.`, `${shown(file)} 是空文件。`),
  usersTwice: say(
    'Redis takes its users from a config’s user lines or from an ACL file, and never from both. Leave one out.',
    'Redis 的用户要么来自配置文件的 user 行，要么来自 ACL 文件，不能两者都用。请去掉其中之一。',
  ),
  defaultLocked: say(
    'The default user is off, or its password is given only as a hash. So replicas need masteruser and masterauth in the config, and each Sentinel needs SENTINEL SET mymaster auth-user NAME auth-pass PASSWORD.',
    'default 用户已停用，或者只给出了密码的哈希值。因此副本需要配置文件中的 masteruser 和 masterauth，每个哨兵都需要执行 SENTINEL SET mymaster auth-user 用户名 auth-pass 密码。',
  ),
  badAclFile: (fault: string): Localized =>
    say(`Redis would refuse this ACL file: ${fault}`, `Redis 会拒绝这个 ACL 文件：${fault}`),
  badConfig: (file: string, why: Localized): Localized =>
    say(`${shown(file)}: ${why.en}`, `${shown(file)}：${why.zh}`),
  stopped: say('Stopped. Nothing was opened.', '已停止，没有打开任何文件。'),
  missing: say(
    'This line loads a file that is not in this browser: a run names its files, and does not hold them. What follows ran without its data.',
    '这一行要加载的文件不在当前浏览器里：运行记录不包含文件内容。后面的命令是在没有这些数据的情况下执行的。',
  ),
  dated: (date: number): Localized =>
    say(
      `The clock’s date is now ${dateText(date)}, so that the keys have the time left that they had then.`,
      `时钟的日期已调到 ${dateText(date)}，各个键的剩余时间与当时一致。`,
    ),
};
