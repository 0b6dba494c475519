import { Cable, Pencil, Play, Scissors, Square, ZoomIn, ZoomOut } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { NetworkFrame } from '../../../../world/api';
import { Button } from '../../../kit/controls/Button';
import { Popover } from '../../../kit/controls/Popover';
import { useText } from '../../../kit/text/language';
import { runHere } from '../../../state/seeking';
import { useRun } from '../../../state/store';
import { diagram, PANES } from '../common/moment';
import { SPANS } from '../common/page';
import { ConfDialog, EditMenu } from './EditMenu';
import { appLine } from './lines';
import { PartitionMenu } from './PartitionMenu';
import { controlText } from './text';
import styles from './controls.module.css';

function Looking({ clients }: { clients: boolean }): ReactNode {
  const text = useText(controlText);
  const heartbeats = useRun((cursor) => cursor.heartbeats);
  const app = useRun((cursor) => cursor.app);
  const { panes, span } = useRun(diagram.of);
  const zoom = (by: 1 | -1): ReactNode => {
    const next = SPANS[SPANS.indexOf(span) + by];
    return (
      <Button
        look="quiet"
        iconOnly
        icon={by === 1 ? ZoomOut : ZoomIn}
        label={by === 1 ? text.longer : text.shorter}
        disabled={next === undefined || panes === 'graph'}
        onClick={() => diagram.set({ span: next })}
      />
    );
  };
  return (
    <div className={styles.looking}>
      <label title={text.heartbeatsHint}>
        <input
          type="checkbox"
          checked={heartbeats}
          onChange={() => useRun.setState({ heartbeats: !heartbeats })}
        />
        {text.heartbeats}
      </label>
      {clients && (
        <label title={text.requestsHint}>
          <input type="checkbox" checked={app} onChange={() => useRun.setState({ app: !app })} />
          {text.requests}
        </label>
      )}
      <select
        className="field"
        aria-label={text.panes}
        title={text.panes}
        value={panes}
        onChange={({ target }) => diagram.set({ panes: PANES[target.selectedIndex] })}
      >
        {PANES.map((option) => (
          <option key={option} value={option}>
            {text.paneNames[option]}
          </option>
        ))}
      </select>
      {zoom(1)}
      {zoom(-1)}
    </div>
  );
}

export function Toolbar({ frame }: { frame: NetworkFrame }): ReactNode {
  const text = useText(controlText);
  const [pasting, setPasting] = useState(false);
  const writing = frame.app?.running;
  return (
    <div className={styles.toolbar}>
      <Button
        look="quiet"
        icon={writing ? Square : Play}
        label={writing ? text.stopApp : text.startApp}
        title={text.appHint}
        onClick={() => runHere(writing ? ':app off' : appLine(frame))}
      />
      <Popover
        placement="top-start"
        button={{ look: 'quiet', icon: Pencil, label: text.edit, title: text.edit }}
      >
        {(close) => (
          <EditMenu
            frame={frame}
            onPaste={() => {
              close();
              setPasting(true);
            }}
          />
        )}
      </Popover>
      <Popover
        placement="top-start"
        button={{ look: 'quiet', icon: Scissors, label: text.partition, title: text.partition }}
      >
        {(close) => <PartitionMenu frame={frame} onClose={close} />}
      </Popover>
      {frame.links.some(({ cut }) => cut) && (
        <Button icon={Cable} label={text.heal} title=":heal" onClick={() => runHere(':heal')} />
      )}
      <Looking clients={frame.clients.length > 0} />
      {pasting && <ConfDialog onClose={() => setPasting(false)} />}
    </div>
  );
}
