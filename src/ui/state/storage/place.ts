/** Where the user stood in a run, as it is stored and shared. The worker validates the run itself. */
import * as v from 'valibot';
import type { KeyRef, Landmark, Milestone, Version } from '../../../world/api';
import type { LIMITS } from '../../../world/common/limits';

export const HOLDS = [
  'paused',
  'stepping',
  'breakpoint',
  'example',
  'rewound',
  'lesson',
  'shared',
  'fault',
] as const;
export type Hold = (typeof HOLDS)[number];

export const BREAKPOINTS = [
  'rehashStart',
  'rehashEnd',
  'conversion',
  'expiry',
  'eviction',
  'defrag',
  'fork',
  'childDone',
] as const satisfies Landmark['kind'][];

export const MILESTONES = [
  'resync',
  'sdown',
  'odown',
  'vote',
  'promotion',
  'switch',
  'pfail',
  'fail',
  'slotMoved',
] as const satisfies Milestone[];

export const VERSIONS = ['6.2', '7.0', '7.2', '8.6', 'valkey-9.1'] as const satisfies Version[];

const LAST_CLIENT: (typeof LIMITS)['clients'] = 99;

const whole = v.pipe(v.number(), v.safeInteger());
const count = v.pipe(whole, v.minValue(0));
const index = v.pipe(whole, v.minValue(-1));
const counts = v.pipe(v.array(v.unknown()), v.maxLength(10_000), v.array(count));

/** With `lines`, the run is a switched copy of `original`, which had so many. Without, it is compare mode. */
export const Versus = v.object({
  version: v.picklist(VERSIONS),
  lines: v.optional(count),
  original: v.optional(v.pipe(v.string(), v.maxLength(100))),
});
export type Versus = v.InferOutput<typeof Versus>;

const Moment = v.object({
  line: index,
  at: v.nullable(whole),
  beat: v.optional(v.object({ kind: v.string(), site: v.string(), occurrence: count })),
  step: v.optional(v.object({ kind: v.string(), occurrence: count })),
});

const Key = v.object({
  db: count,
  key: v.custom<KeyRef['key']>((key) => typeof key === 'string' && !/[^\0-\xff]/.test(key)),
});

/** A part that may be absent, and is taken to be if it cannot be read. */
function spare<T extends v.GenericSchema>(schema: T) {
  return v.optional(v.fallback(v.optional(schema), undefined));
}

/** Releases 0.1 and 0.2 named a step by counters, and kept the views of a whole run apart. */
const COUNTED = {
  step: spare(v.object({ trace: v.string(), position: index, opened: counts, past: v.boolean() })),
  cursor: spare(
    v.object({
      at: v.nullable(v.pipe(v.number(), v.finite())),
      stop: v.nullable(v.string()),
      heartbeats: v.boolean(),
      app: v.boolean(),
    }),
  ),
  overview: spare(v.nullable(v.string())),
  slots: spare(v.object({ picture: v.string(), key: v.nullable(v.string()) })),
};

const Parts = v.object({
  /** One that this release does not know is taken for the first. So is a picture. */
  view: v.fallback(v.string(), 'key'),
  picture: spare(v.string()),
  typed: spare(v.string()),
  db: v.fallback(count, 0),
  key: v.fallback(v.nullable(Key), null),
  pinned: v.fallback(v.boolean(), false),
  /** A command took the stage to the view, which therefore does not hold it. */
  followed: spare(v.boolean()),
  /** Where the view's parts were paged to. */
  offsets: spare(counts),
  node: spare(count),
  moment: spare(Moment),
  /** Whether its work is an earlier one than the last, and whether its step is in a fold that has been opened. */
  past: spare(v.boolean()),
  unfolded: spare(v.boolean()),
  /** The step of a view's own story: its number, or its kind and which of that kind. */
  part: spare(v.union([count, v.pipe(v.string(), v.maxLength(100))])),
  heartbeats: spare(v.boolean()),
  app: spare(v.boolean()),
  hold: v.fallback(v.nullable(v.picklist(HOLDS)), null),
  breakpoints: v.fallback(v.array(v.picklist(BREAKPOINTS)), () => []),
  milestones: spare(v.array(v.picklist(MILESTONES))),
  example: v.fallback(v.nullable(v.string()), null),
  versus: spare(Versus),
  /** The console tab in use. */
  client: spare(v.pipe(count, v.minValue(1), v.maxValue(LAST_CLIENT))),
  ...COUNTED,
});

export type Place = Omit<v.InferOutput<typeof Parts>, 'overview' | 'slots'>;

function upgraded({ overview, slots, ...place }: v.InferOutput<typeof Parts>): Place {
  return {
    ...place,
    ...(overview && { view: overview, step: undefined }),
    ...(overview === null && { cursor: undefined }),
    ...(slots && { picture: slots.picture, typed: slots.key ?? undefined }),
    ...(place.cursor && { heartbeats: place.cursor.heartbeats, app: place.cursor.app }),
  };
}

/** Reading one never fails, since a place is not worth a run: a part that is wrong goes back to how it began. */
export const Place = v.pipe(
  v.fallback(Parts, () => v.parse(Parts, {})),
  v.transform(upgraded),
);
