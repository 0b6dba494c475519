/** Most commands are answered within a frame or two. What is drawn meanwhile is replaced at once, and holds the answer up. */
export const ANSWER_PATIENCE_MS = 50;

let dueBy = 0;

export function expectAnswer<T>(answer: Promise<T>): Promise<T> {
  dueBy = performance.now() + ANSWER_PATIENCE_MS;
  return answer.finally(() => (dueBy = 0));
}

export function isAnswerDue(): boolean {
  return performance.now() < dueBy;
}
