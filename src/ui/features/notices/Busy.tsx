import { Square } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../../kit/controls/Button';
import { useText } from '../../kit/text/language';
import { useRun } from '../../state/store';
import { stopWork } from '../../state/work';
import { sessionText } from './busy-text';
import './busy.css';

export function Busy(): ReactNode {
  const text = useText(sessionText);
  const busy = useRun((session) => session.busy);
  if (!busy) return null;
  return (
    <div className="busy">
      <label>
        <span role="status">{text.tasks[busy.task]}</span>
        <progress value={busy.fraction ?? undefined} />
      </label>
      <Button icon={Square} label={text.stop} onClick={stopWork} />
    </div>
  );
}
