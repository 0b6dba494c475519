interface Flag<Word> {
  /** In lower case. */
  name: string;
  values: Word[];
}

/**
 * As `redis-server` reads its command line: a name takes every word up to the next name, even `-1`. The words
 * before the first name are `loose`.
 */
export function groupFlags<Word>(
  words: readonly Word[],
  nameIn: (word: Word) => string | undefined,
): { loose: Word[]; flags: Flag<Word>[] } {
  const loose: Word[] = [];
  const flags: Flag<Word>[] = [];
  for (const word of words) {
    const name = nameIn(word);
    if (name === undefined) (flags.at(-1)?.values ?? loose).push(word);
    else flags.push({ name: name.toLowerCase(), values: [] });
  }
  return { loose, flags };
}
