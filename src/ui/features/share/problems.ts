import type { Localized } from '../../../world/api';
import { formatCount } from '../../kit/text/format';
import { SHARE_LIMITS } from './limits';
import type { Problem } from './shared';

const MEGABYTE = 1_000_000;

export function problemText(problem: Problem): Localized {
  switch (problem.cause) {
    case 'truncated': {
      const missing = problem.missing === null ? null : formatCount(problem.missing);
      return {
        en: `It was cut short${missing ? ` (characters missing: ${missing})` : ''}. Copy all of it, or ask for the file.`,
        zh: `链接不完整${missing ? `（缺少 ${missing} 个字符）` : ''}。请完整复制，或请对方发送文件。`,
      };
    }
    case 'altered':
      return {
        en: 'Some of its characters were changed on the way. Ask for it again, or for the file.',
        zh: '部分字符在传递途中被改动了。请对方重新发送，或改发文件。',
      };
    case 'newer':
      return {
        en: `It was made by a newer version of Redscope (format ${problem.format}). Update this one.`,
        zh: `它由更新版本的 Redscope 生成（格式 ${problem.format}）。请先更新。`,
      };
    case 'longLink':
      return {
        en: `It is longer than the limit of ${formatCount(SHARE_LIMITS.link)} characters.`,
        zh: `长度超过了 ${formatCount(SHARE_LIMITS.link)} 个字符的上限。`,
      };
    case 'overCompressed':
      return {
        en: `It unpacks to more than the limit of ${SHARE_LIMITS.unpacked / MEGABYTE} MB.`,
        zh: `解压后超过了 ${SHARE_LIMITS.unpacked / MEGABYTE} MB 的上限。`,
      };
    case 'largeFile':
      return {
        en: `It is larger than the limit of ${SHARE_LIMITS.file / MEGABYTE} MB.`,
        zh: `大小超过了 ${SHARE_LIMITS.file / MEGABYTE} MB 的上限。`,
      };
    case 'foreign':
      return {
        en: 'It is not a Redscope run (.json, in UTF-8), a lesson (.md), an RDB file, an AOF or a redis.conf. If it is compressed, unpack it first.',
        zh: '它不是 Redscope 记录（UTF-8 编码的 .json）、课程（.md）、RDB、AOF 或 redis.conf。如果是压缩包，请先解压。',
      };
    case 'notRedis':
      return {
        en: 'It is not an RDB file, an AOF or a redis.conf.',
        zh: '它不是 RDB、AOF 或 redis.conf。',
      };
    case 'crowded':
      return {
        en: 'That folder has too many files. Open only the one that Redis writes to.',
        zh: '这个目录里的文件太多了，请只打开 Redis 存放数据的那个目录。',
      };
    case 'syntax':
      return {
        en: `It is incomplete, or its JSON has a mistake (${problem.message}).`,
        zh: `内容不完整，或 JSON 有误（${problem.message}）。`,
      };
    case 'invalid':
      return {
        en: `Its “${problem.path}” is missing or not valid.`,
        zh: `其中的“${problem.path}”缺失或无效。`,
      };
  }
}
