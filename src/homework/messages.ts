import type { Localized } from '../world/api';
import type { Unread } from './formats';
import { HOMEWORK_LIMITS } from './limits';

const say = (en: string, zh: string): Localized => ({ en, zh });
const MEGABYTES = HOMEWORK_LIMITS.handInBytes / 1e6;

export function whyUnread(unread: Unread, what: 'handIn' | 'assignment'): Localized {
  switch (unread.cause) {
    case 'notJson':
      return say(
        'It is not JSON in UTF-8, or it has been cut short.',
        '它不是 UTF-8 编码的 JSON，或者内容不完整。',
      );
    case 'foreign':
      return what === 'handIn'
        ? say('It is not a hand-in from Redscope.', '它不是 Redscope 的答卷。')
        : say('It is not an assignment from Redscope.', '它不是 Redscope 的作业。');
    case 'zip':
      return say(
        'It is an archive or a document. Take out any hand-in that it holds, and mark that.',
        '它是压缩包或文档。如果里面有答卷，请先取出来再批改。',
      );
    case 'newer':
      return say('It is from a newer version of Redscope.', '它来自更新版本的 Redscope。');
    case 'large':
      return say(
        `It is larger than the limit of ${MEGABYTES} MB. If it is a zip, unpack it first.`,
        `大小超过了 ${MEGABYTES} MB 的上限。如果是压缩包，请先解压。`,
      );
    case 'damaged':
      return say(
        `It is damaged or too large, at “${unread.path}”.`,
        `内容已损坏或过大，问题出在“${unread.path}”。`,
      );
  }
}

export const MARKING = {
  otherAssignment: say('It is for another assignment.', '它属于另一份作业。'),
  crowded: say(
    `It holds more than ${HOMEWORK_LIMITS.files} files. Unpack it, and mark the folder.`,
    `里面的文件超过 ${HOMEWORK_LIMITS.files} 个。请先解压，再批改整个文件夹。`,
  ),
  failed: (why: string): Localized => say(`It could not be marked: ${why}`, `无法批改：${why}`),
  duplicate: (student: string, file: string): Localized =>
    say(`${student} also handed in ${file}, which counts.`, `${student} 还提交了 ${file}，以那一份为准。`),
  conflict: (file: string): Localized =>
    say(`Their first answers are different in ${file}.`, `${file} 中的首次作答与这一份不同。`),
  unopened: (number: number, why: Localized): Localized =>
    say(
      `Lesson ${number} of the assignment cannot be opened. ${why.en}`,
      `作业的第 ${number} 课无法打开。${why.zh}`,
    ),
  missing: say('This version of Redscope has no such lesson.', '这个版本的 Redscope 没有这一课。'),
  edition: (title: string): Localized =>
    say(
      `“${title}” is not marked: it was done under another name, or on a release that asks other questions.`,
      `“${title}”未批改：作答时用的是别的姓名，或者所用版本的题目不同。`,
    ),
  unmet: (title: string, page: number): Localized =>
    say(
      `“${title}”, page ${page}: the lines handed in do not meet the challenge.`,
      `“${title}”第 ${page} 页：提交的命令没有完成挑战。`,
    ),
  heavy: (title: string, page: number): Localized =>
    say(
      `“${title}”, page ${page}: the lines handed in take too much time or memory to check.`,
      `“${title}”第 ${page} 页：提交的命令耗时过长或占用内存过多，未能核验。`,
    ),
};

export const COLUMNS = {
  student: say('Student', '学生'),
  score: say('Score', '得分'),
  outOf: say('Out of', '满分'),
  right: say('Right predictions', '预测正确'),
  solved: say('Challenges solved', '完成挑战'),
  hints: say('Hints', '查看提示'),
  gaveUp: say('Gave up', '放弃'),
  blank: say('Unanswered', '未作答'),
  notes: say('Notes', '备注'),
  file: say('File', '文件'),
};
