/** The race finder in the page. A schedule is played from the finder's own frames, so the run stays as it is. */
import { Hand, RotateCcw, Search, X } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { create } from 'zustand';
import type { Entry } from '../../../world/api';
import type { LabFrame, SearchAnswer } from '../../../world/labs/api';
import { Button } from '../../kit/controls/Button';
import { catalogue, useText } from '../../kit/text/language';
import { holdClock } from '../../state/clock';
import { runHere } from '../../state/seeking';
import { useRun } from '../../state/store';
import styles from './finder.module.css';
import { useSay } from './text';

const SHOT_MS = 1100;
/** A long schedule is played faster, to be over by then. */
const LONGEST_MS = 15_000;

const TEXT = catalogue(
  {
    find: 'Find a race',
    about: 'Tries the orders in which the workers could run their lines',
    answer: 'What the race finder found',
    again: 'Play it again',
    byHand: 'Run these lines',
    close: 'Back to the run',
  },
  {
    find: '查找竞态',
    about: '尝试各个工作进程执行代码的不同顺序',
    answer: '竞态查找的结果',
    again: '再播放一遍',
    byHand: '执行这些命令',
    close: '回到运行记录',
  },
);

/** Where the playing of an answer stands. Any other answer has yet to begin. */
const usePlace = create<{ of: SearchAnswer | null; shot: number; playing: boolean; closed: boolean }>(() => ({
  of: null,
  shot: 0,
  playing: false,
  closed: false,
}));

const answerIn = ({ output }: Entry): SearchAnswer | undefined =>
  output.flatMap((item) => ('answer' in item && item.answer ? [item.answer] : []))[0];

/** The latest, until it is closed or the run goes on. */
function useAnswer(): { answer: SearchAnswer | null; shot: number; playing: boolean } {
  const answer = useRun(({ entries, moment }) => {
    const last = moment ? undefined : entries.findLast((entry) => entry.line !== null || answerIn(entry));
    return (last && answerIn(last)) ?? null;
  });
  const { of, shot, playing, closed } = usePlace();
  return of === answer
    ? { answer: closed ? null : answer, shot, playing }
    : { answer, shot: 0, playing: true };
}

/** `shown` is the frame to draw, and `raced` the numbers of the lines to mark. */
export function useFinding(frame: LabFrame): { shown: LabFrame; raced: number[] } {
  const { answer, shot } = useAnswer();
  const found = answer?.found;
  return {
    shown: found?.shots[shot]?.frame ?? frame,
    raced: found?.raced?.spots.flatMap(({ line }) => line ?? []) ?? [],
  };
}

export function FindButton(): ReactNode {
  const text = useText(TEXT);
  const find = (): void => {
    holdClock('paused');
    runHere(':lab search');
  };
  return <Button icon={Search} label={text.find} title={text.about} onClick={find} />;
}

export function Finding(): ReactNode {
  const text = useText(TEXT);
  const say = useSay();
  const { answer, shot, playing } = useAnswer();
  const shots = answer?.found?.shots ?? [];
  const { length } = shots;
  useEffect(() => {
    if (!playing || shot >= length - 1) return undefined;
    const next = (): void => usePlace.setState({ of: answer, shot: shot + 1, playing, closed: false });
    const timer = setTimeout(next, Math.min(SHOT_MS, LONGEST_MS / length));
    return () => clearTimeout(timer);
  }, [answer, shot, playing, length]);
  if (!answer) return null;

  const goTo = (to: number, plays = false, closed = false): void =>
    usePlace.setState({ of: answer, shot: to, playing: plays, closed });
  const type = (): void => runHere(shots.flatMap(({ lines }) => lines).join('\n'));
  return (
    <section className={styles.finding} aria-label={text.answer} data-found={answer.found !== null}>
      <p role="status">
        <strong>{say(answer.headline)}</strong> {say(answer.explanation)}
      </p>
      <div className={styles.actions}>
        {answer.found && (
          <>
            <Button icon={RotateCcw} iconOnly label={text.again} onClick={() => goTo(0, true)} />
            <Button icon={Hand} label={text.byHand} onClick={type} />
          </>
        )}
        <Button icon={X} iconOnly label={text.close} onClick={() => goTo(0, false, true)} />
      </div>
      {answer.found && (
        <div className={styles.moves}>
          {shots.slice(1).map(({ lines }, at) => (
            <button key={at} type="button" aria-current={at + 1 === shot} onClick={() => goTo(at + 1)}>
              {lines.map((line) => line.replace(/^:(lab )?/, '')).join(', ')}
            </button>
          ))}
        </div>
      )}
    </section>
  );
}
