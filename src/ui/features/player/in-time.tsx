/** The narrator of the network's events and messages, and of a lab's lines. */
import { CornerRightDown, FastForward } from 'lucide-react';
import { memo, type ReactNode, useMemo } from 'react';
import type { Beat, NetworkFrame } from '../../../world/api';
import { Button } from '../../kit/controls/Button';
import { useLanguage, useText } from '../../kit/text/language';
import { chaptersOfBeats } from '../../narration/chapters';
import { describeBeat } from '../../narration/events/describe';
import { seconds } from '../../narration/events/format';
import { LedgerCounts } from '../../narration/events/LedgerCounts';
import { timeText } from '../../narration/events/text';
import { type BeatsAround, useBeats } from '../../state/beats';
import { isBehind, momentAt } from '../../state/cursor';
import { PATIENCE_SECONDS, untilRetry } from '../../state/patience';
import { stepInto } from '../../state/revisit';
import { skipToRetry, standAt } from '../../state/seeking';
import { useRun } from '../../state/store';
import { grainOf } from '../../state/views';
import { BeatList, BeatRow, type When, whenOf } from './BeatList';
import { CaptionBar } from './CaptionBar';
import { ChapterBar } from './ChapterBar';
import { EventWords } from './EventWords';
import { playerText } from './text';

/** Microseconds in which a command that has arrived is run, and in which a lab's line reaches Redis. */
const RUN_WITHIN = 5000;

const useAround = (): BeatsAround => useBeats(useRun((state) => state.frames));

/** By when the command behind a beat has run. Null if there is none: a timer fired, or a reply was sent. */
function commandRanBy(beat: Beat, { nodes }: NetworkFrame): number | null {
  if ('event' in beat) return beat.event.cause ? beat.at : null;
  if ('line' in beat) return beat.line.kind === 'redis' ? beat.at + RUN_WITHIN : null;
  const { to, channel, label, arrivesAt } = beat.message;
  const taken = nodes.some(({ site, state }) => site === to && state === 'up');
  const isCommand = channel !== 'bus' && /^(?!RDB)[a-z]/i.test(label);
  return taken && isCommand && arrivesAt !== null ? arrivesAt + RUN_WITHIN : null;
}

function StepInto({ beat, frame }: { beat: Beat; frame: NetworkFrame }): ReactNode {
  const text = useText(playerText);
  const ranBy = commandRanBy(beat, frame);
  if (ranBy === null) return null;
  const { at, kind, site, occurrence } = beat;
  const go = (): void => stepInto({ ...momentAt(at), beat: { kind, site, occurrence } }, ranBy);
  return <Button icon={CornerRightDown} label={text.stepInto} title={text.stepIntoHint} onClick={go} />;
}

export function Caption(): ReactNode {
  const text = useText(timeText);
  const beats = useAround();
  const frame = useRun(({ frames }) => frames.network);
  const live = useRun((state) => !isBehind(state));
  const standing = useRun(({ moment, hold }) => moment?.beat !== undefined && hold !== null);
  // Minutes can pass before the next election, which a class need not sit through.
  const stalled = frame && live && untilRetry(frame) >= PATIENCE_SECONDS * 1e6;
  return (
    <CaptionBar
      kind={beats.current?.kind}
      sentences={[frame && <EventWords key={0} {...{ frame, beats, live }} />]}
    >
      {stalled && <Button icon={FastForward} label={text.skip} title={text.skipHint} onClick={skipToRetry} />}
      {frame && standing && beats.current && <StepInto beat={beats.current} frame={frame} />}
    </CaptionBar>
  );
}

export function Chapters(): ReactNode {
  const { behind, ahead } = useAround();
  const all = useMemo(() => [...behind, ...ahead], [behind, ahead]);
  const chapters = useMemo(() => chaptersOfBeats(all), [all]);
  return (
    <ChapterBar
      chapters={chapters}
      index={behind.length - 1}
      onGo={(index) => standAt(all[index]!.at, all[index])}
    />
  );
}

const keyOf = ({ at, kind, site, occurrence }: Beat): string => `${at} ${kind} ${site} ${occurrence}`;

const Row = memo(
  function Row({ beat, when }: { beat: Beat; when: When }): ReactNode {
    const { sentence, tone } = describeBeat(
      beat,
      useLanguage((state) => state.language),
    );
    const time = (
      <span className="event-time" data-event-tone={tone}>
        {seconds(beat.at)}
      </span>
    );
    return (
      <BeatRow
        when={when}
        label={time}
        words={sentence}
        data-event={beat.kind}
        data-site={beat.site}
        onGo={() => standAt(beat.at, beat)}
      />
    );
  },
  (a, b) => 'event' in a.beat && keyOf(a.beat) === keyOf(b.beat) && a.when === b.when,
);

export function List(): ReactNode {
  const text = useText(timeText);
  const { behind, ahead } = useAround();
  const ledger = useRun(({ frames }) => frames.network?.app?.ledger);
  const heading = useRun(grainOf) === 'lines' ? text.lines : text.events;
  const last = behind.at(-1);
  const rows = [...behind, ...ahead].map((beat, row) => (
    <Row key={keyOf(beat)} beat={beat} when={whenOf(row, behind.length - 1)} />
  ));
  return (
    <>
      <BeatList
        className="events-panel"
        heading={heading}
        place={last && keyOf(last)}
        rows={rows}
        empty={text.noEvents}
      />
      {ledger && (
        <section className="writes">
          <h2 className="panel-title">{text.ledger}</h2>
          <LedgerCounts ledger={ledger} />
        </section>
      )}
    </>
  );
}
