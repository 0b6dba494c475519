import { count, type Localized, say } from '../common/localized';

/** What was changed in a line that then ran. */
export const TIDIED = {
  transcript: (replies: number): Localized =>
    replies === 0
      ? say('Dropped the prompt.', '已去掉提示符。')
      : say(
          `Dropped the prompts, and took ${count(replies, 'line')} without one for output.`,
          `已去掉提示符；另有 ${replies} 行没有提示符，视为输出并略过。`,
        ),
  promptNode: (port: number): Localized =>
    say(
      `The pasted prompt names ${port}, so the console connects to it.`,
      `粘贴的提示符指向 ${port}，控制台已改连该节点。`,
    ),
  promptDb: (db: number): Localized =>
    say(
      `The pasted prompt names database ${db}, so the console selects it.`,
      `粘贴的提示符指向 ${db} 号数据库，因此先切换过去。`,
    ),
  promptAside: say(
    'The pasted prompt names another node or database. This console is in a transaction or is waiting, so it stays where it is.',
    '粘贴的提示符指向别的节点或数据库。当前控制台正处于事务或等待中，因此不会切换过去。',
  ),
  promptElsewhere: (address: string, port: number): Localized =>
    say(
      `There is no node at ${address} here, so 127.0.0.1:${port} stands in for it.`,
      `这里没有 ${address} 这个节点，改由 127.0.0.1:${port} 代替。`,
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
  noBreakSpaces: say(
    'Replaced the no-break spaces between the words with plain ones.',
    '已把各个词之间的不换行空格换成普通空格。',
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

/** Why a line that was written for somewhere else did not run. */
export const EXPLAINED = {
  placeholders: say(
    'Put values in place of the parts in angle brackets. A port, such as 6380, can stand for a node’s address or ID.',
    '请把尖括号里的占位符换成实际的值。节点的地址或 ID 都可以直接用端口代替，例如 6380。',
  ),
  dbNotSelected: (db: number): Localized =>
    say(
      `This line did not run, since its prompt names database ${db}, which could not be selected.`,
      `这一行的提示符指向 ${db} 号数据库，但无法切换过去，因此没有运行。`,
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
      `The console cannot follow redis-cli’s ${flag} here. It understands -h HOST, -p PORT, -n DB, -r COUNT, --scan with --pattern, --bigkeys, --memkeys and --hotkeys.`,
      `控制台无法处理 redis-cli 的 ${flag} 选项，只支持 -h 主机、-p 端口、-n 数据库、-r 次数、--scan（可带 --pattern）、--bigkeys、--memkeys 和 --hotkeys。`,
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
};
