/** What can be wrong with a lesson, and how to put it right. */
import { displayLine } from '../../console/words';
import { type Localized, say } from '../../common/localized';
import { LESSON_LIMITS as MOST } from './limits';

/** The author's own words, short and safe for a terminal. */
const q = (text: string): string => `“${displayLine(text.slice(0, 80))}${text.length > 80 ? '…' : ''}”`;
const list = (names: Iterable<string>): string => displayLine([...names].slice(0, 40).join(', '));

export const TEXT = {
  tooLong: say(
    `A lesson may have ${MOST.characters} characters at most.`,
    `一课最多 ${MOST.characters} 个字符。`,
  ),
  tooManyPages: say(`A lesson may have ${MOST.pages} pages at most.`, `一课最多 ${MOST.pages} 页。`),
  noHead: say(
    'A lesson starts with front matter: a line of ---, then title: …, then another line of ---.',
    '课文要以头部信息开始：先写一行 ---，再写 title: …，最后再写一行 ---。',
  ),
  noPages: say(
    'The lesson is empty. Start a page with ## and its title.',
    '课文是空的。请用 ## 加标题开始一页。',
  ),
  untitledPage: say('Give this page a title.', '请给这一页写上标题。'),
  unclosed: say(
    'This block is never closed. End it with a line of ```.',
    '这个块没有结束，请在末尾加一行 ```。',
  ),
  nested: say(
    'This block is inside a list or a quote. Move it to the left margin.',
    '这个块写在了列表或引用里，请把它顶格写。',
  ),
  indented: say(
    'This is indented so far that it would be shown as code. Move it to the left margin.',
    '这里缩进太多，会被当成代码显示，请顶格写。',
  ),
  misspeltBlock: (name: string, meant: string): Localized =>
    say(
      `There is no ${q(name)} block. Write ${meant}, or text for a plain listing.`,
      `没有 ${q(name)} 这种块。请写 ${meant}；只想展示代码的话请写 text。`,
    ),
  blockOption: (word: string): Localized =>
    say(
      `${q(word)} cannot follow the block's name. Only errors can, on a block that runs commands.`,
      `块名后面不能写 ${q(word)}。只有执行命令的块可以在后面写 errors。`,
    ),
  strayCue: say(
    'A projector block needs a run, predict or challenge block of its own after it, on the same page.',
    '每个 projector 块后面，同一页内都要有一个对应的 run、predict 或 challenge 块。',
  ),
  lateSetup: say(
    'A setup block must come before the other blocks of its page.',
    'setup 块必须写在本页其他块之前。',
  ),
  image: say('A lesson cannot hold images.', '课文里不能放图片。'),
  link: (url: string): Localized =>
    say(
      `A link must start with https://, http:// or lesson:, and ${q(url)} does not.`,
      `链接必须以 https://、http:// 或 lesson: 开头，${q(url)} 不符合。`,
    ),
  noSuchLesson: (id: string, known: string[]): Localized =>
    say(
      `There is no lesson ${q(id)}. There are: ${list(known)}.`,
      `没有 ${q(id)} 这一课。现有：${list(known)}。`,
    ),
  openFigure: say(
    'A figure starts with {{ and must end with }} on its line.',
    '以 {{ 开始的取值必须在同一行以 }} 结束。',
  ),
  stopped: say('Stopped before the end of the lesson.', '课文还没演算完就被停止了。'),
};

