/** The narrator of the network's events and messages, and of a lab's lines. */
import { CornerRightDown, FastForward, RotateCcw } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import type { Beat, NetworkEvent, NetworkFrame } from '../../../world/api';
import { Button } from '../../kit/controls/Button';
import { useLanguage, useText } from '../../kit/text/language';
import { chaptersOfBeats } from '../../narration/events/chapters';
import { describeBeat } from '../../narration/events/describe';
import { seconds } from '../../../narrative/format';
import { LedgerCounts } from '../../narration/events/LedgerCounts';
import { timeText } from '../../narration/events/text';
import { type BeatsAround, eventsIn, useBeats } from '../../state/beats';
import { isBehind, momentAt, momentOf } from '../../state/cursor';
import { canPace, playThrough } from '../../state/paced-play';
import { awaited } from '../../state/patience';
import { keyBeats } from '../../state/plot';
import { stepInto } from '../../state/revisit';
import { skipWait, standAt } from '../../state/seeking';
import { useRun } from '../../state/store';
import { grainOf } from '../../state/views';
import { BeatList, BeatRow, type When, whenOf } from './BeatList';
import { CaptionBar } from './CaptionBar';
import { ChapterBar } from './ChapterBar';
import { EventWords, LULL_MICROS, useTelling } from './EventWords';
import { playerText } from './text';

/** Microseconds in which a command that has arrived is run, and in which a lab's line reaches Redis. */
const RUN_WITHIN = 5000;

/** Microseconds. A class need not sit through a longer wait. */
const WORTH_SKIPPING = 8_000_000;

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
  const go = (): void => stepInto(momentOf(beat), ranBy);
  return <Button icon={CornerRightDown} label={text.stepInto} title={text.stepIntoHint} onClick={go} />;
}

/** Offered while the last line is a `:wait` that has jumped over a story. */
function PlayTheWait({ beats }: { beats: Beat[] }): ReactNode {
  const text = useText(timeText);
  const line = useRun((state) => (canPace(state) && !state.moment ? state.run?.lines.at(-1) : undefined));
  if (!line || !/^\s*:wait\b/i.test(line.text) || !keyBeats(beats).some(({ at }) => at > line.at))
    return null;
  const play = (): void => playThrough(momentAt(line.at));
  return <Button icon={RotateCcw} label={text.replay} title={text.replayHint} onClick={play} />;
}

export function Caption(): ReactNode {
  const text = useText(timeText);
  const beats = useAround();
  const frame = useRun(({ frames }) => frames.network);
  const live = useRun((state) => !isBehind(state));
  const standing = useRun(({ moment, hold }) => moment?.beat !== undefined && hold !== null);
  const lulled = frame && frame.at - (beats.current?.at ?? 0) >= LULL_MICROS;
  const wait = frame && live ? awaited(frame) : null;
  // The other timers also run for a moment in a failover that goes well.
  const stalled = (wait?.left ?? 0) >= WORTH_SKIPPING && (lulled || wait?.what === 'retry');
  return (
    <CaptionBar
      kind={beats.current?.kind}
      sentences={[frame && <EventWords key={0} {...{ frame, beats, live }} />]}
    >
      {stalled && <Button icon={FastForward} label={text.skip} title={text.skipHint} onClick={skipWait} />}
      <PlayTheWait beats={beats.behind} />
      {frame && standing && beats.current && <StepInto beat={beats.current} frame={frame} />}
    </CaptionBar>
  );
}

export function Chapters(): ReactNode {
  const { behind, ahead } = useAround();
  const now = useRun(({ status }) => status?.now ?? 0);
  const at = useRun(({ frames }) => frames.network?.at ?? 0);
  const chapters = chaptersOfBeats([...behind, ...ahead], now);
  const current = chapters.findLastIndex(({ beat, at: from }) => (beat ? behind.includes(beat) : from <= at));
  return (
    <ChapterBar
      chapters={chapters.map((chapter, from) => ({ ...chapter, from }))}
      index={current}
      onGo={(index) => standAt(chapters[index]!.at, chapters[index]!.beat)}
    />
  );
}

const keyOf = ({ at, kind, site, occurrence }: Beat): string => `${at} ${kind} ${site} ${occurrence}`;

const Row = memo(
  function Row({ beat, when, events }: { beat: Beat; when: When; events: NetworkEvent[] }): ReactNode {
    const { sentence, tone } = describeBeat(
      beat,
      useLanguage((state) => state.language),
      { ...useTelling(), events },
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
  const events = eventsIn([...behind, ...ahead]);
  const rows = [...behind, ...ahead].map((beat, row) => (
    <Row key={keyOf(beat)} beat={beat} events={events} when={whenOf(row, behind.length - 1)} />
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
