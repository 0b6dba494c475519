import { FolderClock, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../../kit/controls/Button';
import { Popover } from '../../kit/controls/Popover';
import { lazy } from '../../kit/lazy';
import { useText } from '../../kit/text/language';
import { newRun } from '../../state/runs';
import { runsText } from './text';
import './runs.css';

/** It is fetched ahead, once the prompt stands. */
export const runListCode = lazy(() => import('./RunList'));

export function Runs(): ReactNode {
  const text = useText(runsText);
  const list = runListCode.use(false);
  return (
    <>
      <Popover button={{ label: text.runs, title: text.runs, icon: FolderClock, look: 'quiet' }}>
        {(close) => list && <list.RunList close={close} />}
      </Popover>
      <Button look="quiet" icon={Plus} label={text.newRun} title={text.newRunHint} onClick={newRun} />
    </>
  );
}
