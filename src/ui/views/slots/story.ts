/** The steps of the picture that is shown. The map has none of its own: it follows the network's events. */
import { useMemo } from 'react';
import type { Journey, OwnedRange, SlotsFrame, ToolStep } from '../../../world/cluster/api';
import { type Language, useLanguage } from '../../kit/text/language';
import { captionText } from './captions';
import { HASH_STEPS } from './hash';
import { toolName } from './migration';
import { ownerIn } from './owners';
import { type SlotsState, useSlots } from './store';

export interface Story {
  title: string;
  steps: { id: number; caption: string }[];
  /** Where the player stands. */
  index: number;
}

export function journeyIn(slots: SlotsFrame | null, id: number | null): Journey | undefined {
  return slots?.journeys.find((journey) => journey.id === id) ?? slots?.journeys[0];
}

function tellHash({ hash }: SlotsFrame, belief: readonly OwnedRange[], language: Language): string[] {
  return HASH_STEPS.map((stage) => captionText[language].hash[stage](hash, ownerIn(belief, hash.slot)));
}

function tellJourney(journey: Journey, language: Language): string[] {
  const text = captionText[language];
  const { slot } = journey.slot;
  const cached = journey.cache !== null;
  return [
    text.start(journey, ownerIn(journey.cache ?? [], slot), cached),
    ...journey.hops.map((hop) => text.hops[hop.outcome]({ ...hop, slot, cached })),
  ];
}

function tellStep(step: ToolStep, language: Language): string {
  const text = captionText[language];
  const facts = { ...step, slot: step.slot?.slot ?? 0 };
  const sentence = step.failed ? text.failed(facts) : text.steps[step.kind](facts);
  return (step.skipped > 0 ? text.skipped(step.skipped) : '') + sentence;
}

export function storyOf(
  { picture, slots, belief, journey: chosen, step }: SlotsState,
  language: Language,
): Story {
  const story = (title: string, steps: Story['steps']): Story => {
    const index = steps.findIndex(({ id }) => id === step);
    return { title, steps, index: index < 0 ? steps.length - 1 : index };
  };
  const numbered = (captions: string[]): Story['steps'] => captions.map((caption, id) => ({ id, caption }));
  const journey = journeyIn(slots, chosen);
  if (slots && picture === 'key') {
    const { before, tag, after } = slots.hash;
    return story(before + tag + after, numbered(tellHash(slots, belief, language)));
  }
  if (journey && picture === 'request')
    return story(journey.command, numbered(tellJourney(journey, language)));
  if (!slots?.record || picture !== 'migration') return story('', []);

  return story(
    toolName(slots.record),
    slots.record.steps.map((each) => ({ id: each.id, caption: tellStep(each, language) })),
  );
}

export function useStory(): Story {
  const state = useSlots();
  const language = useLanguage((each) => each.language);
  return useMemo(() => storyOf(state, language), [state, language]);
}

/** False if there is no such step. At the last one, the player follows any that come. */
export function goTo(index: number): boolean {
  const { steps } = storyOf(useSlots.getState(), 'en');
  const step = steps[index];
  if (!step) return false;
  // Later requests of an application must not take the place of the one that is being stepped.
  useSlots.setState(({ slots, journey }) =>
    step === steps.at(-1)
      ? { step: null }
      : { step: step.id, journey: journeyIn(slots, journey)?.id ?? null },
  );
  return true;
}

export function stepBy(by: 1 | -1): boolean {
  return goTo(storyOf(useSlots.getState(), 'en').index + by);
}
