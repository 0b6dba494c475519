/** What can be done to the machine. Each button issues a console line, so the run replays. */
import { Download, HardDrive, Power, RotateCw, Skull } from 'lucide-react';
import type { ReactNode } from 'react';
import type { FilesFrame } from '../../../world/api';
import { Button } from '../../kit/controls/Button';
import { Popover } from '../../kit/controls/Popover';
import { byteSize } from '../../kit/drawing/format';
import { useText } from '../../kit/text/language';
import { microseconds } from '../../kit/text/microseconds';
import { seenStatus, useRun } from '../../state/store';
import { downloadDisk } from './download';
import { diskText } from './text';
import styles from './disk.module.css';

const CONDITIONS = ['slow', 'full', 'ok'] as const;

export function Machine({ disk, onRun }: { disk: FilesFrame; onRun: (line: string) => void }): ReactNode {
  const text = useText(diskText);
  const running = useRun((state) => seenStatus(state)?.running ?? true);
  const { speed, used, capacity } = disk;
  return (
    <span className={styles.machine}>
      <Button
        icon={Skull}
        label={text.kill[0]}
        title={text.kill[1]}
        disabled={!running}
        onClick={() => onRun(':crash')}
      />
      <Button icon={Power} label={text.power[0]} title={text.power[1]} onClick={() => onRun(':powercut')} />
      <Button
        icon={RotateCw}
        label={text.restart[0]}
        title={text.restart[1]}
        data-urged={!running}
        onClick={() => onRun(':restart')}
      />
      <Popover
        placement="top-start"
        button={{
          icon: HardDrive,
          label: used >= capacity ? text.full : text.speed(microseconds(speed.syncMicros)),
        }}
      >
        {(close) => (
          <div onClick={close}>
            {CONDITIONS.map((condition) => (
              <button
                key={condition}
                type="button"
                className="menu-item"
                onClick={() => onRun(`:disk ${condition}`)}
              >
                <span className="two-lines">
                  <strong>{text.conditions[condition][0]}</strong>
                  <span className="soft">{text.conditions[condition][1]}</span>
                </span>
              </button>
            ))}
            {disk.files.length > 0 && (
              <button type="button" className="menu-item" onClick={() => void downloadDisk()}>
                <Download size={15} aria-hidden />
                {text.download(byteSize(used))}
              </button>
            )}
          </div>
        )}
      </Popover>
    </span>
  );
}
