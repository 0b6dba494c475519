import type { Version } from '../../world/api';

/**
 * A line that Redscope types, as all these versions take it. 6.2 sets one setting at a time, and knows the
 * limits only by their ziplist names, which later versions keep as aliases.
 */
export function inDialect(line: string, versions: (Version | undefined)[]): string {
  const pairs = versions.includes('6.2') ? /^CONFIG SET (.*)/.exec(line)?.[1]?.match(/\S+ \S+/g) : null;
  return (
    pairs
      ?.map((pair) => `CONFIG SET ${pair.replace(/^(?!set-)(\w+-max-)listpack/, '$1ziplist')}`)
      .join('\n') ?? line
  );
}
