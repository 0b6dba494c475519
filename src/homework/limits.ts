/** Hand-ins come from students, who may have edited them. */
export const HOMEWORK_LIMITS = {
  lessons: 100,
  /** In one lesson. */
  questions: 5000,
  guess: 1000,
  name: 60,
  /** Of the solution of one challenge. */
  lines: 500,
  characters: 50_000,
  handInBytes: 2_000_000,
  zipBytes: 64_000_000,
  /** In one drop on the page, or one zip on the command line. */
  files: 200,
  /** Of real time, beyond what the lesson itself takes, to replay one solution and all those of one file. */
  challengeSeconds: 5,
  fileSeconds: 20,
} as const;
