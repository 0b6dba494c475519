/** What the world says in its own voice. Replies, and `redis-cli`'s own errors, are never translated. */
import type { Overrun } from '../../engine/events';
import { LIMITS } from '../common/limits';
import { count, type Localized, number, say } from '../common/localized';
import { displayLine } from './words';

const SETTINGS: Record<Overrun['limit'], string> = {
  hard: 'client-output-buffer-limit',
  soft: 'client-output-buffer-limit',
  query: 'client-query-buffer-limit',
  clients: 'maxmemory-clients',
  redscope: 'Redscope',
};

export const MESSAGES = {
  // After an error.
  nearest: (usage: string): Localized => say(`Did you mean: ${usage}`, `你是不是想输入：${usage}`),
  libraryCall: (usage: string): Localized =>
    say(
      `This looks like code for a client library. The command is: ${usage}`,
      `这像是客户端库的代码。对应的命令是：${usage}`,
    ),
  openQuote: say('A quote is opened and never closed.', '有一个引号没有闭合。'),
  innerQuote: (line: string): Localized =>
    say(
      `Quotes must enclose a whole argument. If they are part of the value, type: ${line}`,
      `引号必须包住整个参数。如果引号是值的一部分，请输入：${line}`,
    ),
  oddNumber: (typed: string, plain: string): Localized =>
    say(
      `${typed} has a long dash or a full-width character, so Redis does not read it as a number. Type: ${plain}`,
      `${typed} 里有破折号或全角字符，Redis 不会把它当作数字。请改用半角：${plain}`,
    ),
  onlyOnSentinel: say(
    'Only a Sentinel knows this command. :connect 26379 goes to the first, and :add sentinel starts one.',
    '只有哨兵才支持这条命令。:connect 26379 可连到第一个哨兵，:add sentinel 可启动一个。',
  ),
  unkillable: say(
    'SHUTDOWN NOSAVE or :crash ends the script, and loses what was not saved. :restart then starts the server again.',
    'SHUTDOWN NOSAVE 或 :crash 可以结束脚本，但未保存的数据会丢失。之后用 :restart 重新启动服务器。',
  ),
  oddSpace: say(
    'This line has a full-width or no-break space, which does not separate arguments.',
    '这一行含有全角空格或不换行空格，它们不能分隔参数。',
  ),

  // The console's own lines.
  unknownDirective: (name: string, nearest: string | null, known: string[]): Localized =>
    say(
      `There is no ${name} line. ${nearest ? `Did you mean ${nearest}?` : `The “:” lines are ${known.join(', ')}.`}`,
      `没有 ${name} 这条指令。${nearest ? `你是不是想输入 ${nearest}？` : `可用的“:”指令有 ${known.join('、')}。`}`,
    ),
  usage: (usage: string, summary: Localized, example: string): Localized =>
    say(
      `Usage: ${usage}\n${summary.en}\nFor example: ${example}`,
      `用法：${usage}\n${summary.zh}\n例如：${example}`,
    ),
  noHelp: (topic: string, nearest: string | null): Localized =>
    say(
      `There is no help on ${topic}. ${nearest ? `Try HELP ${nearest}.` : 'HELP lists the topics.'}`,
      `没有关于 ${topic} 的帮助。${nearest ? `试试 HELP ${nearest}。` : '输入 HELP 可查看所有主题。'}`,
    ),
  literalOn: say(
    'Tidying is off: lines go out exactly as redis-cli would send them. :literal off turns it on again.',
    '已关闭自动整理：每一行都按 redis-cli 的方式原样发送。输入 :literal off 可重新开启。',
  ),
  literalOff: say('Tidying is on.', '已开启自动整理。'),
  quit: say(
    'Disconnected. The next command connects again, to database 0.',
    '连接已断开。下一条命令会重新连接，并使用 0 号数据库。',
  ),

  noCluster: say(
    'There are no cluster nodes here. Choose the Cluster topology, or start some with :add cluster 7000-7005.',
    '这里没有集群节点。请选择“集群”拓扑，或用 :add cluster 7000-7005 启动一些。',
  ),
  dropped: ({ limit, allowed, held, enough }: Overrun): Localized =>
    say(
      `Dropped at ${number(held)} bytes, ${number(held - allowed)} more than ${SETTINGS[limit]} allows. It needed a limit of ${number(enough)} to get this far.`,
      `占到 ${number(held)} 字节时被断开，比 ${SETTINGS[limit]} 允许的多 ${number(held - allowed)} 字节。到此为止需要 ${number(enough)} 字节的上限。`,
    ),
  notListening: say(
    'Only a client that listens can stall. Send SUBSCRIBE or MONITOR first.',
    '只有正在收消息的客户端才能暂停读取。请先发送 SUBSCRIBE 或 MONITOR。',
  ),
  stillWaiting: (client: number): Localized =>
    say(
      `Client ${client} is still waiting for the server, so this line was not sent. Use another client (:client ${client === 1 ? 2 : 1}), or end the wait with Ctrl+C (:disconnect).`,
      `客户端 ${client} 还在等待服务器，这一行没有发送。请换一个客户端（:client ${client === 1 ? 2 : 1}），或按 Ctrl+C（:disconnect）结束等待。`,
    ),
  scanned: (keys: number, calls: number): Localized =>
    say(
      `${count(keys, 'key')} from ${count(calls, 'call')} of SCAN.`,
      `调用 SCAN ${number(calls)} 次，共得到 ${number(keys)} 个键。`,
    ),
  crowdedSemicolon: say(
    'Put a space on each side of a ; that separates commands. If it is part of a value, quote the value.',
    '用来分隔命令的 ; 两侧都要留空格。如果它是值的一部分，请给这个值加上引号。',
  ),

  // Limits.
  pipelineTooLong: say(
    `A pipeline may have at most ${number(LIMITS.pipeline)} commands and ${number(LIMITS.lineLength)} characters, repeats included.`,
    `一个管道最多 ${number(LIMITS.pipeline)} 条命令、${number(LIMITS.lineLength)} 个字符（含重复）。`,
  ),
  crowdTooLarge: say(
    `The crowd may have at most ${number(LIMITS.crowd)} connections. :crowd 0 closes them all.`,
    `模拟连接最多 ${number(LIMITS.crowd)} 个。输入 :crowd 0 可全部关闭。`,
  ),
  crowdTooBusy: say(
    `One :crowd line may send at most ${number(LIMITS.repeat)} commands in all, and ${number(LIMITS.lineLength)} characters at once.`,
    `一条 :crowd 指令总共最多发送 ${number(LIMITS.repeat)} 条命令，同时最多发送 ${number(LIMITS.lineLength)} 个字符。`,
  ),
  scriptSpent: say(
    `The script has run for ${LIMITS.script / 1e6} seconds, and Redscope waits for it no longer. Send SCRIPT KILL from another client or, if it has written, SHUTDOWN NOSAVE. :crash also ends it, and :restart then starts the server again.`,
    `脚本已运行 ${LIMITS.script / 1e6} 秒，Redscope 不再继续等待。请在另一个客户端发送 SCRIPT KILL；如果它已经写过数据，请改用 SHUTDOWN NOSAVE。:crash 也能结束它，之后用 :restart 重新启动服务器。`,
  ),
  nul: say(
    'This line holds a NUL character. To send that byte, write \\x00 inside double quotes.',
    '这一行含有 NUL 字符。要发送这个字节，请在双引号内写 \\x00。',
  ),
  lineTooLong: say(
    `A line may have at most ${number(LIMITS.lineLength)} characters.`,
    `一行最多 ${number(LIMITS.lineLength)} 个字符。`,
  ),
  repeatTooMany: say(
    `A command may be repeated at most ${number(LIMITS.repeat)} times.`,
    `一条命令最多重复 ${number(LIMITS.repeat)} 次。`,
  ),
  waitTooLong: (limit: string): Localized =>
    say(`One :wait may last at most ${limit}.`, `一次 :wait 最长为 ${limit}。`),
  runFull: say(
    `This run is full: a run holds ${number(LIMITS.lines)} lines and about a year. Start a new one.`,
    `本次运行已满：最多 ${number(LIMITS.lines)} 行、约一年的时间。请新建一次运行。`,
  ),
  replyCut: (lines: number, characters: number, lastFollows: boolean): Localized =>
    say(
      `The rest is not shown: the console stops at ${number(lines)} lines or ${number(characters)} characters.${lastFollows ? ' The last reply was:' : ''}`,
      `其余内容未显示：控制台最多显示 ${number(lines)} 行或 ${number(characters)} 个字符。${lastFollows ? '最后一条回复是：' : ''}`,
    ),

  // Lines that did not finish.
  cutShort: (line: string): Localized => say(`Cut short from: ${line}`, `已提前结束，原本是：${line}`),
  undone: say('Stopped. The unfinished command was undone.', '已停止，未完成的命令已撤销。'),
  noReply: say(
    'No reply came in the week of virtual time that a line may take, so the command was undone.',
    '一行最多占用一周的虚拟时间，期间没有收到回复，命令已撤销。',
  ),
  tooHeavy: say(
    `A lesson, or the second version of a comparison, may hold at most ${LIMITS.aside / 2 ** 20} MB of data, so it stops here. Your own run is not affected.`,
    `课程或对比中的另一个版本最多只能保存 ${LIMITS.aside / 2 ** 20} MB 数据，因此到此为止。你自己的运行不受影响。`,
  ),
  internalError: (detail: string): Localized =>
    say(
      `Internal error in Redscope, not in Redis: ${displayLine(detail)}. Nothing was changed.`,
      `Redscope 内部错误（不是 Redis 的行为）：${displayLine(detail)}。数据没有任何改动。`,
    ),
};

