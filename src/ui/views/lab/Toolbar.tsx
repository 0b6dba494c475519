import { Dices, RotateCcw, SkipForward, SlidersHorizontal } from 'lucide-react';
import type { ReactNode } from 'react';
import type { LabFrame } from '../../../world/labs/api';
import { Button } from '../../kit/controls/Button';
import { Popover } from '../../kit/controls/Popover';
import { useText } from '../../kit/text/language';
import { useLesson } from '../../state/lesson';
import { runHere } from '../../state/seeking';
import { start, startAfresh } from './actions';
import { FindButton } from './Finder';
import { Segments } from './Segments';
import { labText, useSay } from './text';
import styles from './lab.module.css';

const WAITS = ['1s', '5s', '30s'];

function Controls({ frame }: { frame: LabFrame }): ReactNode {
  const text = useText(labText);
  const say = useSay();
  const inLesson = useLesson((state) => state.open);
  const { card, controls } = frame;
  return (
    <div className={styles.controls}>
      {Object.entries(card.controls).map(([name, { label, values, unit }]) => (
        <div key={name}>
          {say(label)}
          <Segments
            label={say(label)}
            options={values.map((value) => [
              value,
              `${value}${unit === '%' ? unit : unit ? ` ${unit}` : ''}`,
            ])}
            value={controls[name]!}
            onChange={(value) => void start(card, { ...frame, controls: { ...controls, [name]: value } })}
          />
        </div>
      ))}
      <div>
        <span className="soft">{text.controlsNote}</span>
        {!inLesson && (
          <Button icon={Dices} label={text.newSeed} onClick={() => void startAfresh(card, frame)} />
        )}
      </div>
    </div>
  );
}

export function Toolbar({ frame, children }: { frame: LabFrame; children: ReactNode }): ReactNode {
  const text = useText(labText);
  const { card, version, byHand, running, now } = frame;
  return (
    <footer className={styles.toolbar}>
      <Segments
        label={text.mode}
        options={[
          [false, text.traffic],
          [true, text.byHand],
        ]}
        value={byHand}
        onChange={(mode) => void start(card, { version, controls: {}, byHand: mode })}
      />
      {byHand ? (
        WAITS.map((wait) => (
          <Button
            key={wait}
            label={`+${wait}`}
            title={text.wait(wait)}
            data-repeats
            onClick={() => runHere(`:wait ${wait}`)}
          />
        ))
      ) : (
        <Button
          icon={SkipForward}
          label={text.finish}
          disabled={!running}
          onClick={() => runHere(':lab finish')}
        />
      )}
      <Button
        look={running ? undefined : 'primary'}
        icon={RotateCcw}
        label={text.again}
        onClick={() => void start(card, frame)}
      />
      <FindButton />
      <span className={styles.clock}>
        {(now / 1000).toFixed(1)}
        {!byHand && ` / ${card.seconds}`} s
      </span>
      {children}
      <Popover placement="top-end" button={{ icon: SlidersHorizontal, label: text.controls }}>
        {() => <Controls frame={frame} />}
      </Popover>
    </footer>
  );
}
