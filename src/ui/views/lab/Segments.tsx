import type { ReactNode } from 'react';
import styles from './lab.module.css';

interface Props<Value> {
  label: string;
  options: [value: Value, label: string][];
  value: Value | null;
  onChange: (value: Value) => void;
}

export function Segments<Value>({ label, options, value, onChange }: Props<Value>): ReactNode {
  return (
    <div className={styles.segments} role="group" aria-label={label}>
      {options.map(([option, name]) => (
        <button key={name} type="button" aria-pressed={option === value} onClick={() => onChange(option)}>
          {name}
        </button>
      ))}
    </div>
  );
}
