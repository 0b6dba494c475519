/** Writes a run out as a lesson that gets the same replies. */
import { versionOf } from '../../engine/machine/profile';
import type { Localized, SavedRun } from '../api';
import { formatDuration } from '../console/duration';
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
import { playTimed, roundWaits, type Timed } from './waits';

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

/** True of a line that was typed under `:literal`, and would now be tidied into another. */
function needsLiteral(text: string): boolean {
  const { line } = new Paste(text).read(0, false);
  const tidied = line && tidy(line, { db: 0, port: DEFAULT_PORT });
  return !tidied || tidied.text !== text || Boolean(tidied.instead);
}

function block(kind: 'setup' | 'run', lines: Timed[]): string {
  const script = lines.flatMap(({ gap, client, text }, index) => [
    ...(gap > 0 ? [`:wait ${formatDuration(gap)}`] : []),
    ...(client === (lines[index - 1]?.client ?? 1) ? [] : [`:client ${client}`]),
    ...(needsLiteral(text) ? [':literal', text, ':literal off'] : [text]),
  ]);
  const errors = lines.some((line) => line.failed) ? ' errors' : '';
  return [`\`\`\`${kind}${errors}`, ...script, '```'].join('\n');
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
  await prepare(header);
  const drafted = await roundWaits(header, await playTimed(header, lines, pacer), pacer);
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
    ...shown.map((line) => block('run', [line])),
    `\`\`\`remember\n${WORDS.remember[language]}\n\`\`\`\n`,
  ].join('\n\n');
  return text.length > LESSON_LIMITS.characters ? { problem: WORDS.tooLong } : { text };
}
