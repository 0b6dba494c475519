/** Writes a run out as a lesson that arrives at the same state. */
import { versionOf } from '../../engine/machine/profile';
import type { Localized, RunLine, SavedRun } from '../api';
import { isInstruction } from '../console/action';
import { formatDuration } from '../console/duration';
import { parseLine } from '../console/parse';
import { Paste } from '../console/paste';
import { tidy } from '../console/tidy';
import type { Pacer } from '../common/pacer';
import { prepare } from '../run/prepare';
import { readRun } from '../run/saved';
import { DEFAULT_PORT } from '../machines/world';
import type { Language } from './api';
import { LESSON_LIMITS } from './mistakes/limits';
import { say } from '../common/localized';
import { TEXT } from './mistakes/messages';
import { emptyWorld } from './query/side-world';

/** This many of the last lines get a block each. The earlier ones are set-up. */
const SHOWN_LINES = 8;

const WORDS = {
  title: say('My lesson', '我的课'),
  question: say('Which interview question does this lesson answer?', '这一课回答的是哪道面试题？'),
  answer: say('The short answer.', '简短的回答。'),
  page: say('First page', '第一页'),
  explain: say('Say what to watch for.', '在这里说明要观察什么。'),
  remember: say('- What should the learner take away?', '- 学完之后应该记住什么？'),
  tooLong: say(
    `This run is too long for a lesson, which may have ${LESSON_LIMITS.characters} characters.`,
    `这次运行太长，放不进一课：一课最多 ${LESSON_LIMITS.characters} 个字符。`,
  ),
};

interface Drafted extends RunLine {
  /** Microseconds that passed before it. */
  gap: number;
  failed: boolean;
}

/** A run records when each line began. Only playing it tells when the one before had ended. */
async function withGaps(
  { header, lines, now }: SavedRun,
  pacer: Pacer,
): Promise<{ drafted: Drafted[]; rest: number }> {
  await prepare(header);
  const timeline = emptyWorld(header, pacer, false);
  const drafted: Drafted[] = [];
  for (const line of lines) {
    if (pacer.due) await pacer.pause({ task: 'replay', fraction: drafted.length / lines.length });
    if (pacer.stopped) break;
    const gap = Math.max(0, line.at - timeline.runner.now);
    await timeline.advance(gap);
    const action = parseLine(line.text);
    const output = isInstruction(action)
      ? (await timeline.append(line.client, line.text, action, false)).output
      : [];
    drafted.push({ ...line, gap, failed: output.some(({ kind }) => kind === 'error') });
  }
  return { drafted, rest: now - timeline.runner.now };
}

/** True of a line that was typed under `:literal`, and would now be tidied into another. */
function needsLiteral(text: string): boolean {
  const { line } = new Paste(text).read(0, false);
  const tidied = line && tidy(line, { db: 0, port: DEFAULT_PORT });
  return !tidied || tidied.text !== text || Boolean(tidied.instead);
}

function block(kind: 'setup' | 'run', lines: Drafted[], rest = 0): string {
  const wait = (micros: number): string[] => (micros > 0 ? [`:wait ${formatDuration(micros)}`] : []);
  const script = lines.flatMap(({ gap, client, text }, index) => [
    ...wait(gap),
    ...(client === (lines[index - 1]?.client ?? 1) ? [] : [`:client ${client}`]),
    ...(needsLiteral(text) ? [':literal', text, ':literal off'] : [text]),
  ]);
  const errors = lines.some((line) => line.failed) ? ' errors' : '';
  return [`\`\`\`${kind}${errors}`, ...script, ...wait(rest), '```'].join('\n');
}

export async function draftLesson(
  saved: SavedRun,
  language: Language,
  pacer: Pacer,
): Promise<{ text: string } | { problem: Localized }> {
  const read = readRun(saved);
  if ('problem' in read) return read;
  const { header, lines } = read.run;
  if (lines.reduce((sum, line) => sum + line.text.length + 1, 0) > LESSON_LIMITS.characters)
    return { problem: WORDS.tooLong };
  const { drafted, rest } = await withGaps(read.run, pacer);
  if (pacer.stopped) return { problem: TEXT.stopped };

  const setup = drafted.slice(0, -SHOWN_LINES);
  const shown = drafted.slice(-SHOWN_LINES);
  const version = versionOf(header.profile);
  const head = [
    '---',
    `title: ${WORDS.title[language]}`,
    `language: ${language}`,
    'minutes: 5',
    `seed: ${header.seed}`,
    `date: ${new Date(header.startDate).toISOString()}`,
    ...(header.topology === 'single' ? [] : [`topology: ${header.topology}`]),
    ...(version === '7.0' ? [] : [`redis: ${version}`]),
    `question: ${WORDS.question[language]}`,
    `answer: ${WORDS.answer[language]}`,
    '---',
  ];
  const text = [
    head.join('\n'),
    `## ${WORDS.page[language]}`,
    ...(setup.length > 0 ? [block('setup', setup)] : []),
    WORDS.explain[language],
    ...shown.map((line) => block('run', [line], line === shown.at(-1) ? rest : 0)),
    `\`\`\`remember\n${WORDS.remember[language]}\n\`\`\`\n`,
  ].join('\n\n');
  return text.length > LESSON_LIMITS.characters ? { problem: WORDS.tooLong } : { text };
}
