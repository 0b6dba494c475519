/** Starts and stops background traffic, by the lines that could be typed. */
import { Activity } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Workload } from '../../../world/api';
import { Button } from '../../kit/controls/Button';
import { Popover } from '../../kit/controls/Popover';
import { useText } from '../../kit/text/language';
import { look } from '../../state/connection';
import { useRun } from '../../state/store';
import { trafficText } from './text';
import { useWorkload } from './workload';
import styles from './traffic.module.css';

const SECOND = 1e6;
const BOUNDS = {
  rate: { min: 1 },
  keys: { min: 1 },
  reads: { min: 0, max: 100 },
  size: { min: 1 },
  ttl: { min: 0 },
  jitter: { min: 0 },
};

function workloadOf(form: FormData): Workload {
  const number = (name: keyof typeof BOUNDS): number => Number(form.get(name));
  return {
    rate: number('rate'),
    keys: number('keys'),
    access: form.get('access') as Workload['access'],
    reads: number('reads'),
    size: { least: number('size'), most: number('size') },
    ttl: number('ttl') * SECOND,
    jitter: number('jitter') * SECOND,
    prefix: form.get('prefix') as string,
  };
}

/** At each change, so that the comparison can use a workload that was never started. */
function remember(form: HTMLFormElement): void {
  if (form.checkValidity()) useWorkload.setState(workloadOf(new FormData(form)));
}

function TrafficForm({ onRun }: { onRun: (line: string) => void }): ReactNode {
  const text = useText(trafficText);
  const [last] = useState(useWorkload.getState);
  const running = useRun(({ status }) => status?.traffic);
  const values = { ...last, size: last.size.most, ttl: last.ttl / SECOND, jitter: last.jitter / SECOND };
  async function start(form: FormData): Promise<void> {
    const line = await look((world) => world.trafficLine(workloadOf(form)));
    if (line) onRun(line);
  }
  return (
    <form className={styles.form} action={start} onChange={({ currentTarget }) => remember(currentTarget)}>
      <p>{text.about}</p>
      {(Object.keys(BOUNDS) as (keyof typeof BOUNDS)[]).map((name) => (
        <label key={name}>
          {text.fields[name]}
          <input
            className="field"
            type="number"
            required
            name={name}
            defaultValue={values[name]}
            {...BOUNDS[name]}
          />
        </label>
      ))}
      <label className={styles.wide}>
        {text.access}
        <select className="field" name="access" defaultValue={last.access}>
          {Object.entries(text.accesses).map(([access, name]) => (
            <option key={access} value={access}>
              {name}
            </option>
          ))}
        </select>
      </label>
      <label>
        {text.prefix}
        <input className="field" required name="prefix" pattern="[^\s'\x22]+" defaultValue={last.prefix} />
      </label>
      <div>
        {text.clock}
        <Button type="submit" look="primary" label={text.start} />
      </div>
      {running?.map(({ line, workload, counts }) => (
        <div key={line} className={styles.running}>
          <span>
            <code>{line}</code>
            {text.counts(counts.replies, counts.errors)}
          </span>
          <Button label={text.stop} onClick={() => onRun(`:traffic off ${workload.prefix}`)} />
        </div>
      ))}
    </form>
  );
}

export function TrafficPanel({ onRun }: { onRun: (line: string) => void }): ReactNode {
  const text = useText(trafficText);
  const running = useRun(({ status }) => status?.traffic.length ?? 0);
  const style = running > 0 ? { color: 'var(--new-ink)' } : undefined;
  const label = running > 0 ? `${text.traffic} · ${running}` : text.traffic;
  return (
    <Popover button={{ label, icon: Activity, look: 'quiet', style }}>
      {(close) => (
        <TrafficForm
          onRun={(line) => {
            close();
            onRun(line);
          }}
        />
      )}
    </Popover>
  );
}
