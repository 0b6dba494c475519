import type { Bytes } from '../../engine/data/bytes';
import { label as keyLabel } from '../../engine/data/display';
import type { Fault, LabCard, LabFrame, Step, Violation } from './api';
import { displayLine } from '../console/words';
import { type Localized, number, say } from '../common/localized';

type Language = keyof Localized;

export const both = (write: (language: Language) => string): Localized => say(write('en'), write('zh'));
const typed = (word: string): string => displayLine(word.slice(0, 40));
const seconds = (ms: number): string => `${(ms / 1000).toFixed(1)} s`;

function oneOf(
  en: string,
  zh: string,
): (word: string | undefined, known: readonly (string | number)[]) => Localized {
  return (word, known) =>
    word === undefined
      ? say(`Name a ${en}: ${known.join(', ')}.`, `请指定${zh}：${known.join('、')}。`)
      : say(
          `“${typed(word)}” is not a ${en} here. Choose from ${known.join(', ')}.`,
          `这里没有“${typed(word)}”这个${zh}。可选：${known.join('、')}。`,
        );
}

const BEFALLEN: Partial<Record<Step['kind'], Localized>> = {
  crash: say('crashes', '崩溃'),
  pause: say('is paused', '停顿'),
  stall: say('stalls', '卡顿'),
  resume: say('goes on', '恢复'),
  error: say('fails:', '出错：'),
};

export const LAB = {
  noVerb: oneOf('thing to do', '操作'),
  noLab: oneOf('lab', '实验'),
  noVersion: oneOf('version or control', '方案或参数'),
  noControl: oneOf('control', '参数'),
  noValue: oneOf('value', '取值'),
  noWorker: oneOf('worker', '工作进程'),
  noViolation: oneOf('violation', '违规类型'),
  noCheck: oneOf('check', '检查项'),
  noChallenge: (lab: string): Localized => say(`The lab ${lab} has no challenge.`, `实验 ${lab} 没有挑战。`),
  nothingAfter: (verb: string): Localized =>
    say(`Nothing may follow :lab ${verb}.`, `:lab ${verb} 后面不能再有参数。`),
  tooManyWorkers: (most: number): Localized =>
    say(`A line may name up to ${most} workers.`, `一行最多指定 ${most} 个工作进程。`),
  notRunning: say('No lab is running. Type :lab for a list.', '当前没有正在运行的实验。输入 :lab 查看列表。'),
  noEnd: say(
    'A race by hand has no end. Let time pass with :wait.',
    '手动单步没有终点。可以用 :wait 让时间前进。',
  ),
  crashed: (worker: string): Localized =>
    say(
      `${worker} has crashed. :lab resume ${worker} starts it again.`,
      `${worker} 已经崩溃。:lab resume ${worker} 可以重启它。`,
    ),
  machineDown: (name: string): Localized => say(`${name} loses its power.`, `${name} 断电了。`),
  needsOneServer: say(
    'A lab needs a run with one server. The Labs button starts one.',
    '实验需要单机的运行记录。点“实验”按钮会新建一个。',
  ),
  needsServer: say(
    'A lab needs a running server. Try :restart or :resume.',
    '实验需要服务器正在运行。可以试试 :restart 或 :resume。',
  ),
  wouldLose: (key: Bytes, db: number, port: number): Localized =>
    say(
      `Starting this lab could destroy your key ${keyLabel(key)} (database ${db} of ${port}). Delete it first, or start a new run.`,
      `开始这个实验可能会毁掉你的键 ${keyLabel(key)}（${port} 的 ${db} 号数据库）。请先删除它，或者新建一次运行。`,
    ),
  oneCode: say(
    'Give the code as one argument in quotes, as in :lab edit "async function …".',
    '请把代码放在一对引号里，作为一个参数，例如 :lab edit "async function …"。',
  ),
  edited: (borrowed: string[]): Localized =>
    borrowed.length === 0
      ? say('It runs your code.', '运行的是你的代码。')
      : say(
          `It runs your code, with the shipped ${borrowed.join(', ')}.`,
          `运行的是你的代码，其中 ${borrowed.join('、')} 沿用自带的代码。`,
        ),
  badCode: ({ line, cause }: Fault): Localized =>
    line === null ? cause : say(`Line ${line}: ${cause.en}`, `第 ${line} 行：${cause.zh}`),
  fault({ line, cause, worker, fatal }: Fault): Localized {
    const en = `${line === null ? '' : ` at line ${line}`}${worker ? ` in ${worker}` : ''}: ${cause.en}`;
    const zh = `${line === null ? '' : `在第 ${line} 行`}${fatal ? '停止' : '失败'}${worker ? `（${worker}）` : ''}：${cause.zh}`;
    return fatal ? say(`The lab stopped${en}`, `实验${zh}`) : say(`A job failed${en}`, `有任务${zh}`);
  },
  failed: (why: string): Localized =>
    say(`The lab could not begin: ${typed(why)}`, `实验无法开始：${typed(why)}`),

  list: (cards: LabCard[]): Localized =>
    both((language) =>
      cards
        .map(
          ({ id, title, versions }) =>
            `${id.padEnd(12)} ${title[language]}: ${versions.map((version) => version.id).join(', ')}`,
        )
        .join('\n'),
    ),
  started: ({ card, version, workers, byHand }: LabFrame): Localized => {
    const { label } = card.versions.find(({ id }) => id === version)!;
    const names = workers.map(({ name }) => name).join(', ');
    return say(
      `${card.title.en}: ${label.en}. ${byHand ? `Step these with :lab step: ${names}.` : `It lasts ${card.seconds} s.`}`,
      `${card.title.zh}：${label.zh}。${byHand ? `可用 :lab step 单步执行：${names}。` : `持续 ${card.seconds} 秒。`}`,
    );
  },
  counts: ({ card, counts, now }: LabFrame): Localized =>
    both((language) => {
      const parts = Object.entries(card.counts).map(
        ([name, { label, unit }]) => `${label[language]}: ${number(counts[name]!)}${unit ? ` ${unit}` : ''}`,
      );
      return [seconds(now), ...parts].join(' · ');
    }),
  step: ({ worker, kind, label, result }: Step): Localized =>
    both((language) =>
      [worker, BEFALLEN[kind]?.[language], label, result === null ? '…' : result && `-> ${result}`]
        .filter(Boolean)
        .join(' '),
    ),
  place: (worker: string, code: string): Localized =>
    say(`${worker} is at: ${code}`, `${worker} 停在：${code}`),
  noJob: (worker: string): Localized => say(`${worker} is waiting for a job.`, `${worker} 正在等待任务。`),
  violation: ({ detail }: Violation): Localized => say(`Violation: ${detail.en}`, `违规：${detail.zh}`),
};
