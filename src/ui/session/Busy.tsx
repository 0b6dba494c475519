import { Square } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../controls/Button';
import { useText } from '../text/language';
import { useSession } from './store';
import { sessionText } from './text';
import { stopWork } from './work';
import './busy.css';

export function Busy(): ReactNode {
  const text = useText(sessionText);
  const busy = useSession((session) => session.busy);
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
