/** What the UI must be able to say about every kind of step. */
import type { Step, StepKind, StepVars } from '../../../world/api';
import type { Catalogue } from '../../kit/text/language';

/** Pseudo-code for one Redis function. A line is at most 36 columns wide, in English and in Chinese. */
interface Algorithm<Line extends string = string> {
  name: string;
  file: string;
  lines: Record<Line, [en: string, zh: string]>;
}

/** An algorithm, and the lines of it that a step stands for. */
export interface Place {
  algorithm: Algorithm;
  lines: string[];
}

/** Returns a function that points into the algorithm, so that the compiler checks each line's name. */
export function algorithm<Line extends string>(
  name: string,
  file: string,
  lines: Algorithm<Line>['lines'],
): (...marked: Line[]) => Place {
  return (...marked) => ({ algorithm: { name, file, lines }, lines: marked });
}

type Reading<K extends StepKind, Result> = (vars: StepVars[K], step: Step) => Result;

export interface Narration<K extends StepKind> extends Catalogue<Reading<K, string>> {
  code: Reading<K, Place>;
}

/** A narration for each kind in the families `Family.*`. */
export type Narrations<Family extends string = string> = {
  [K in Extract<StepKind, `${Family}.${string}`>]: Narration<K>;
};
