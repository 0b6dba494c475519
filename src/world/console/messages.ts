/** All that the world says in its own voice. Replies, and `redis-cli`'s own errors, are never translated. */
import { LIMITS } from '../limits';
import { count, type Localized, number, say } from '../localized';
import { displayLine } from './words';

export const TIDIED = {
  transcript: (replies: number): Localized =>
    replies === 0
      ? say('Dropped the prompt.', '已去掉提示符。')
      : say(
          `Dropped the prompts, and took ${count(replies, 'line')} without one for output.`,
          `已去掉提示符；另有 ${replies} 行没有提示符，视为输出并略过。`,
        ),
  cli: (line: string): Localized =>
    say(`Rewritten from the shell line: ${line}`, `已由 shell 命令改写而来：${line}`),
  folded: say(
    'Replaced full-width characters or special spaces at the command name.',
    '已把命令名处的全角字符或特殊空格换成半角。',
  ),
  foldedButSpacesRemain: say(
    'Replaced the special space after the command name. The later ones are kept as data, and separate nothing.',
    '已把命令名后的特殊空格换成半角。后面的特殊空格视为数据，原样保留，不会分隔参数。',
  ),
  quotes: say('Made the curly quotes straight.', '已把弯引号换成直引号。'),
  backticks: say('Dropped the Markdown around the command.', '已去掉命令外面的 Markdown 标记。'),
  tailIsData: (marker: string): Localized =>
    say(
      `${marker} and what follows were sent as data, since this command can take them. To write a comment, use a # with a space on each side.`,
      `这条命令可以接收更多参数，所以 ${marker} 及其后的内容已作为数据发送。要写注释，请用两侧带空格的 #。`,
    ),
  comment: say(
    'Dropped the comment. Real redis-cli has no comments.',
    '已去掉注释。真正的 redis-cli 不支持注释。',
  ),
  commentIsData: (kept: number, typed: number): Localized =>
    say(
      `Dropped the comment. Real redis-cli would take it for data, and send ${typed} items instead of ${kept}.`,
      `已去掉注释。真正的 redis-cli 会把它当作数据，发送 ${typed} 项而不是 ${kept} 项。`,
    ),
  commentIsArguments: (extra: number): Localized =>
    say(
      `Dropped the comment. Real redis-cli would send it as ${count(extra, 'more argument')}.`,
      `已去掉注释。真正的 redis-cli 会把它当作另外 ${extra} 个参数发送。`,
    ),
  joined: (lines: number): Localized =>
    say(`Joined ${lines} lines, since a quote runs across them.`, `引号跨了 ${lines} 行，已合并为一条命令。`),
};

export const MESSAGES = {
  // Lines that belong somewhere else.
  placeholders: say(
    'Put values in place of the parts in angle brackets. A port, such as 6380, can stand for a node’s address or ID.',
    '请把尖括号里的占位符换成实际的值。节点的地址或 ID 都可以直接用端口代替，例如 6380。',
  ),
  needsShell: say(
    'This line needs a shell, and the console has none. Type the Redis commands one by one.',
    '这一行需要 shell 才能运行，而控制台不是 shell。请逐条输入 Redis 命令。',
  ),
  quotation: say(
    'Took this for a quoted remark, and skipped it. If it is a command, type it without the >.',
    '这一行视为引用的说明文字，已略过。如果它是命令，请去掉开头的 > 再输入。',
  ),
  listItem: (command: string): Localized =>
    say(
      `This line of notes could be a command or a sentence, so it did not run. To run it, type: ${command}`,
      `这行笔记可能是命令，也可能是说明文字，因此没有运行。要运行它，请输入：${command}`,
    ),
  windowsQuoting: say(
    'Windows shells differ on what quotes, \\, ^ and % mean. Type the Redis command alone, without redis-cli.',
    'Windows 的各种 shell 对引号、\\、^ 和 % 的处理各不相同。请去掉 redis-cli，直接输入 Redis 命令。',
  ),
  cliOption: (flag: string): Localized =>
    say(
      `The console cannot follow redis-cli’s ${flag} here. It understands -h HOST, -p PORT, -n DB, -r COUNT, --bigkeys, --memkeys and --hotkeys.`,
      `控制台无法处理 redis-cli 的 ${flag} 选项，只支持 -h 主机、-p 端口、-n 数据库、-r 次数、--bigkeys、--memkeys 和 --hotkeys。`,
    ),
  noSuchNode: (address: string, ports: readonly number[], command: string | null): Localized =>
    say(
      `There is no node at ${address} here. ${ports.length > 1 ? 'They are' : 'The only one is'} at 127.0.0.1:${ports.join(', ')}.${command ? ` To run it on this console’s node, type: ${command}` : ''}`,
      `这里没有 ${address} 这个节点，现有的节点在 127.0.0.1:${ports.join('、')}。${command ? `要在当前节点上运行，请输入：${command}` : ''}`,
    ),
  connected: say('This console is already a connected redis-cli.', '这个控制台本身就是已连接的 redis-cli。'),
  portInUse: (port: number): Localized =>
    say(
      `A node is already running on port ${port}. To start another, give it a --port of its own, or use :add.`,
      `${port} 端口上已有节点在运行。要再启动一个，请用 --port 指定别的端口，或使用 :add。`,
    ),
  pasteSentinelConf: say(
    'To start a Sentinel, paste the text of its sentinel.conf, or type :add sentinel.',
    '要启动哨兵，请直接粘贴 sentinel.conf 的内容，或输入 :add sentinel。',
  ),
  serverRuns: (command: string | null): Localized =>
    say(
      `The server is already running. To change its settings, ${command ? `type: ${command}` : 'use CONFIG SET.'}`,
      `服务器已经在运行。要修改配置，${command ? `请输入：${command}` : '请使用 CONFIG SET。'}`,
    ),
  configLine: (command: string, hadComment: boolean): Localized =>
    say(
      `This is a line of redis.conf${hadComment ? ', where real Redis would not start with a comment after the value' : ''}. In the console, type: ${command}`,
      `这是 redis.conf 里的配置行${hadComment ? '（值后面带注释时，真正的 Redis 无法启动）' : ''}。在控制台请输入：${command}`,
    ),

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
  internalError: (detail: string): Localized =>
    say(
      `Internal error in Redscope, not in Redis: ${displayLine(detail)}. Nothing was changed.`,
      `Redscope 内部错误（不是 Redis 的行为）：${displayLine(detail)}。数据没有任何改动。`,
    ),
};