export const HELP = {
  general: (groups: string[]): Localized =>
    say(
      [
        'Type Redis commands as you would in redis-cli. Tab completes commands and keys.',
        '  HELP <command>   what a command does',
        '  HELP @<group>    the commands of a group',
        '  :help            lines for the simulation, such as :wait 5s',
        '  5 INCR n         repeat a command',
        '  CLEAR            clear the screen',
        `Groups: ${groups.join(' ')}`,
      ].join('\n'),
      [
        '像在 redis-cli 中一样输入 Redis 命令。按 Tab 可补全命令和键。',
        '  HELP <命令>      查看命令的作用',
        '  HELP @<分组>     列出一组命令',
        '  :help            控制模拟的指令，例如 :wait 5s',
        '  5 INCR n         重复执行一条命令',
        '  CLEAR            清屏',
        `分组：${groups.join(' ')}`,
      ].join('\n'),
    ),
  command: (usage: string, summary: Localized, since: string, group: string | null): Localized =>
    say(
      `  ${usage}\n  summary: ${summary.en}\n  since: ${since}${group ? `\n  group: ${group}` : ''}`,
      `  ${usage}\n  作用：${summary.zh}\n  起始版本：${since}${group ? `\n  分组：${group}` : ''}`,
    ),
  directive: (usage: string, summary: Localized, example: string): Localized =>
    say(
      `  ${usage}\n  summary: ${summary.en}\n  example: ${example}`,
      `  ${usage}\n  作用：${summary.zh}\n  示例：${example}`,
    ),
};

