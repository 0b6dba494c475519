import { RotateCcw } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Status } from '../../../world/api';
import { Button } from '../../kit/controls/Button';
import { useText } from '../../kit/text/language';
import { administer } from '../../state/administer';
import { seenStatus, useRun } from '../../state/store';
import { keysText } from './text';

function restore(settings: Status['settings']): void {
  administer(settings.map((setting) => setting.restore).join('\n'));
}

/** This panel is always in sight, and often on a projector. */
function shownValue({ name, value }: Status['settings'][number]): string {
  if (value === '') return '""';
  return /(pass|auth)$/.test(name) ? '••••••' : value;
}

/** A lowered limit explains a picture that a default server would not show, so it stays in sight. */
export function ChangedSettings(): ReactNode {
  const text = useText(keysText);
  const settings = useRun((state) => seenStatus(state)?.settings);
  if (!settings?.length) return null;
  return (
    <section className="settings">
      <h2 className="panel-title">{text.settings}</h2>
      <ul>
        {settings.map((setting) => (
          <li key={setting.name}>
            <span className="two-lines">
              <span className="setting-name">{setting.name}</span>
              <span className="clip">
                <strong>{shownValue(setting)}</strong>{' '}
                <span className="soft">{text.default(setting.default || '""')}</span>
              </span>
            </span>
            <Button
              look="quiet"
              icon={RotateCcw}
              iconOnly
              label={text.restore(setting.name)}
              onClick={() => restore([setting])}
            />
          </li>
        ))}
      </ul>
      {settings.length > 1 && <Button label={text.restoreAll} onClick={() => restore(settings)} />}
    </section>
  );
}