export const DIRECTIVE_SUMMARIES = {
  wait: say(
    'Let virtual time pass. The units are us, ms, s, m, h and d.',
    '让虚拟时间流逝。单位有 us、ms、s、m、h、d。',
  ),
  client: say(
    `Send the following lines from another client, numbered 1 to ${LIMITS.clients}.`,
    `之后的命令改由另一个客户端发送，编号为 1 到 ${LIMITS.clients}。`,
  ),
  db: say(
    'Run one command on another database, as redis-cli -n does.',
    '在另一个数据库上运行一条命令，相当于 redis-cli -n。',
  ),
  grep: say(
    'Show only the matching lines of a reply. A pattern is text, with . ^ $ and | as in grep -E.',
    '只显示回复中匹配的行。模式是普通文本，其中 . ^ $ | 的含义与 grep -E 相同。',
  ),
  disconnect: say(
    'Close this client’s connection, even while it waits. Ctrl+C types this line.',
    '断开当前客户端的连接，即使它正在等待。按 Ctrl+C 就会输入这条指令。',
  ),
  send: say(
    'Send a command without waiting for its reply, so that it overlaps with the lines that follow.',
    '发送命令但不等待回复，让它与后面的命令同时进行。',
  ),
  pipeline: say(
    'Send several commands in one write, and then read all their replies.',
    '把多条命令一次写出，再依次读取全部回复。',
  ),
  scan: say(
    'Call SCAN until its cursor is back at 0, as redis-cli --scan does.',
    '反复调用 SCAN，直到游标回到 0，相当于 redis-cli --scan。',
  ),
  crowd: say(
    'Keep this many other connections open. With a command, that many of them send it, in the background.',
    '保持指定数量的模拟连接。如果带上命令，就让这么多个连接在后台各自发送它。',
  ),
  delay: say(
    'Set the time that bytes take between a client and the server, each way: from 50us to 1s.',
    '设置客户端与服务器之间的单程延迟，范围是 50us 到 1s。',
  ),
  poller: say(
    'Choose how the event loop finds ready sockets. Real Redis settles this when it is compiled.',
    '选择事件循环查找就绪套接字的方式。真正的 Redis 在编译时就已确定。',
  ),
  ioThreads: say(
    `Share writes, and with “reads” also reads, among 1 to ${LIMITS.ioThreads} threads. Real Redis needs a restart for this.`,
    `让 1 到 ${LIMITS.ioThreads} 个线程分担写操作，加 reads 则也分担读操作。真正的 Redis 需要重启才能修改。`,
  ),
  literal: say('Stop tidying pasted text; “off” starts again.', '不再自动整理粘贴的文本；加 off 可恢复。'),
  help: say('List these lines, or explain a topic.', '列出这些指令，或解释某个主题。'),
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
