import type { ReactNode } from 'react';
import type { Message, NetworkFrame, ViewName } from '../../../world/api';
import { useLanguage } from '../../kit/text/language';
import { describe, type Telling } from '../../../narrative/describe';
import { describeBeat, fateOf } from '../../narration/events/describe';
import { seconds } from '../../../narrative/format';
import { meaningOf } from '../../narration/events/meanings';
import { namer } from '../../../narrative/names';
import { timeText } from '../../narration/events/text';
import { describeWait } from '../../narration/events/waits';
import { Explained } from '../../narration/glossary/Term';
import type { BeatsAround } from '../../state/beats';
import { isPaced } from '../../state/paced-play';
import { awaited, PATIENCE_SECONDS } from '../../state/patience';
import { keyBeats } from '../../state/plot';
import { usePreferences } from '../../state/preferences';
import { useRun } from '../../state/store';

/** An event this long before the player's moment is told with its time. */
const STALE_MICROS = 10_000;

/** After this long with nothing new, the caption turns to what is being waited for. */
export const LULL_MICROS = 1_000_000;

/** A lesson's text and Details speak of ports, so there a name comes with its port. */
export function useTelling(): Required<Pick<Telling, 'name' | 'exact'>> {
  const exact = usePreferences(({ details }) => details);
  const lesson = useRun(({ run }) => run?.lesson === true);
  // The status is new with every tick, and the names are not.
  useRun(({ status }) => status?.nodes.map(({ site, name }) => site + name).join());
  return { exact, name: namer(useRun.getState().status?.nodes ?? [], exact || lesson) };
}

function MessageWords({ message, frame }: { message: Message; frame: NetworkFrame }): ReactNode {
  const { name } = useTelling();
  const language = useLanguage((state) => state.language);
  const { kind, from, to, label, arrivesAt } = message;
  const more = / \+(\d+)$/.exec(label)?.[1];
  const meaning = arrivesAt === null ? null : meaningOf(message, language, frame.nodes);
  return (
    <>
      {timeText[language].sends[kind](name(from), name(to))}
      {kind === 'data' && <code className="caption-reply">{label}</code>}{' '}
      {meaning ?? fateOf(message, language)}
      {more && <span className="soft"> {timeText[language].bundled(Number(more))}</span>}
    </>
  );
}

export function EventWords({
  frame,
  beats,
  live,
}: {
  frame: NetworkFrame;
  beats: BeatsAround;
  live: boolean;
}): ReactNode {
  const language = useLanguage((state) => state.language);
  const text = timeText[language];
  const { events, message, current } = beats;
  const quiet = useRun(({ waitedInVain, hold }) => waitedInVain && hold !== null);
  const onBeat = useRun(({ moment }) => moment?.beat !== undefined);
  const lesson = useRun(({ run }) => run?.lesson);
  const view = useRun((state) => state.view);
  const telling = useTelling();
  // Echoes pass too quickly to be read, so Play leaves the last key beat's caption up.
  const playing = useRun((state) => isPaced(state) && state.hold === null);
  const event = (playing ? keyBeats(beats.behind).at(-1)?.event : undefined) ?? events.at(-1);
  if (message) return <MessageWords message={message} frame={frame} />;
  if (current && 'line' in current) return describeBeat(current, language).sentence;
  if (view === 'lab') return lesson ? text.atRest.lab : text.welcomeTo.lab;
  const lull = quiet || (!onBeat && event && frame.at - event.at >= LULL_MICROS && (playing || !lesson));
  const wait = lull && awaited(frame);
  if (wait) return <Explained text={describeWait(wait, telling.name, language)} />;
  if (quiet) return text.quiet(PATIENCE_SECONDS);
  const uneventful = !onBeat && live && events.every(({ kind }) => kind === 'app.master');
  // A lesson says what to do, so there the caption only says what is drawn.
  const welcomes: Partial<Record<ViewName, string>> = lesson ? text.atRest : text.welcomeTo;
  if (!event || uneventful)
    return welcomes[view] ?? (lesson ? text.atRest.network : text.welcome[frame.topology]);
  return (
    <>
      {!playing && frame.at - event.at >= STALE_MICROS && (
        <span className="soft">{seconds(event.at)} s · </span>
      )}
      <Explained text={describe(event, language, { ...telling, events }).sentence} />
    </>
  );
}
