import type { Parts } from '../releases/parts';
import { TRAITS, type Traits } from '../releases/traits';

/** One build of Redis, as a run's header keeps it. */
export interface Build {
  /** As `INFO` reports it, and after `valkey-` if it is Valkey's. */
  readonly release: string;
  /** jemalloc's smallest size step: 8 bytes upstream, 16 on Debian. */
  readonly quantum: 8 | 16;
  /** Significant bits of a C `long double`: 64 on x86-64, 113 on arm64. */
  readonly longDoubleBits: 64 | 113;
}

/** All that differs between builds. The engine consults traits and parts, and never a version number. */
export interface Profile extends Build {
  readonly traits: Traits;
  readonly parts: Parts;
}

/** The release that stands for each version. */
export const RELEASES = {
  '6.2': '6.2.16',
  '7.0': '7.0.15',
  '7.2': '7.2.6',
  '8.6': '8.6.3',
  'valkey-9.1': 'valkey-9.1.2',
} as const;

export type Version = keyof typeof RELEASES;

/** Upstream on x86-64, which most people run. */
export const DEFAULT_BUILD: Build = { release: RELEASES['7.0'], quantum: 8, longDoubleBits: 64 };

export type Release = Pick<Profile, 'traits' | 'parts'>;

/** 7.0, from which the others descend. */
export const ROOT: Release = { traits: TRAITS, parts: {} };

const FETCH: Record<Exclude<Version, '7.0'>, () => Promise<Release>> = {
  '6.2': () => import('../releases/6.2'),
  '7.2': () => import('../releases/7.2'),
  '8.6': () => import('../releases/8.6'),
  'valkey-9.1': () => import('../releases/valkey-9.1'),
};

const loaded = new Map<Version, Release>([['7.0', ROOT]]);

export function buildOf(version: Version): Build {
  return { ...DEFAULT_BUILD, release: RELEASES[version] };
}

/** As in `Redis 7.0.15` and `Valkey 9.1`, of a release or a version. */
export function titleOf(name: string): string {
  return name.startsWith('valkey-') ? name.replace('valkey-', 'Valkey ') : `Redis ${name}`;
}

export function numberOf({ release }: Build): string {
  return release.replace('valkey-', '');
}

/** Valkey tells the clients and scripts that ask for Redis's version the one that it forked from. */
export function redisVersionOf({ release, traits }: Profile): string {
  return traits.product === 'Valkey' ? '7.2.4' : release;
}

export function versionOf({ release }: Build): Version {
  const version = release.split('.', 2).join('.');
  if (!Object.hasOwn(RELEASES, version)) throw new Error(`Redscope does not model Redis ${release}`);
  return version as Version;
}

/** Fetches the code of the build's version, unless it is here already. */
export async function loadProfile(build: Build): Promise<Profile> {
  const version = versionOf(build);
  if (version !== '7.0' && !loaded.has(version)) {
    const { traits, parts } = await FETCH[version]();
    loaded.set(version, { traits, parts });
  }
  return profileOf(build);
}

/** Of the default version, or of one that `loadProfile` has fetched. */
export function profileOf(build: Build): Profile {
  const release = loaded.get(versionOf(build));
  if (!release) throw new Error(`Redis ${build.release} is used before loadProfile has fetched it`);
  return { ...build, ...release };
}
