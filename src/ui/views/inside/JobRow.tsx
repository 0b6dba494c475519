/** The main things that people come for, in one click each. */
import type { ReactNode } from 'react';
import { Button } from '../../kit/controls/Button';
import { useText } from '../../kit/text/language';
import { insideText } from './text';
import { JOBS } from './jobs';
import styles from './inside.module.css';

export function JobRow(): ReactNode {
  const text = useText(insideText).jobs;
  return (
    <div className={styles.jobs}>
      {(Object.keys(JOBS) as (keyof typeof JOBS)[]).map((job) => (
        <Button
          key={job}
          label={text[job]}
          look={job === 'course' ? 'primary' : undefined}
          data-job={job}
          onClick={JOBS[job]}
        />
      ))}
    </div>
  );
}
