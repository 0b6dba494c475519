/** The parts of sharing that are always on the page. The dialog's code is fetched when it is opened. */
import { FileUp, Share2 } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { Button } from '../../kit/controls/Button';
import { Fallible } from '../../kit/controls/Fallible';
import { lazyComponent } from '../../kit/lazy';
import { catalogue, useText } from '../../kit/text/language';
import { openDropped } from './opener';
import { closeShare, showShare, useShare } from '../../state/sharing';
import './drop.css';

const TEXT = catalogue(
  {
    share: 'Share',
    hint: 'Share: a link, a picture or a file',
    drop: 'Drop a run, a lesson, a dump.rdb, an AOF or a redis.conf',
  },
  {
    share: '分享',
    hint: '分享：链接、图片或文件',
    drop: '松开即可打开记录、课程、dump.rdb、AOF 或 redis.conf',
  },
);

const ShareDialog = lazyComponent(async () => (await import('./ShareDialog')).ShareDialog, closeShare);

export function ShareButton(): ReactNode {
  const text = useText(TEXT);
  return (
    <Button look="quiet" icon={Share2} label={text.share} title={text.hint} onClick={() => showShare()} />
  );
}

export function Sharing(): ReactNode {
  const subject = useShare((share) => share.subject);
  return (
    <Fallible subject={subject} fallback={null}>
      {subject && <ShareDialog subject={subject} />}
    </Fallible>
  );
}

/** The whole page takes a dropped file. */
export function DropZone(): ReactNode {
  const text = useText(TEXT);
  const [over, setOver] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const onDrag = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      const taken = event.defaultPrevented;
      event.preventDefault();
      setOver(event.type === 'dragover' || (event.type === 'dragleave' && event.relatedTarget !== null));
      if (event.type !== 'drop' || taken) return;
      closeShare();
      openDropped(event.dataTransfer);
    };
    for (const type of ['dragover', 'dragleave', 'drop'] as const)
      addEventListener(type, onDrag, { signal: listening.signal });
    return () => listening.abort();
  }, []);
  return (
    over && (
      <div className="drop-zone">
        <FileUp size={40} aria-hidden />
        {text.drop}
      </div>
    )
  );
}
