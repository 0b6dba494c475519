/** What the editor offers to start from. Each piece works wherever it is put. */
import { catalogue, type Language } from '../../../kit/text/language';

const fence = (name: string, ...lines: string[]): string => ['```' + name, ...lines, '```'].join('\n');

const WORDS = catalogue(
  {
    title: 'My lesson',
    page: 'A new page',
    figure: 'The set has {{key ids length}} members, each {{key ids intset.width}} bytes wide.',
    ask: 'Which encoding does `SET code 007` get?',
    wrong: 'As an integer it would come back as `7`.',
    why: 'Redis must return exactly the bytes that were stored.',
    task: 'Make a list `jobs` of three items.',
    missing: '`jobs` does not have three items yet.',
    hint: '`RPUSH` adds to a list.',
    axes: ['x: Fields', 'y: Bytes', 'caption: The memory of a growing hash.'],
    remember: '- The one thing to take away.',
  },
  {
    title: '我的课程',
    page: '新的一页',
    figure: '这个集合有 {{key ids length}} 个成员，每个占 {{key ids intset.width}} 字节。',
    ask: '`SET code 007` 会得到哪种编码？',
    wrong: '如果存成整数，读出来就成了 `7`。',
    why: 'Redis 必须原样返回存入的字节。',
    task: '建一个有三个元素的列表 `jobs`。',
    missing: '`jobs` 还不是三个元素。',
    hint: '`RPUSH` 可以向列表添加元素。',
    axes: ['x: 字段数', 'y: 字节', 'caption: 哈希变大时占用的内存。'],
    remember: '- 最需要记住的一点。',
  },
);

export type Snippet = 'page' | 'run' | 'show' | 'predict' | 'challenge' | 'plot' | 'remember';

export function snippets(language: Language): Record<Snippet, string> {
  const words = WORDS[language];
  return {
    page: `## ${words.page}`,
    run: fence('run', 'SADD ids 7 42 300'),
    show: fence('show', 'key: ids'),
    predict: fence(
      'predict',
      `ask: ${words.ask}`,
      'run: SET code 007',
      'answer: key code encoding',
      'choice: int',
      `wrong: ${words.wrong}`,
      'choice: embstr',
      `why: ${words.why}`,
    ),
    challenge: fence(
      'challenge',
      `task: ${words.task}`,
      'goal: key jobs length = 3',
      `missing: ${words.missing}`,
      `hint: ${words.hint}`,
      'solution: RPUSH jobs a b c',
    ),
    plot: fence(
      'plot',
      'repeat: HSET big field:{n} {n}',
      'times: 100',
      'measure: key big memory',
      'label: MEMORY USAGE',
      ...words.axes,
    ),
    remember: fence('remember', words.remember),
  };
}

export function example(language: Language): string {
  const { page, run, predict, challenge, remember } = snippets(language);
  const { title, figure } = WORDS[language];
  const head = `---\ntitle: ${title}\nlanguage: ${language}\nminutes: 5\n---`;
  return `${[head, page, run, figure, predict, challenge, remember].join('\n\n')}\n`;
}
