/** Lessons come from strangers. Whatever is slow within these limits can still be stopped. */
export const LESSON_LIMITS = {
  characters: 100_000,
  pages: 50,
  /** Over all scripts and plots, counting repeats. */
  commands: 100_000,
  /** Over all `:wait` lines. */
  waitHours: 24,
  queryCharacters: 500,
  sideRuns: 100,
  plots: 10,
  plotRounds: 2000,
  plotSeries: 4,
  /** More would only be echoes of the first. */
  problems: 20,
} as const;