export const FIELD = {
  notAField: say(
    'Write name: value, or indent the line to continue the one above.',
    '请写成“名称: 值”；如果是接着上一行写，请缩进。',
  ),
  unknown: (name: string, known: readonly string[]): Localized =>
    say(
      `${q(name)} is not known here. Use: ${list(known)}.`,
      `这里不能用 ${q(name)}。可用：${list(known)}。`,
    ),
  missing: (name: string): Localized => say(`A line of ${name}: … is missing.`, `缺少一行 ${name}: …。`),
  empty: (name: string): Localized => say(`Nothing follows ${name}:.`, `${name}: 后面没有内容。`),
  twice: (name: string): Localized => say(`${name}: is given twice.`, `${name}: 写了两次。`),
  orphan: (name: string, leader: string): Localized =>
    say(
      `Each ${name}: must follow a ${leader}: of its own.`,
      `每个 ${name}: 都要紧跟在各自的 ${leader}: 后面。`,
    ),
  number: (name: string, min: number, max: number, given: string): Localized =>
    say(
      `${name}: takes a whole number from ${min} to ${max}, not ${q(given)}.`,
      `${name}: 应为 ${min} 到 ${max} 之间的整数，不能是 ${q(given)}。`,
    ),
  date: (given: string): Localized =>
    say(
      `date: takes the form 2024-01-31 or 2024-01-31T08:00:00Z, not ${q(given)}.`,
      `date: 应写成 2024-01-31 或 2024-01-31T08:00:00Z，不能是 ${q(given)}。`,
    ),
};

export const SCRIPT = {
  empty: say('There is no command here.', '这里没有命令。'),
  tooMany: say(
    `A lesson may run ${MOST.commands} commands at most. DEBUG POPULATE makes many keys in one.`,
    `一课最多执行 ${MOST.commands} 条命令。需要大量键时可以用 DEBUG POPULATE。`,
  ),
  tooLong: say(
    `A lesson may wait ${MOST.waitHours} hours at most.`,
    `一课的等待时间合计最多 ${MOST.waitHours} 小时。`,
  ),
  error: (text: string): Localized =>
    say(
      `Redis answered ${q(text)}. If that is intended, write errors after the block's name.`,
      `Redis 返回了 ${q(text)}。如果是有意为之，请在块名后面写上 errors。`,
    ),
};

export const QUERY = {
  scriptName: (name: string): Localized =>
    say(
      `Each script needs a name of its own, in letters, digits and hyphens. ${q(name)} is not one.`,
      `每段脚本的名字只能用字母、数字和连字符，且不能重复。${q(name)} 不符合要求。`,
    ),
  tooManySideRuns: say(
    `A lesson may have ${MOST.sideRuns} runs on the side at most.`,
    `一课最多只能有 ${MOST.sideRuns} 次旁路运行。`,
  ),
  noSide: say(
    '“after” and “experiment” cannot stand in a goal or a measure, or inside “after” or “in”.',
    '“after”和“experiment”不能用在 goal 或 measure 里，也不能嵌在“after”或“in”里。',
  ),
  tooLong: say(
    `A query may have ${MOST.queryCharacters} characters at most.`,
    `一条查询最多 ${MOST.queryCharacters} 个字符。`,
  ),
  syntax: (text: string): Localized =>
    say(
      `Cannot read the query ${q(text)}. Check its quotes and brackets, and put spaces around operators.`,
      `读不懂查询 ${q(text)}。请检查引号和括号，并在运算符两边加空格。`,
    ),
  noSource: (text: string, known: Iterable<string>): Localized =>
    say(
      `${q(text)} asks the engine nothing. A query starts with one of: ${list(known)}.`,
      `${q(text)} 没有向引擎查询任何东西。查询应以这些词之一开头：${list(known)}。`,
    ),
  usage: (usage: string): Localized => say(`Write this query as: ${usage}`, `这种查询的写法是：${usage}`),
  noField: (name: string, known: string[]): Localized =>
    say(
      `There is no ${q(name)} here. There is: ${list(known)}.`,
      `这里没有 ${q(name)}。现有：${list(known)}。`,
    ),
  noInside: (name: string, value: string): Localized =>
    say(`${q(value)} has no ${q(name)} inside it.`, `${q(value)} 里面没有 ${q(name)}。`),
  notPlain: (known: string[]): Localized =>
    say(
      `The query stops short of a value. Continue its path with one of: ${list(known)}.`,
      `这条查询还没取到具体的值，请在路径后面接上其中之一：${list(known)}。`,
    ),
  noKey: (key: string): Localized =>
    say(`There is no key ${q(key)} at this point.`, `此时没有键 ${q(key)}。`),
  noCommand: say('No command has run yet.', '此时还没有执行过命令。'),
  noEvent: (event: string, known: Iterable<string>): Localized =>
    say(
      `No event ${q(event)} has happened. These have: ${list(known)}.`,
      `还没有发生过 ${q(event)} 事件。已发生的有：${list(known)}。`,
    ),
  noApp: say('There is no ledger until :app has run.', '运行 :app 之后才有账本。'),
  noCluster: say(
    'There is no cluster. Put “topology: cluster” in the front matter.',
    '这里没有集群。请在开头写上“topology: cluster”。',
  ),
  noStep: (step: string, known: Iterable<string>): Localized =>
    say(
      `The last command has no step ${q(step)}. It has: ${list(known)}.`,
      `上一条命令没有 ${q(step)} 这一步。它有：${list(known)}。`,
    ),
  folded: say(
    'The last command has too many steps to list. Use a smaller scene.',
    '上一条命令的步骤太多，无法全部列出，请把场景缩小。',
  ),
  refused: (text: string): Localized => say(`Redis answered ${q(text)}.`, `Redis 返回了 ${q(text)}。`),
  noPoint: say('No plot above has such a point.', '上面的图里没有这个点。'),
  notNumber: (value: string): Localized => say(`${q(value)} is not a number.`, `${q(value)} 不是数字。`),
  notComparison: say(
    'This must be a comparison, such as: key cart length >= 5',
    '这里应该是一个比较式，例如：key cart length >= 5',
  ),
  untrue: (query: string, value: string): Localized =>
    say(
      `${q(query)} is not true: the engine gives ${q(value)}.`,
      `${q(query)} 不成立：引擎给出的是 ${q(value)}。`,
    ),
};

