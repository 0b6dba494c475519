import { GraduationCap } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import type { LabFrame, Violation } from '../../../world/labs/api';
import { Button } from '../../kit/controls/Button';
import { useText } from '../../kit/text/language';
import { holdClock } from '../../state/clock';
import { useLesson } from '../../state/lesson';
import { usePresent } from '../../state/presenting';
import { standAt } from '../../state/seeking';
import { useRun } from '../../state/store';
import type { ViewProps } from '../../state/views';
import { openLesson, start } from './actions';
import { Cards } from './Cards';
import { Code } from './Code';
import { Comparison } from './Comparison';
import { Finding, useFinding } from './Finder';
import { Facts, Verdict } from './Findings';
import { Lanes } from './Lanes';
import { Scene } from './Scene';
import { Segments } from './Segments';
import { Steps } from './Steps';
import { labText, useSay } from './text';
import { Toolbar } from './Toolbar';
import styles from './lab.module.css';

type Pane = 'code' | 'steps' | 'lanes' | 'compare';

/** Microseconds after a violation, by which the line that caused it has ended. */
const JUST_AFTER = 1;

function Lab({ frame: present, details }: { frame: LabFrame; details: boolean }): ReactNode {
  const { shown: frame, raced } = useFinding(present);
  const playing = frame !== present;
  const text = useText(labText);
  const say = useSay();
  const { card, version, byHand, running, defeated } = frame;
  // What is said of a version would give away a lesson's answers.
  const inLesson = useLesson((state) => state.open);
  const presenting = usePresent((state) => state.on);
  const panes: Pane[] =
    details && !byHand ? ['code', 'steps', 'lanes', 'compare'] : ['code', 'steps', 'compare'];
  const [chosen, choose] = useState<Pane | null>();
  // In a talk the picture has the stage to itself, until a pane is asked for.
  const pane = chosen === null || (chosen && panes.includes(chosen)) ? chosen : presenting ? null : 'code';

  const [opened, setOpened] = useState<Violation | null>(null);
  const violation = frame.violations.find(({ at }) => at === opened?.at && frame.now - at < 1) ?? null;
  const open = (shown: Violation): void => {
    setOpened(shown);
    standAt(frame.beganAt + shown.at * 1000 + JUST_AFTER);
  };

  const unattended = useRun(({ moment }) => moment !== null) || (running && !byHand);
  useEffect(() => {
    if (!unattended) holdClock('paused');
  }, [unattended]);

  return (
    <div className={styles.lab} data-view="lab" data-running={running}>
      <header className={styles.head}>
        <h2 title={say(card.problem)}>{say(card.title)}</h2>
        <Segments
          label={text.version}
          options={card.versions.map(({ id, label }) => [id, say(label)])}
          value={version}
          onChange={(id) => void start(card, { ...present, version: id })}
        />
        {!inLesson && defeated.length > 0 && (
          <strong>{text.defeated(defeated.map((name) => say(card.counts[name]!.label)))}</strong>
        )}
        {!inLesson && card.hasLesson && (
          <Button look="quiet" icon={GraduationCap} label={text.lesson} onClick={() => openLesson(card)} />
        )}
      </header>
      <div className={styles.body}>
        <Scene frame={frame} details={details} steered={!playing && (byHand || pane === 'steps')} />
        {pane && (
          <section className={styles.side}>
            {pane === 'code' && !inLesson && !playing && frame.source === undefined && (
              <p className={styles.about}>{say(card.versions.find(({ id }) => id === version)!.about)}</p>
            )}
            {details && frame.facts.length > 0 && <Facts facts={frame.facts} />}
            {pane === 'code' && <Code frame={frame} raced={raced} />}
            {pane === 'steps' && <Steps frame={frame} violation={violation} />}
            {pane === 'lanes' && <Lanes frame={frame} onOpen={open} />}
            {pane === 'compare' ? (
              <Comparison frame={present} />
            ) : (
              !playing && <Verdict frame={frame} onOpen={open} />
            )}
          </section>
        )}
      </div>
      <Finding />
      {!playing && (
        <Toolbar frame={frame}>
          <Segments
            label={text.pane}
            options={panes.map((name) => [name, text.panes[name]])}
            value={pane}
            onChange={(name) => choose(name === pane ? null : name)}
          />
        </Toolbar>
      )}
    </div>
  );
}

export function LabView({ frames: { lab: frame }, details }: ViewProps): ReactNode {
  if (frame === undefined) return null;
  return frame ? <Lab key={frame.lab} frame={frame} details={details} /> : <Cards />;
}
