/** Text, `.`, `^`, `$` and `|`. With no repetition, matching takes linear time whatever is typed. */
const SIMPLE = /^[^\\*+?()[\]{}]{1,200}$/;

/** The test that `:grep` puts each line to, or null if the pattern is more than it takes. */
export function lineFilter(pattern: string, flags: string): ((line: string) => boolean) | null {
  if (!SIMPLE.test(pattern)) return null;
  const expression = new RegExp(pattern, flags.includes('i') ? 'i' : '');
  return (line) => expression.test(line) !== flags.includes('v');
}
