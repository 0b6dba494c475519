import { Cable, ChartNoAxesGantt, Eye, Pencil, Play, Scissors, Square, Zap } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { NetworkFrame, Site } from '../../../../world/api';
import { Button } from '../../../kit/controls/Button';
import { Popover } from '../../../kit/controls/Popover';
import { useText } from '../../../kit/text/language';
import { injectFault, runHere } from '../../../state/seeking';
import { useRun } from '../../../state/store';
import { diagram } from '../common/moment';
import { ConfDialog, EditMenu } from './EditMenu';
import { appLine, masterToCrash } from './lines';
import { PartitionMenu } from './PartitionMenu';
import { controlText } from './text';
import styles from './controls.module.css';

function Looking({ clients }: { clients: boolean }): ReactNode {
  const text = useText(controlText);
  const heartbeats = useRun((cursor) => cursor.heartbeats);
  const app = useRun((cursor) => cursor.app);
  return (
    <div className={styles.card}>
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
    </div>
  );
}

interface Props {
  frame: NetworkFrame;
  /** The chosen node. */
  node: Site;
  /** Stands at the end, in place of the switch to the sequence diagram. */
  children?: ReactNode;
}

export function Toolbar({ frame, node, children }: Props): ReactNode {
  const text = useText(controlText);
  const [pasting, setPasting] = useState(false);
  const writing = frame.app?.running;
  const { sequence } = useRun(diagram.of);
  const victim = masterToCrash(frame, node);
  return (
    <div className={styles.toolbar}>
      <Button
        icon={Zap}
        label={frame.topology === 'cluster' ? text.crashAMaster : text.crashMaster}
        title={victim && `:crash ${victim.port}`}
        data-fault={victim !== undefined}
        data-main
        disabled={!victim}
        onClick={() => injectFault(`:crash ${victim!.port}`)}
      />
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
      <div className={styles.looking}>
        <Popover
          placement="top-end"
          button={{ look: 'quiet', icon: Eye, label: text.show, title: text.show }}
        >
          {() => <Looking clients={frame.clients.length > 0} />}
        </Popover>
        {children ?? (
          <Button
            look="quiet"
            icon={ChartNoAxesGantt}
            label={text.sequence}
            title={text.sequenceHint}
            aria-pressed={sequence}
            onClick={() => diagram.set({ sequence: !sequence })}
          />
        )}
      </div>
      {pasting && <ConfDialog onClose={() => setPasting(false)} />}
    </div>
  );
}
