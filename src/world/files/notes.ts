/** The report on people's files, in sentences. */
import { titleOf, type Version } from '../../engine/machine/profile';
import { count, type Localized, number, say } from '../common/localized';
import type { FileReport } from './api';
import type { Choice } from './choose';
import type { Format } from './kinds';
import { dateText, shown } from './messages';

type Facts = Omit<FileReport, 'choices' | 'notes'>;

const MAX_NAMES = 5;

function describeVersion(version: Version, release: string | null, asked: boolean): Localized {
  const title = titleOf(version);
  if (release === null) return say(`It opens on ${title}.`, `将在 ${title} 上打开。`);
  if (release.startsWith(`${version}.`))
    return say(`It opens on ${title}, the version that wrote it.`, `将在生成它的版本 ${title} 上打开。`);
  const why = asked
    ? say('as you asked', '你指定的')
    : say('the nearest version that reads it', '能读取它的最接近的版本');
  const short = [version, release].some((name) => name.startsWith('valkey-')) ? title : version;
  return say(
    `${titleOf(release)} wrote it. It opens on ${short}, ${why.en}, so encodings and sizes are ${short}’s.`,
    `文件由 ${titleOf(release)} 生成，将在${why.zh} ${short} 上打开，编码和大小都以 ${short} 为准。`,
  );
}

function describeLeftOut(leftOut: NonNullable<FileReport['data']>['leftOut']): Localized {
  const items = leftOut
    .toSorted((a, b) => b.keys - a.keys)
    .slice(0, MAX_NAMES)
    .map(({ module, keys, first }) =>
      first === null
        ? say(`the data of ${module}`, `${module} 的数据`)
        : say(
            `${count(keys, 'key')} of type ${module} (${keys > 1 ? 'such as ' : ''}“${first}”)`,
            `${number(keys)} 个 ${module} 类型的键（${keys > 1 ? '如' : ''}“${first}”）`,
          ),
    );
  const more = leftOut.length - items.length;
  if (more > 0) items.push(say(`the data of ${number(more)} more`, `另外 ${number(more)} 个模块的数据`));
  return say(
    `Redscope has no modules, so it leaves out ${items.map(({ en }) => en).join('; ')}. A file that you save from here will lack them.`,
    `Redscope 不支持模块，因此略去了：${items.map(({ zh }) => zh).join('；')}。从这里保存的文件也不含这些内容。`,
  );
}

const READ: Record<Format, Localized> = {
  rdb: say(
    'With appendonly off, Redis reads the RDB file, and not the AOF.',
    'appendonly 关闭时，Redis 读取 RDB 文件，不读 AOF。',
  ),
  aof: say(
    'With appendonly on, Redis reads the AOF, and not the RDB file.',
    'appendonly 开启时，Redis 读取 AOF，不读 RDB 文件。',
  ),
};

function describeFormat(format: Format, { by, wanted }: Choice): Localized | null {
  if (by === 'setting') return READ[format];
  if (by === 'date' && format === 'aof')
    return say(
      'The AOF was still being written when the RDB file was saved, or later, so it is the one read.',
      '保存 RDB 文件时或在那之后，AOF 仍有写入，因此读取 AOF。',
    );
  if (by === 'date')
    return say(
      'The RDB file was saved after the AOF’s last write, so it is the one read.',
      'RDB 文件的保存时间晚于 AOF 的最后一次写入，因此读取 RDB 文件。',
    );
  if (by === 'default')
    return say(
      'No config says whether appendonly was on, and the files do not show which is newer. The RDB file is read, as in a Redis with no config. If it was on, open the AOF alone.',
      '没有配置文件说明 appendonly 是否开启，从文件中也看不出哪个更新。这里和不带配置的 Redis 一样读取 RDB 文件。如果当时是开启的，请单独打开 AOF。',
    );
  if (wanted === null || wanted === format) return null;
  return say(
    `${READ[wanted].en} So it would start empty; here, appendonly is set to match the file.`,
    `${READ[wanted].zh}因此它启动后会是空的；这里已按文件类型改写 appendonly。`,
  );
}

function describeUnused(unused: string[]): Localized {
  const names = unused.slice(0, MAX_NAMES).map(shown);
  const more = unused.length - names.length;
  return say(
    `Not used: ${names.join(', ')}${more > 0 ? ` and ${number(more)} more` : ''}.`,
    `未使用：${names.join('、')}${more > 0 ? `，另有 ${number(more)} 个文件` : ''}。`,
  );
}

export function describeChoices(
  { version, data, unused }: Facts,
  choice: Choice,
  asked: boolean,
): Localized[] {
  return [
    data && describeVersion(version, data.release, asked),
    data && describeFormat(data.format, choice),
    unused.length > 0 ? describeUnused(unused) : null,
  ].filter((note) => note !== null);
}

export function notesOn({ version, data, config }: Facts): Localized[] {
  const notes = [
    data && say(`It holds ${count(data.keys, 'key')}.`, `其中有 ${number(data.keys)} 个键。`),
    data?.leftOut.length && describeLeftOut(data.leftOut),
    data?.expiredToday &&
      say(
        `${number(data.expiredToday)} of them would have expired by today. They are kept, by setting the clock back to ${dateText(data.date)}.`,
        `有 ${number(data.expiredToday)} 个键到今天已经过期。时钟会调回 ${dateText(data.date)}，因此它们都会保留。`,
      ),
    data?.guessed &&
      say(
        'The date of the last write is not known, so the keys may show more or less time left than they had.',
        '无法得知最后一次写入的时间，各个键显示的剩余时间可能比当时的长，也可能比当时的短。',
      ),
    data?.expired &&
      say(
        `${number(data.expired)} more had expired before the file was saved, and are dropped.`,
        `另有 ${number(data.expired)} 个键在保存文件之前就已过期，会被丢弃。`,
      ),
    data?.truncated &&
      say(
        `The AOF ends in the middle of a write. Those ${count(data.truncated, 'byte')} are cut off.`,
        `AOF 末尾有一次写入不完整，这 ${number(data.truncated)} 字节会被截掉。`,
      ),
    config &&
      say(
        `Of the config, ${count(config.settings, 'setting')} will apply. Lines ignored: ${number(config.ignored.length)}. Lines on which real ${titleOf(version)} would not start: ${number(config.refused.length)}.`,
        `配置文件中有 ${number(config.settings)} 项会生效；${number(config.ignored.length)} 行被忽略；${number(config.refused.length)} 行会让真正的 ${titleOf(version)} 无法启动。`,
      ),
  ];
  return notes.filter((note) => typeof note === 'object' && note !== null);
}
