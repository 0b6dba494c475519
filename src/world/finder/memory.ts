/** A lesson asks about its goals after every line, and the answer hangs only on the code. */
const KEPT = 100;

const answers = new Map<string, unknown>();

/** `question` is plain data that decides the answer. Work that throws leaves none. */
export async function remembered<T>(question: unknown[], work: () => Promise<T>): Promise<T> {
  const key = JSON.stringify(question);
  if (!answers.has(key)) {
    const answer = await work();
    if (answers.size === KEPT) answers.delete(answers.keys().next().value!);
    answers.set(key, answer);
  }
  return answers.get(key) as T;
}
