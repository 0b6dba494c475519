import { RotateCcw, SlidersHorizontal } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Status } from '../../../world/api';
import { Button } from '../../kit/controls/Button';
import { Popover } from '../../kit/controls/Popover';
import { useText } from '../../kit/text/language';
import { administer } from '../../state/administer';
import { seenStatus, useRun } from '../../state/store';
import { keysText } from './text';
import './keys.css';

const IN_SIGHT = 2;

function restore(settings: Status['settings']): void {
  administer(settings.map((setting) => setting.restore).join('\n'));
}

/** This panel is always in sight, and often on a projector. */
function shownValue({ name, value }: Status['settings'][number]): string {
  if (value === '') return '""';
  return /(pass|auth)$/.test(name) ? '••••••' : value;
}

function List({ settings }: { settings: Status['settings'] }): ReactNode {
  const text = useText(keysText);
  return (
    <ul>
      {settings.map((setting) => (
        <li key={setting.name} className="setting">
          <span className="clip">
            {setting.name} <strong>{shownValue(setting)}</strong>{' '}
            <span className="soft">{text.default(setting.default || '""')}</span>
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
  );
}

/** A lowered limit explains a picture that a default server would not show, so it stays in sight. */
export function ChangedSettings(): ReactNode {
  const text = useText(keysText);
  const settings = useRun((state) => seenStatus(state)?.settings);
  if (!settings?.length) return null;
  const name = `${text.settings}: ${settings.length}`;
  return (
    <section className="settings" aria-label={text.settings}>
      <List settings={settings.slice(0, IN_SIGHT)} />
      <Popover
        button={{
          label: String(settings.length),
          'aria-label': name,
          title: name,
          icon: SlidersHorizontal,
          look: 'quiet',
        }}
      >
        {() => (
          <>
            <h2 className="panel-title menu-note">{text.settings}</h2>
            <List settings={settings} />
            {settings.length > 1 && <Button label={text.restoreAll} onClick={() => restore(settings)} />}
          </>
        )}
      </Popover>
    </section>
  );
}
