import { Gauge, Play } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { EvictionFrame, Workload } from '../../../world/api';
import { Button } from '../../kit/controls/Button';
import { Popover } from '../../kit/controls/Popover';
import { useText } from '../../kit/text/language';
import { useRun } from '../../state/store';
import { percent } from '../board/marks';
import { trafficText } from '../traffic/text';
import form from '../traffic/traffic.module.css';
import { useWorkload } from '../traffic/workload';
import { runContest, contestState } from './contest';
import { evictionText } from './text';

const POLICIES: EvictionFrame['policy'][] = [
  'noeviction',
  'allkeys-lru',
  'allkeys-lfu',
  'allkeys-random',
  'volatile-lru',
  'volatile-lfu',
  'volatile-random',
  'volatile-ttl',
];
const BY_WRITES: EvictionFrame['policy'][] = ['allkeys-lrm', 'volatile-lrm'];
const SAMPLES = [1, 3, 5, 10];
const SHARES = [0.05, 0.1, 0.25, 0.5];

interface Props {
  frame: EvictionFrame;
  onRun: (line: string) => void;
}

function Limit({ frame: { gauge, keyBytes, waking }, onRun }: Props): ReactNode {
  const text = useText(evictionText);
  const limit = (bytes: number): void => onRun(`CONFIG SET maxmemory ${Math.ceil(bytes)}`);
  return (
    <form
      className={form.form}
      action={(data) => limit(gauge.used + waking + Number(data.get('room')) * keyBytes)}
    >
      <div style={{ justifyContent: 'start', color: 'var(--ink)', fontSize: 13 }}>
        {text.roomBefore}
        <input
          className="field"
          style={{ width: '7em' }}
          type="number"
          name="room"
          required
          min={0}
          max={1e9}
          defaultValue={10}
          aria-label={`${text.roomBefore} … ${text.roomAfter}`}
        />
        {text.roomAfter}
      </div>
      <p>{text.roomNote}</p>
      <div>
        <Button label={text.noLimit} disabled={gauge.limit === 0} onClick={() => limit(0)} />
        <Button type="submit" look="primary" label={text.set} />
      </div>
    </form>
  );
}

/** Each sends the `CONFIG SET` that could be typed. */
export function Settings({ frame, onRun }: Props): ReactNode {
  const hasLrm = useRun(({ status }) => status?.version === '8.6');
  const text = useText(evictionText);
  return (
    <>
      <select
        className="field"
        aria-label={text.policy}
        value={frame.policy}
        onChange={({ target }) => onRun(`CONFIG SET maxmemory-policy ${target.value}`)}
      >
        {[...POLICIES, ...(hasLrm ? BY_WRITES : [])].map((policy) => (
          <option key={policy}>{policy}</option>
        ))}
      </select>
      <label>
        {text.samples}
        <select
          className="field"
          value={frame.samples}
          onChange={({ target }) => onRun(`CONFIG SET maxmemory-samples ${target.value}`)}
        >
          {[...new Set([...SAMPLES, frame.samples])].map((samples) => (
            <option key={samples}>{samples}</option>
          ))}
        </select>
      </label>
      <Popover button={{ label: text.limit, icon: Gauge }}>
        {(close) => (
          <Limit
            frame={frame}
            onRun={(line) => {
              close();
              onRun(line);
            }}
          />
        )}
      </Popover>
    </>
  );
}

/** The workload is the traffic panel's. */
export function ContestControls(): ReactNode {
  const text = useText(evictionText);
  const { access, accesses } = useText(trafficText);
  const workload = useWorkload();
  const { running } = useRun(contestState.of);
  const [share, setShare] = useState(0.25);
  return (
    <>
      <select
        className="field"
        aria-label={access}
        value={workload.access}
        onChange={({ target }) => useWorkload.setState({ access: target.value as Workload['access'] })}
      >
        {Object.entries(accesses).map(([value, name]) => (
          <option key={value} value={value}>
            {name}
          </option>
        ))}
      </select>
      <label>
        {text.fit}
        <select className="field" value={share} onChange={({ target }) => setShare(Number(target.value))}>
          {SHARES.map((value) => (
            <option key={value} value={value}>
              {percent(value)}
            </option>
          ))}
        </select>
      </label>
      <Button
        look="primary"
        icon={Play}
        label={text.compare}
        disabled={running}
        onClick={() => void runContest(workload, share)}
      />
    </>
  );
}
