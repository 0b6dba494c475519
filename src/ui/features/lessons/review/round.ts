/** The round under way. It outlasts the library, so that one can see an experiment and come back. */
import { create } from 'zustand';
import type { Asked, Attempt } from '../kept/attempts';
import { attemptAt, useProgress } from '../kept/progress';

export interface Turn extends Asked {
  /** When it was last answered before this round. */
  before?: number;
}

export interface Round {
  kind: 'missed' | 'interview';
  turns: Turn[];
  /** One past the last is the summary. */
  at: number;
}

export const useRound = create<{ round: Round | null }>(() => ({ round: null }));

export function beginRound(kind: Round['kind'], questions: Asked[]): void {
  const { attempts } = useProgress.getState();
  const turns = questions.map(({ lesson, question }) => ({
    lesson,
    question,
    before: attemptAt(attempts, { lesson, question })?.at,
  }));
  useRound.setState({ round: { kind, turns, at: 0 } });
}

export function nextTurn(): void {
  useRound.setState(({ round }) => ({ round: round && { ...round, at: round.at + 1 } }));
}

export function endRound(): void {
  useRound.setState({ round: null });
}

/** Its answer in this round, whether that was given here or in its lesson. */
export function answerTo(turn: Turn, attempts: Attempt[]): Attempt | undefined {
  const attempt = attemptAt(attempts, turn);
  return attempt?.at === turn.before ? undefined : attempt;
}
