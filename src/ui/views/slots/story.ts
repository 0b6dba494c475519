/** The steps of the picture that is shown. The map has none of its own: it follows the network's events. */
import type { Journey, OwnedRange, SlotsFrame, ToolStep } from '../../../world/cluster/api';
import type { Language } from '../../kit/text/language';
import { named, type Namer, namer } from '../../../narrative/names';
import { timeOf } from '../../state/cursor';
import type { RunState } from '../../state/store';
import type { Story } from '../../state/views';
import { captionText } from './captions';
import { HASH_STEPS } from './hash';
import { preambleOf, stopsOf, toolName } from './migration';
import { beliefOf, believerIn, ownerIn } from './owners';
import { pictureIn, slotsState } from './store';

export function journeyIn(slots: SlotsFrame | null | undefined, state: RunState): Journey | undefined {
  const { journey } = slotsState.of(state);
  const chosen =
    journey?.lineCount === state.lineCount && slots?.journeys.find(({ id }) => id === journey.id);
  // Out of its own steps, the player's moment may be from before the latest.
  const sofar = state.part === null && slots?.journeys.find(({ at }) => at <= timeOf(state));
  return chosen || sofar || slots?.journeys[0];
}

function beliefIn(state: RunState): OwnedRange[] {
  const { network } = state.frames;
  return beliefOf(network && believerIn(network, String(state.status?.node), slotsState.of(state).picked));
}

function ownerName(ranges: readonly OwnedRange[], slot: number, name: Namer): string | null {
  const owner = ownerIn(ranges, slot);
  return owner === null ? null : name(owner);
}

function tellHash(
  { hash }: SlotsFrame,
  belief: readonly OwnedRange[],
  name: Namer,
  language: Language,
): string[] {
  return HASH_STEPS.map((stage) =>
    captionText[language].hash[stage](hash, ownerName(belief, hash.slot, name)),
  );
}

function tellJourney(journey: Journey, name: Namer, language: Language): string[] {
  const text = captionText[language];
  const { slot } = journey.slot;
  const cached = journey.cache !== null;
  return [
    text.start(journey, name(journey.hops[0]!.port), ownerName(journey.cache ?? [], slot, name), cached),
    ...journey.hops.map((hop) => text.hops[hop.outcome]({ ...named(hop, name), slot, cached })),
  ];
}

function tellStep(step: ToolStep, name: Namer, language: Language): string {
  const text = captionText[language];
  const facts = { ...named(step, name), slot: step.slot?.slot ?? 0 };
  const sentence = step.failed ? text.failed(facts) : text.steps[step.kind](facts);
  return (step.skipped > 0 ? text.skipped(step.skipped) : '') + sentence;
}

export function story(state: RunState): Story {
  const { slots, laterSlots } = state.frames;
  const picture = pictureIn(state);
  // A lesson's text speaks of ports.
  const name = namer(state.status?.nodes ?? [], state.run?.lesson);
  const numbered = (count: number, tell: (language: Language) => string[], at?: number): Story['steps'] =>
    Array.from({ length: count }, (_, id) => ({ id, at, caption: (language) => tell(language)[id]! }));
  if (slots && picture === 'key') {
    const { before, tag, after } = slots.hash;
    const tell = (language: Language): string[] => tellHash(slots, beliefIn(state), name, language);
    return { title: before + tag + after, steps: numbered(HASH_STEPS.length, tell) };
  }
  const journey = picture === 'request' && journeyIn(laterSlots, state);
  if (journey) {
    const steps = numbered(
      journey.hops.length + 1,
      (language) => tellJourney(journey, name, language),
      journey.at,
    );
    return { title: journey.command, steps };
  }
  const record = picture === 'migration' && laterSlots?.record;
  if (!record) return { title: '', steps: [] };
  const preamble = preambleOf(record);
  const steps = stopsOf(record).map((step) => ({
    id: step.id,
    at: step.at,
    caption: (language: Language) =>
      step === preamble[0] ? captionText[language].preamble(preamble.length) : tellStep(step, name, language),
  }));
  return { title: toolName(record), steps };
}