export const BLOCK = {
  noneRight: (answer: string): Localized =>
    say(
      `The engine's answer, ${q(answer)}, is not among the choices.`,
      `引擎给出的答案 ${q(answer)} 不在选项里。`,
    ),
  mixed: say('choice: cannot be mixed with click: or guess:.', 'choice: 不能和 click: 或 guess: 混用。'),
  hiddenTargets: say(
    'The picture cannot be hidden, since the answer is a click in it.',
    '这道题要在图中点击作答，所以不能隐藏图。',
  ),
  fewChoices: say('Give at least two choices, all different.', '请至少给出两个互不相同的选项。'),
  rightCalledWrong: (answer: string): Localized =>
    say(
      `${q(answer)} is the engine's answer, so it cannot have a wrong: line.`,
      `${q(answer)} 正是引擎给出的答案，不能给它写 wrong:。`,
    ),
  noReason: say(
    'Every wrong answer needs a reason. Add wrong: after each choice, or one otherwise: for the rest.',
    '每个错误答案都需要理由。请在各选项后面写 wrong:，或者用一行 otherwise: 统一说明。',
  ),
  notClickable: (value: string, known: string[]): Localized =>
    say(
      `${q(value)} cannot be clicked in this picture. These can: ${list(known)}.`,
      `这幅图里点不到 ${q(value)}。能点的有：${list(known)}。`,
    ),
  nothingShown: say(
    'Say what is to be clicked on: put a show block with key: or view: keyspace above.',
    '请说明在哪幅图上点击：在前面加一个 show 块，写上 key: 或 view: keyspace。',
  ),
  alreadyMet: say('The challenge is met before anything is done.', '什么都还没做，这个挑战就已经达成了。'),
  unmet: (check: string): Localized =>
    say(`The solution does not meet the goal ${q(check)}.`, `参考解法没有达成目标 ${q(check)}。`),
  tooManyPlots: say(`A lesson may have ${MOST.plots} plots at most.`, `一课最多 ${MOST.plots} 幅图表。`),
  tooManySeries: say(
    `A plot may have ${MOST.plotSeries} measures at most.`,
    `一幅图表最多 ${MOST.plotSeries} 个 measure。`,
  ),
  slowMeasure: (source: string): Localized =>
    say(
      `${source} is too slow for a plot. Use key, info or reply.`,
      `${source} 太慢，不能用在图表里。请改用 key、info 或 reply。`,
    ),
};
