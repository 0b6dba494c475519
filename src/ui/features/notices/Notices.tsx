import { CircleAlert, Info, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Banner } from '../../kit/controls/Banner';
import { Button } from '../../kit/controls/Button';
import { type Language, useLanguage } from '../../kit/text/language';
import { features } from '../../state/features';
import { dismiss, type Notice, useNotices } from '../../state/notices';
import { openRun } from '../../state/runs';
import { showShare } from '../../state/sharing';
import { noticeText } from './text';

function wording(
  notice: Notice,
  language: Language,
): { tone: 'info' | 'warning' | 'error'; message: string } {
  const text = noticeText[language];
  switch (notice.kind) {
    case 'storage':
      return { tone: 'error', message: text.storage };
    case 'unreadable':
      return { tone: 'error', message: text.unreadable(notice.problem?.[language] ?? text.goneOrForeign) };
    case 'refused':
      return { tone: 'error', message: text.refused[notice.source] + notice.problem[language] };
    case 'cutShort':
      return { tone: 'warning', message: text.cutShort(notice.done) };
    case 'linkUnfinished':
      return { tone: 'warning', message: text.linkUnfinished };
    case 'release':
      return { tone: 'info', message: text.release };
    case 'unfinished':
      return { tone: 'warning', message: text.unfinished };
    case 'partial':
      return { tone: 'warning', message: text.partial(notice.done, notice.total) };
    case 'diverged':
      return {
        tone: 'warning',
        message:
          notice.in === 'unchecked'
            ? text.unchecked
            : text.diverged(
                notice.line === null ? text.ending : text.line(notice.line + 1, notice.text),
                text.differs[notice.in],
              ),
      };
    case 'rewound':
      return { tone: 'info', message: text.rewound(notice.dropped) };
    case 'rewoundTo':
      return { tone: 'info', message: text.rewoundTo(notice.at) };
    case 'fileMissing':
      return { tone: 'warning', message: text.fileMissing(notice.line + 1) };
    case 'backup':
      return { tone: 'info', message: text.backup };
    case 'tooHeavy':
      return { tone: 'warning', message: text.tooHeavy };
    case 'terminated':
      return { tone: 'warning', message: text.terminated };
    case 'crashed':
      return { tone: 'error', message: text.crashed(notice.message) };
    case 'unavailable':
      return { tone: 'error', message: text.unavailable(notice.message) };
  }
}

/** `only` is for a page that covers the stage. */
export function Notices({ only }: { only?: Notice['kind'] }): ReactNode {
  const language = useLanguage((state) => state.language);
  const text = noticeText[language];
  const shown = useNotices((state) => state.notices).filter(({ kind }) => kind === (only ?? kind));
  return shown.map((notice) => {
    const { tone, message } = wording(notice, language);
    return (
      <Banner
        key={notice.kind}
        kind={notice.kind}
        tone={tone}
        icon={tone === 'info' ? Info : CircleAlert}
        text={message}
      >
        {notice.kind === 'storage' && <Button label={text.saveFile} onClick={() => showShare()} />}
        {notice.kind === 'backup' && (
          <Button label={text.saveBackup} onClick={() => void features.saveBackup()} />
        )}
        {notice.kind === 'fileMissing' && (
          <Button label={text.chooseFile} onClick={() => features.chooseMissing(notice.line)} />
        )}
        {'run' in notice && <Button label={text.open[notice.kind]} onClick={() => openRun(notice.run)} />}
        {'act' in notice && <Button label={text.act[notice.kind]} onClick={notice.act} />}
        <Button look="quiet" icon={X} iconOnly label={text.dismiss} onClick={() => dismiss(notice.kind)} />
      </Banner>
    );
  });
}
