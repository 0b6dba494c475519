/** The player's way along a journey. What is still to come is reached by letting the clock run. */
import { expectAnswer } from '../../kit/answer';
import type { Language } from '../../kit/text/language';
import { holdClock } from '../../state/clock';
import { ask } from '../../state/connection';
import { endOf, momentAt, standAtStep, timeOf } from '../../state/cursor';
import { refresh, withFrames } from '../../state/frames';
import { type RunState, useRun, viewState } from '../../state/store';
import { record } from '../../state/update';
import type { Story } from '../../state/views';
import { work } from '../../state/work';
import type { NamedBeat } from './beat';
import { captions } from './captions';
import { refusedLine, subjectOf } from './subject';

/** Linux writes a page back within 35 s. */
const PATIENCE_SECONDS = 40;
/** A command that has just been typed plays on to what comes this soon, and leaves the rest to the clock. */
const BRISK_MICROS = 100_000;
const FRAMES_MS = 5000;

type Playing = RunState['playing'];

/** Several beats may share a step, so the one that was left for another view is remembered. */
const last = viewState('inside', { id: '' });

const beatsIn = (state = useRun.getState()): NamedBeat[] => subjectOf(state, state.frames).beats;
const isToCome = (beat: NamedBeat | undefined): boolean => beat?.at === null;

/** At the last beat so far the player is in the present, and follows any that come. */
function standAt(index: number, playing: Playing): void {
  const state = useRun.getState();
  const beats = beatsIn(state);
  const beat = beats[index]!;
  const newest = index === beats.findLastIndex((each) => !isToCome(each));
  const goesOn = index < beats.length - 1 && (playing === 'steady' || !newest || state.hold === null);
  if (!refusedLine(state)) {
    standAtStep(newest ? endOf(state) : beat.position, playing);
    const over = beat.position === endOf(state) && (!newest || state.past);
    if (over && typeof beat.at === 'number') useRun.setState({ moment: momentAt(beat.at) });
    else if (over && playing !== 'brisk') useRun.setState({ moment: state.shown?.after ?? null });
  }
  useRun.setState({
    part: newest && !state.past ? null : beat.id,
    playing: goesOn ? playing : null,
    waitedInVain: false,
  });
  last.set({ id: beat.id });
  if (!newest && !playing) holdClock('stepping');
}

async function runTo(index: number, playing: Playing): Promise<void> {
  const state = useRun.getState();
  const { journey, beats } = subjectOf(state, state.frames);
  const happened = (): number => beatsIn().filter((beat) => !isToCome(beat)).length;
  const micros = playing === 'brisk' ? BRISK_MICROS : PATIENCE_SECONDS * 1e6;
  for (let before = -1; journey && isToCome(beatsIn()[index]) && happened() > before;) {
    before = happened();
    const update = await ask((world) => world.advanceJourney(journey.at, micros));
    await withFrames(() => {
      // The beat that the player stands on stays until the next is known.
      useRun.setState(({ part }) => ({
        part: part ?? beats.findLast((beat) => !isToCome(beat))?.id ?? null,
      }));
      record(update);
      refresh();
    }, FRAMES_MS);
    if (update.stopped || update.hit || update.event) break;
  }
  const now = useRun.getState();
  if (now.view !== 'inside' || now.shown !== state.shown || happened() === 0) return;
  const reached = index < happened();
  standAt(Math.min(index, happened() - 1), reached && now.playing ? playing : null);
  if (!reached && playing !== 'brisk') useRun.setState({ waitedInVain: true });
}

function stand(index: number, playing: Playing): void {
  const { shown } = useRun.getState();
  if (!isToCome(beatsIn()[index])) return standAt(index, playing);
  if (!playing) holdClock('stepping');
  useRun.setState({ playing });
  // A line that was typed meanwhile has taken the stage.
  void work('wait', async () =>
    useRun.getState().shown === shown ? expectAnswer(runTo(index, playing)) : undefined,
  );
}

export function story(state: RunState): Story {
  const { title, beats } = subjectOf(state, state.frames);
  const isPassed = ({ position, at }: NamedBeat): boolean =>
    at !== null && position <= state.position && (at === undefined || !state.moment || at <= timeOf(state));
  const here =
    state.position < endOf(state) ? beats.filter(({ position }) => position === state.position) : [];
  const reached = here.find(({ id }) => id === last.of(state).id) ?? here[0] ?? beats.findLast(isPassed);
  const awaited = beats.find(isToCome);
  const wordsOf = (beat: NamedBeat, index: number, language: Language): string => {
    const text = captions[language];
    if (state.waitedInVain && awaited && beats[index + 1] === awaited)
      return text.inVain(PATIENCE_SECONDS, awaited.says(text));
    return isToCome(beat) ? text.toCome(beat.says(text)) : beat.says(text);
  };
  return {
    title,
    steps: beats.map((beat, index) => ({
      id: beat.id,
      chapter: beat.chapter,
      toCome: isToCome(beat),
      caption: (language) => wordsOf(beat, index, language),
    })),
    reached: refusedLine(state) ? beats.length - 1 : beats.findIndex((beat) => beat === reached),
    stand,
    idle: (language) => captions[language][state.lineCount === 0 ? 'welcome' : 'idle'],
  };
}