export const RUN_PROBLEMS = {
  notARun: say('This is not a saved Redscope run.', '这不是 Redscope 保存的运行记录。'),
  newer: (format: number): Localized =>
    say(
      `This run has format ${format}, and needs a newer Redscope.`,
      `这份运行记录的格式版本是 ${format}，需要更新的 Redscope。`,
    ),
  missing: (path: string): Localized =>
    say(`This run is damaged: ${path} is missing.`, `运行记录已损坏：缺少 ${path}。`),
  invalid: (path: string, expected: string, received: string): Localized =>
    say(
      `This run cannot be opened: ${path} should be ${expected}, but is ${received}.`,
      `无法打开运行记录：${path} 应为 ${expected}，实际是 ${received}。`,
    ),
  outOfOrder: (line: number): Localized =>
    say(
      `This run is damaged: line ${line} is earlier than the one before it.`,
      `运行记录已损坏：第 ${line} 行的时间早于上一行。`,
    ),
  tooEarly: say(
    'A topology of several nodes needs a start date after the first minute of 1970.',
    '多节点拓扑的起始时间必须晚于 1970 年的第一分钟。',
  ),
  clockBehind: say(
    'This run is damaged: its clock is earlier than its last line.',
    '运行记录已损坏：时钟早于最后一行。',
  ),
  noSuchLine: (line: number): Localized =>
    say(`This run has no line ${line}.`, `本次运行没有第 ${line} 行。`),
};
