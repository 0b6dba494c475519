/** What differs between builds of Redis. The engine consults this, and never a version number. */
export interface Profile {
  /** As `INFO` reports it. */
  readonly release: string;
  /** jemalloc's smallest size step: 8 bytes upstream, 16 on Debian. */
  readonly quantum: 8 | 16;
  /** Significant bits of a C `long double`: 64 on x86-64, 113 on arm64. */
  readonly longDoubleBits: 64 | 113;
}

/** Upstream on x86-64, which most people run. */
export const DEFAULT_PROFILE: Profile = { release: '7.0.15', quantum: 8, longDoubleBits: 64 };
