/** The steps that the player has at its grain, as a list. Standing at one of them never lets the world run. */
import type { Beat, Moment } from '../../../../world/api';
import type { Language } from '../../../kit/text/language';
import { describeBeat } from '../../../narration/events/describe';
import { seconds } from '../../../../narrative/format';
import { namer } from '../../../../narrative/names';
import { stopCaption } from '../../../narration/wording';
import { eventsIn } from '../../../state/beats';
import { look } from '../../../state/connection';
import {
  momentOf,
  standAtStep,
  standInTime,
  stopsIn,
  timeOf,
  toPresent,
  traceOf,
} from '../../../state/cursor';
import { type RunState, useRun } from '../../../state/store';
import { standAtPart, storyOf } from '../../../state/story';
import { grainOf } from '../../../state/views';
import { beatRange, endingWith, type Range, wholeRange } from './range';
import { filmText } from './text';

export interface Take {
  label: string;
  /** False for an event that only echoes another, or is bookkeeping. */
  key: boolean;
  stand: () => void;
}

export interface Reel {
  takes: Take[];
  /** What is offered first. */
  range: Range;
}

const whole = (takes: Take[]): Reel => ({ takes, range: wholeRange(takes.length) });

function ofSteps(state: RunState, language: Language): Reel {
  const trace = traceOf(state);
  if (!trace?.steps.length) return whole([]);
  return whole(
    stopsIn(state).map((stop, index) => ({
      label:
        stop.kind === 'before' || stop.kind === 'after'
          ? filmText[language][stop.kind]
          : `${index}. ${stopCaption(trace, stop, language)}`,
      key: true,
      stand: () => standAtStep(stop.from),
    })),
  );
}

function ofStory(state: RunState, language: Language): Reel {
  const happened = storyOf(state).steps.filter(({ toCome }) => !toCome);
  return whole(
    happened.map(({ id, caption }, index) => ({
      label: `${index + 1}. ${caption(language)}`,
      key: true,
      stand: () => standAtPart(storyOf(useRun.getState()).steps.findIndex((step) => step.id === id)),
    })),
  );
}

/** Only so many beats are listed at once: the latest, or else those round the player. */
async function beatsNear(
  state: RunState,
  what: 'event' | 'line',
): Promise<{ beats: Beat[]; toEnd: boolean }> {
  const listAt = async (moment: Moment | null): Promise<Beat[]> => {
    const { beats } = (await look((world) => world.frame(moment, { beats: { what } }))) ?? {};
    return beats ? [...beats.behind, ...beats.ahead] : [];
  };
  const latest = await listAt(null);
  const listed = state.moment && latest[0] && latest[0].at > timeOf(state) ? await listAt(state.moment) : [];
  // A preset's nodes find each other before the clock starts, where the player cannot stand.
  const near = listed.filter(({ at }) => at >= 0);
  const toEnd = near.length === 0;
  return { beats: toEnd ? latest.filter(({ at }) => at >= 0) : near, toEnd };
}

async function ofBeats(state: RunState, what: 'event' | 'line', language: Language): Promise<Reel> {
  const { beats, toEnd } = await beatsNear(state, what);
  const telling = { name: namer(state.status?.nodes ?? [], state.run?.lesson), events: eventsIn(beats) };
  const { range, keys } = beatRange(beats, timeOf(state));
  const takes = beats.map((beat) => ({
    label: `${seconds(beat.at)} s · ${describeBeat(beat, language, telling).sentence}`,
    key: keys.has(beat),
    stand: () => standInTime(momentOf(beat)),
  }));
  if (what === 'event' || !toEnd || takes.length === 0) return { takes, range };
  // A line is drawn as it begins, so what the last one did would never be seen.
  return endingWith(takes, range, { label: filmText[language].outcome, key: true, stand: toPresent });
}

export async function reelOf(state: RunState, language: Language): Promise<Reel> {
  const grain = grainOf(state);
  if (grain === 'steps') return ofSteps(state, language);
  if (grain === 'story') return ofStory(state, language);
  return ofBeats(state, grain === 'lines' ? 'line' : 'event', language);
}
