/** Fields whose every change is a console line. */
import { type FormEvent, type ReactNode, useState } from 'react';
import type { LinkQuality, NodeFrame } from '../../../../world/api';
import { Button } from '../../../kit/controls/Button';
import { useText } from '../../../kit/text/language';
import { lapse, throughput } from '../../../../narrative/format';
import { runHere } from '../../../state/seeking';
import { sentinelSetLines } from './lines';
import { controlText } from './text';
import styles from './controls.module.css';

const DELAYS = [100, 1000, 20_000, 100_000, 500_000, 2_000_000];
const BANDWIDTHS = [1024, 10 * 1024, 100 * 1024, 1024 * 1024];

interface FieldProps {
  name: string;
  value: string | number;
  /** Whole numbers, unless this says otherwise. */
  pattern?: string;
  lines: (value: string) => string;
}

export function Field({ name, value, pattern = '\\d+', lines }: FieldProps): ReactNode {
  const text = useText(controlText);
  const [typed, setTyped] = useState<string | null>(null);
  function apply(event: FormEvent): void {
    event.preventDefault();
    if (typed !== null) runHere(lines(typed));
    setTyped(null);
  }
  return (
    <form className={styles.field} onSubmit={apply}>
      <label>
        <code>{name}</code>
        <input
          className="field"
          required
          pattern={pattern}
          spellCheck={false}
          value={typed ?? value}
          onChange={({ target }) => setTyped(target.value.trim())}
        />
      </label>
      <Button type="submit" label={text.set} aria-label={`${text.set} ${name}`} disabled={typed === null} />
    </form>
  );
}

/** Shows the first one's values. */
export function SentinelFields({ nodes }: { nodes: NodeFrame[] }): ReactNode {
  const [master] = nodes.flatMap(({ sentinel }) => sentinel?.masters ?? []);
  if (!master) return null;
  const values = {
    quorum: master.quorum,
    'down-after-milliseconds': master.downAfter,
    'failover-timeout': master.failoverTimeout,
  };
  return Object.entries(values).map(([name, value]) => (
    <Field
      key={name}
      {...{ name, value }}
      lines={(typed) => sentinelSetLines(nodes, master.name, name, typed)}
    />
  ));
}

export function ConfigField({
  nodes,
  name,
  value,
}: { nodes: NodeFrame[] } & Pick<FieldProps, 'name' | 'value'>): ReactNode {
  return (
    <Field
      {...{ name, value }}
      lines={(typed) => nodes.map(({ port }) => `:on ${port} CONFIG SET ${name} ${typed}`).join('\n')}
    />
  );
}

/** `line` is the start of a `:link` line. */
export function QualityFields({ line, quality }: { line: string; quality: LinkQuality }): ReactNode {
  const text = useText(controlText);
  const including = (options: number[], value: number | null): number[] =>
    [...new Set([...options, ...(value === null ? [] : [value])])].sort((a, b) => a - b);
  return (
    <div className={styles.row}>
      <label>
        {text.delay}
        <select
          className="field"
          value={quality.delay}
          onChange={({ target }) => runHere(`${line} delay ${Number(target.value) / 1000}ms`)}
        >
          {including(DELAYS, quality.delay).map((delay) => (
            <option key={delay} value={delay}>
              {lapse(delay)}
            </option>
          ))}
        </select>
      </label>
      <label>
        {text.bandwidth}
        <select
          className="field"
          value={quality.bytesPerSecond ?? 'off'}
          onChange={({ target: { value } }) =>
            runHere(`${line} bandwidth ${value === 'off' ? value : `${Math.ceil(Number(value) / 1024)}kb`}`)
          }
        >
          {including(BANDWIDTHS, quality.bytesPerSecond).map((limit) => (
            <option key={limit} value={limit}>
              {throughput(limit)}
            </option>
          ))}
          <option value="off">{text.unlimited}</option>
        </select>
      </label>
    </div>
  );
}
