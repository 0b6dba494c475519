import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { NetworkFrame, NodeKind } from '../../../../world/api';
import { Button } from '../../../kit/controls/Button';
import { Dialog } from '../../../kit/controls/Dialog';
import { useText } from '../../../kit/text/language';
import { runHere } from '../../../state/seeking';
import { ConfigField, QualityFields, SentinelFields } from './Fields';
import { addMemberLines, confLine } from './lines';
import { controlText } from './text';
import styles from './controls.module.css';

const EXAMPLE_CONF =
  'port 26390\nsentinel monitor mymaster 127.0.0.1 6379 2\nsentinel down-after-milliseconds mymaster 5000';

export function ConfDialog({ onClose }: { onClose: () => void }): ReactNode {
  const text = useText(controlText);
  const [conf, setConf] = useState('');
  return (
    <Dialog title="sentinel.conf" className={styles.conf ?? ''} onClose={onClose}>
      <p className="soft">{text.confNote}</p>
      <textarea
        aria-label="sentinel.conf"
        data-autofocus
        rows={10}
        spellCheck={false}
        placeholder={EXAMPLE_CONF}
        value={conf}
        onChange={({ target }) => setConf(target.value)}
      />
      <Button
        look="primary"
        label={text.confStart}
        disabled={conf.trim() === ''}
        onClick={() => {
          runHere(confLine(conf));
          onClose();
        }}
      />
    </Dialog>
  );
}

export function EditMenu({ frame, onPaste }: { frame: NetworkFrame; onPaste: () => void }): ReactNode {
  const text = useText(controlText);
  const running = (kind: NodeKind) => frame.nodes.filter((node) => node.kind === kind && node.state === 'up');
  const [sentinels, members] = [running('sentinel'), running('cluster')];
  const timeout = members[0]?.cluster?.nodeTimeoutMs;
  const kinds =
    frame.topology === 'cluster' ? (['cluster'] as const) : (['replica', 'sentinel', 'node'] as const);
  const adding = (kind: string): string => (kind === 'cluster' ? addMemberLines(frame) : `:add ${kind}`);
  return (
    <div className={styles.card}>
      <h3 className="panel-title">{text.add}</h3>
      <div className={styles.row}>
        {kinds.map((kind) => (
          <Button
            key={kind}
            icon={Plus}
            label={text.kinds[kind]}
            title={adding(kind)}
            onClick={() => runHere(adding(kind))}
          />
        ))}
        {frame.topology !== 'cluster' && <Button label={text.pasteConf} onClick={onPaste} />}
      </div>
      {sentinels.length > 0 && <h3 className="panel-title">{text.allSentinels}</h3>}
      <SentinelFields nodes={sentinels} />
      {timeout !== undefined && (
        <>
          <h3 className="panel-title">{text.allMembers}</h3>
          <ConfigField nodes={members} name="cluster-node-timeout" value={timeout} />
        </>
      )}
      <h3 className="panel-title">{text.allLinks}</h3>
      <QualityFields line=":link" quality={frame.usual} />
      <p className="soft">{text.editNote}</p>
    </div>
  );
}
