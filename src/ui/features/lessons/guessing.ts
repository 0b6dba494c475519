/** Names a lesson's predictions, and keeps how each went, so that Review can bring back the wrong ones. */
import { sha1 } from '@noble/hashes/legacy.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import type { Lesson, Prediction } from '../../../world/lessons/api';
import { isExperiment } from '../../state/claims';
import type { Opening } from '../../state/lesson-place';
import { addAttempt } from './kept/progress';
import { placesOf } from './sitting';

export interface Named {
  /** It is stored. It goes by the commands and choices, so it outlasts new words, pages and other questions. */
  question: string;
  page: number;
  beat: number;
  block: Prediction;
}

export function predictionsOf(lesson: Lesson): Named[] {
  const seen: string[] = [];
  return placesOf(lesson).flatMap(({ page, beat, block }) => {
    if (block.kind !== 'predict') return [];
    const { script, asking } = block;
    const offered = asking.by === 'choice' ? asking.choices.map(({ value }) => value).toSorted() : asking.by;
    const kind = bytesToHex(sha1(utf8ToBytes(JSON.stringify([script, offered])))).slice(0, 12);
    const question = `${kind}-${seen.filter((other) => other === kind).length}`;
    seen.push(kind);
    return { question, page, beat, block };
  });
}

const answered = new WeakMap<Opening, Set<string>>();

/** To go back and give the answer that has just been shown is not to know it, so only the first guess counts. */
export function noteGuess(
  source: Opening,
  lesson: Lesson,
  block: Prediction,
  guess: string,
  right: boolean,
): void {
  const { question } = predictionsOf(lesson).find((it) => it.block === block)!;
  const earlier = answered.get(source) ?? new Set();
  if (!('id' in source) || isExperiment(source) || earlier.has(question)) return;
  answered.set(source, earlier.add(question));
  addAttempt({ lesson: source.id, question }, right ? 'right' : 'wrong', guess);
}
