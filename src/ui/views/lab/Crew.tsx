import { Pause, Play, Power, StepForward, Zap } from 'lucide-react';
import type { ReactNode } from 'react';
import type { LabFrame } from '../../../world/labs/api';
import { Button } from '../../kit/controls/Button';
import { useText } from '../../kit/text/language';
import { steer } from './actions';
import styles from './lab.module.css';
import { labText } from './text';

/** Each worker's buttons: step, pause and crash. */
export function Crew({ frame: { workers, running, byHand } }: { frame: LabFrame }): ReactNode {
  const text = useText(labText);
  const small = { look: 'quiet', iconOnly: true, disabled: !running } as const;
  return (
    <div className={styles.crew}>
      {workers.map(({ name, state }) => {
        const crashed = state === 'crashed';
        return (
          <div key={name} data-state={state}>
            <Button
              icon={StepForward}
              label={name}
              aria-label={text.step(name)}
              title={text.step(name)}
              data-repeats
              disabled={crashed || !running}
              onClick={() => steer('step', name)}
            />
            {state === 'paused' || (state === 'held' && !byHand) ? (
              <Button
                {...small}
                icon={Play}
                label={text.resume(name)}
                onClick={() => steer('resume', name)}
              />
            ) : (
              <Button
                {...small}
                icon={Pause}
                label={text.pauseWorker(name)}
                disabled={crashed || !running}
                onClick={() => steer('pause', name)}
              />
            )}
            <Button
              {...small}
              icon={crashed ? Power : Zap}
              label={crashed ? text.restart(name) : text.crash(name)}
              onClick={() => steer(crashed ? 'resume' : 'crash', name)}
            />
          </div>
        );
      })}
    </div>
  );
}
