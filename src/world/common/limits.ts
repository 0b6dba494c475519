const DAY = 86_400_000_000;

/** The console and the schema of a saved run share these, so whatever can be typed can be opened again. */
export const LIMITS = {
  clients: 99,
  /** Characters in one line. */
  lineLength: 16_000_000,
  lines: 1_000_000,
  repeat: 1_000_000,
  /** Commands in one pipeline. */
  pipeline: 100_000,
  /** Connections that `:crowd` may hold. */
  crowd: 5000,
  /** Of `:traffic`: how many at once, requests a second, keys, and bytes of a value. */
  traffic: { loads: 4, rate: 100_000, keys: 1_000_000, size: 100_000 },
  /** Of a comparison of policies. `room` is in keys, and `bytes` is what their values take. */
  contest: { contenders: 8, samples: 64, requests: 1_000_000, room: 200_000, bytes: 200_000_000 },
  ioThreads: 16,
  /** Microseconds each way. */
  delay: 1_000_000,
  nodes: 48,
  /** Bytes that the servers of a world on the side may hold. A tab may have two such beside the learner's own. */
  aside: 384 * 1024 * 1024,
  /** Microseconds between two machines. */
  linkDelay: 60_000_000,
  /** Writes a second of `:app`. */
  appRate: 1000,
  /** Microseconds of one script that are waited for. Unlike others, they take as long as real ones. */
  script: 30_000_000,
  /** Microseconds that one line may take. The cron really ticks through all of them, on every replay too. */
  wait: 7 * DAY,
  /** The last millisecond of the year 9999. */
  date: 253_402_300_799_999,
  /** Microseconds in a whole run. */
  clock: 366 * DAY,
} as const;
