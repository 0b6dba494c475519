import { type Localized, say } from '../../common/localized';

export const TOOLS = {
  unknownTool: (name: string, known: readonly string[]): Localized =>
    say(
      `There is no cluster tool "${name}" here. These exist: ${known.join(', ')}.`,
      `这里没有名为“${name}”的集群工具。可用的有：${known.join('、')}。`,
    ),
  help: (known: readonly string[]): Localized =>
    say(
      `The tools are ${known.join(', ')}. Type one without arguments for an example.`,
      `可用的工具有：${known.join('、')}。不带参数输入某个工具，可以看到示例。`,
    ),
  usage: (example: string): Localized =>
    say(
      `[ERR] Wrong number of arguments for specified --cluster sub command. For example: ${example}`,
      `--cluster 子命令的参数个数不对。例如：${example}`,
    ),
  unknownFlag: (flag: string, known: readonly string[]): Localized =>
    say(
      `This tool does not take ${flag}. It takes: ${known.join(', ')}.`,
      `这个工具不接受 ${flag}。可用的选项有：${known.join('、')}。`,
    ),
  noPassword: say(
    'The nodes here have no password, so leave out -a and its value.',
    '这里的节点没有密码，请去掉 -a 及其后面的值。',
  ),
  badValue: (flag: string, takes: Localized): Localized =>
    say(`${flag} takes ${takes.en}.`, `${flag} 的值应为：${takes.zh}。`),
  whole: (least: number, most: number): Localized =>
    say(`a whole number from ${least} to ${most}`, `${least} 到 ${most} 之间的整数`),
  node: say('a node’s ID or port', '节点的 ID 或端口'),
  weights: say('pairs such as 6379=2', '6379=2 这样的“节点=权重”'),
  percentage: say('a percentage', '百分数'),
  duration: say('a duration such as 100ms, up to 10s', '时长，例如 100ms，最长 10s'),
  badAddress: (word: string): Localized =>
    say(
      `"${word}" is not the address of a node here. Every node is at 127.0.0.1, as in 127.0.0.1:6379.`,
      `“${word}”不是这里的节点地址。所有节点都在 127.0.0.1 上，例如 127.0.0.1:6379。`,
    ),
  repeatedAddress: say('Each node can be named only once.', '每个节点只能出现一次。'),
  badRange: say(
    'Name a slot or a range of slots from 0 to 16383, as in 5061 or 0-999.',
    '请给出 0 到 16383 之间的一个槽或一段槽，例如 5061 或 0-999。',
  ),
  reshardQuestions: (missing: readonly string[]): Localized =>
    say(
      `redis-cli would now ask how many slots to move, to which node and from which. Answer in the line itself, by adding: ${missing.join(' ')}`,
      `redis-cli 接下来会询问迁移多少个槽、迁往哪个节点、从哪些节点迁出。请直接在命令里回答，加上：${missing.join(' ')}`,
    ),
  sayYes: say(
    'redis-cli would wait for your answer here. To answer yes, run the line again with --cluster-yes.',
    'redis-cli 会在这里等你回答。要回答 yes，请加上 --cluster-yes 再运行一次。',
  ),
  portForId: say(
    'IDs differ in every cluster. CLUSTER NODES lists these, and here a port can stand for an ID.',
    '每个集群的节点 ID 都不一样。CLUSTER NODES 会列出这里的 ID，也可以直接用端口代替 ID。',
  ),
  nodesHere: (ports: readonly number[]): Localized =>
    say(`The running nodes are on ports ${ports.join(', ')}.`, `正在运行的节点端口：${ports.join('、')}。`),
  tryFix: (port: number): Localized =>
    say(
      `If a migration was cut short, this mends it: redis-cli --cluster fix 127.0.0.1:${port}`,
      `如果有迁移被中途打断，可以这样收尾：redis-cli --cluster fix 127.0.0.1:${port}`,
    ),
  neverJoined: say(
    'The nodes have not found each other in a minute, and redis-cli would wait for ever. Is a link cut?',
    '一分钟过去了，节点仍未互相发现，redis-cli 会一直等下去。是不是有链路被切断了？',
  ),
  weightless: say('At least one master needs a weight above 0.', '至少要有一个主节点的权重大于 0。'),
  alreadyThere: say('That node already has those slots.', '这些槽已经属于该节点。'),
  folded: say(
    '… (+N) stands for N more lines of the same kind. --verbose prints them all.',
    '“… (+N)”表示省略了 N 行同类输出。加上 --verbose 可全部打印。',
  ),
  started: say(
    'The tool works whenever the clock runs. :cluster stop kills it.',
    '该工具会随时钟一起运行。输入 :cluster stop 可终止它。',
  ),
  tooMany: (most: number): Localized =>
    say(
      `At most ${most} cluster tools can run at once. :cluster stop kills them.`,
      `最多同时运行 ${most} 个集群工具。输入 :cluster stop 可终止它们。`,
    ),
  killed: say(
    'Killed, as by Ctrl-C. A slot that was on the move stays open until --cluster fix.',
    '已终止，相当于按下 Ctrl-C。正在迁移的槽会保持打开状态，直到运行 --cluster fix。',
  ),
  noneRunning: say('No cluster tool is running.', '当前没有集群工具在运行。'),
};
