/** A claim from study notes, with the experiments that settle it. Scripts, `show` and figures are those of lessons. */
import type { Localized, Topology, Version } from '../world/api';

/**
 * One rule grades every claim. The first of these that fits is its answer:
 * - `true`: all of it holds on 7.0.
 * - `once`: all of it held in an earlier release.
 * - `partly`: one of its statements holds and another does not, or it holds only for some data or settings.
 * - `never`: none of its statements holds, for any data or settings that it allows.
 */
export const ANSWERS = ['true', 'once', 'partly', 'never'] as const;
export type Answer = (typeof ANSWERS)[number];

/** Some console lines, and what they have shown. */
export interface Part {
  run: string[];
  /** Whether error replies are the point. */
  errors?: true;
  /** The fields of a `show` block. */
  show?: Record<string, string>;
  /** Comparisons that must hold, beyond those in the figures of `says`. */
  assert?: string[];
  /** Text that the console must print. The lines that hold it are shown under the script. */
  prints?: string[];
  /** Markdown. */
  says: Localized;
}

export interface Experiment {
  topology?: Topology;
  seed?: number;
  setup?: string[];
  /** The stage is left as the last one shows it. */
  parts: Part[];
}

export interface Claim {
  /** It is in links and stored guesses, so it never changes. */
  id: string;
  /** Plain text, in which `backticks` mark code. */
  says: Localized;
  answer: Answer;
  /** What is right about one that is partly true. Plain text, as `says` is. */
  holds?: Localized;
  /** The last release in which it held. */
  until?: string;
  /** Set if it is about no behaviour of the server. */
  arithmetic?: true;
  /** For search, beyond the words of the claim and its experiments. */
  keywords?: string;
  /** A shipped lesson that goes further. */
  lesson: string;
  /** The versions without an experiment of their own on which 7.0's does not show what it says. */
  except?: Version[];
  on: { '7.0': Experiment } & Partial<Record<Version, Experiment>>;
}
