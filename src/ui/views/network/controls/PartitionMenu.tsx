import { type ReactNode, useState } from 'react';
import type { NetworkFrame, Site } from '../../../../world/api';
import { Button } from '../../../kit/controls/Button';
import { useText } from '../../../kit/text/language';
import { injectFault } from '../../../state/seeking';
import { networkText } from '../common/text';
import { controlText } from './text';
import styles from './controls.module.css';

export function PartitionMenu({ frame, onClose }: { frame: NetworkFrame; onClose: () => void }): ReactNode {
  const [text, names] = [useText(controlText), useText(networkText)];
  const [ticked, setTicked] = useState<Site[]>([]);
  const [oneWay, setOneWay] = useState(false);
  const machines = [
    ...frame.nodes.map(({ site, name, role }) => ({ site, name: `${name} · ${names.shortRoles[role]}` })),
    ...frame.clients.map((site) => ({ site, name: site === frame.app?.site ? names.app : site })),
  ];
  const side = (near: boolean): Site[] =>
    machines.map(({ site }) => site).filter((site) => ticked.includes(site) === near);
  const line = `:partition ${side(true).join(' ')} ${oneWay ? '->' : '/'} ${side(false).join(' ')}`;
  return (
    <div className={styles.card}>
      <p className="soft">{text.partitionNote}</p>
      <div className={styles.choices}>
        {machines.map(({ site, name }) => (
          <label key={site}>
            <input
              type="checkbox"
              checked={ticked.includes(site)}
              onChange={({ target }) =>
                setTicked(target.checked ? [...ticked, site] : ticked.filter((other) => other !== site))
              }
            />
            {name}
          </label>
        ))}
      </div>
      <div className={styles.row}>
        <Button
          look="primary"
          label={text.cut}
          disabled={side(true).length === 0 || side(false).length === 0}
          onClick={() => {
            injectFault(line);
            onClose();
          }}
        />
        <label>
          <input type="checkbox" checked={oneWay} onChange={() => setOneWay(!oneWay)} />
          {text.oneWay}
        </label>
      </div>
    </div>
  );
}
