/** In milliseconds, by the names and in the order that `SENTINEL DEBUG` has for them. */
export const PERIODS = {
  'info-period': 10_000,
  'ping-period': 1000,
  'ask-period': 1000,
  'publish-period': 2000,
  'default-down-after': 30_000,
  'default-failover-timeout': 180_000,
  'tilt-trigger': 2000,
  'tilt-period': 30_000,
  'slave-reconf-timeout': 10_000,
  'min-link-reconnect-period': 15_000,
  'election-timeout': 10_000,
  'script-max-runtime': 60_000,
  'script-retry-delay': 30_000,
};

export type Periods = typeof PERIODS;

/** The moment of what has not happened yet, so that it is always long ago. */
export const NEVER = -Infinity;
