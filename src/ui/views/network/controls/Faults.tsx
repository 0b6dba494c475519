import type { ReactNode } from 'react';
import type { NodeState } from '../../../../world/api';
import { Button } from '../../../kit/controls/Button';
import { useText } from '../../../kit/text/language';
import { injectFault, runHere } from '../../../state/seeking';
import { controlText } from './text';
import styles from './controls.module.css';

type Fault = keyof (typeof controlText)['en']['faults'];

const OFFERED: Record<NodeState, Fault[]> = {
  up: ['crash', 'powercut', 'pause'],
  paused: ['resume', 'crash', 'powercut'],
  down: ['restart'],
  off: ['restart'],
};
const REPAIRS: Fault[] = ['restart', 'resume', 'heal'];

interface Props {
  /** A port, a host or an application. */
  target: string;
  state: NodeState;
  cut: boolean;
  onDone: () => void;
}

export function Faults({ target, state, cut, onDone }: Props): ReactNode {
  const text = useText(controlText);
  const faults: Fault[] = [...OFFERED[state], cut ? 'heal' : 'isolate'];
  return (
    <div className={styles.row}>
      {faults.map((fault) => (
        <Button
          key={fault}
          label={text.faults[fault]}
          title={`${text.faultHints[fault]} (:${fault} ${target})`}
          data-fault={!REPAIRS.includes(fault)}
          onClick={() => {
            (REPAIRS.includes(fault) ? runHere : injectFault)(`:${fault} ${target}`);
            onDone();
          }}
        />
      ))}
    </div>
  );
}
