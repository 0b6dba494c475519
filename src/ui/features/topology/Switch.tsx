import type { ReactNode } from 'react';
import type { Topology } from '../../../world/api';
import { useText } from '../../kit/text/language';
import { topologyText } from '../../narration/topology-text';
import { startTopology } from '../../state/runs';
import { useRun } from '../../state/store';
import './switch.css';

const TOPOLOGIES: Topology[] = ['single', 'replicas', 'sentinel', 'cluster'];

/** What the run is made of. A narrow header has a menu in place of the four buttons. */
export function TopologySwitch({ children }: { children: ReactNode }): ReactNode {
  const text = useText(topologyText);
  const current = useRun(({ status }) => status?.topology ?? 'single');
  const version = useRun(({ status }) => status?.version ?? '7.0');
  return (
    <div className="topology">
      <div className="topology-buttons" role="group" aria-label={text.topology}>
        {TOPOLOGIES.map((topology) => (
          <button
            key={topology}
            type="button"
            aria-pressed={topology === current}
            title={topology === current ? text.about[topology] : `${text.about[topology]} ${text.switchHint}`}
            onClick={() => topology !== current && startTopology(topology, version)}
          >
            {text.topologies[topology]}
          </button>
        ))}
      </div>
      <select
        className="field topology-menu"
        aria-label={text.topology}
        title={text.switchHint}
        value={current}
        onChange={({ target }) => startTopology(TOPOLOGIES[target.selectedIndex]!, version)}
      >
        {TOPOLOGIES.map((topology) => (
          <option key={topology} value={topology}>
            {text.topologies[topology]}
          </option>
        ))}
      </select>
      {children}
    </div>
  );
}
