import { Keyboard } from 'lucide-react';
import type { ReactNode } from 'react';
import { Popover } from '../kit/controls/Popover';
import { useText } from '../kit/text/language';
import { chordLabel, SHORTCUTS } from '../state/keymap';
import { shellText } from './text';

function keycaps(chords: string[]): ReactNode {
  return chords.map((chord) => (
    <kbd key={chord} className="keycap">
      {chordLabel(chord)}
    </kbd>
  ));
}

export function ShortcutsMenu(): ReactNode {
  const text = useText(shellText);
  return (
    <Popover button={{ label: text.shortcuts, icon: Keyboard, iconOnly: true, look: 'quiet' }}>
      {() => (
        <>
          <table className="shortcuts">
            <thead className="panel-title">
              <tr>
                <th>{text.action}</th>
                <th>{text.key}</th>
                <th>{text.whileTyping}</th>
              </tr>
            </thead>
            <tbody>
              {SHORTCUTS.map(({ name, plain, typing }) => (
                <tr key={name}>
                  <td>{text.actions[name]}</td>
                  <td>{keycaps(plain)}</td>
                  <td>{keycaps(typing)}</td>
                </tr>
              ))}
            </tbody>
          </table>
          <p className="menu-note">{text.consoleKeys}</p>
        </>
      )}
    </Popover>
  );
}
