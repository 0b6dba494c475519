/** What a view is. The views themselves stand above this room, and the shell hands them in. */
import type { ComponentType } from 'react';
import type { Frames, Localized, Request, Status, Trace, ViewName } from '../../world/api';
import type { Lazy } from '../kit/lazy';
import type { Language } from '../kit/text/language';
import { type RunState, useRun } from './store';

/** What the player walks: a command's steps, a view's own story, the network's events or a lab's lines. */
export type Grain = 'steps' | 'story' | 'events' | 'lines';

export interface ViewProps {
  /** Those that the view asked for. A step's own frame takes the place of its namesake. */
  frames: Frames;
  /** False while the player stands inside a command. The picture then holds still, and cannot be paged. */
  live: boolean;
  details: boolean;
}

export interface PairProps extends ViewProps {
  view: ViewName;
  View: ComponentType<ViewProps>;
}

/** Steps that a view finds in its frames, such as the hops of a request. */
export interface Story {
  title: string;
  /** `at` is when the step happened, if it is of the run. An `id` that is a name can be stored. */
  steps: {
    id: number | string;
    at?: number;
    chapter?: string;
    /** It has not happened yet, and standing at it lets the clock run. */
    toCome?: boolean;
    caption: (language: Language) => string;
  }[];
  /** For a story that is not placed by times alone: the last step so far, and how to stand at one. */
  reached?: number;
  stand?: (index: number, playing: RunState['playing']) => void;
  /** The caption while there are no steps. */
  idle?: (language: Language) => string;
}

export interface ViewCode {
  request: (state: RunState) => Request;
  View: ComponentType<ViewProps>;
  story?: (state: RunState) => Story;
  /** Milliseconds after which these frames are to be asked for again. At 0 the clock waits for them. */
  recheck?: (frames: Frames) => number | null;
  /** The line that Step types in the present, where time alone brings no beat. Null if there is none to come. */
  stepLine?: (frames: Frames) => string | null | undefined;
}

export interface ViewSpec {
  title: Localized;
  about: Localized;
  code: Lazy<ViewCode>;
  /** Only a view of the whole run has these: whether this run has anything for it, and what the player walks. */
  whole?: {
    offered: (status: Status) => boolean;
    grain: (picture: string | undefined) => Exclude<Grain, 'steps'>;
  };
  /** Whether it lets a command take the stage, though it was chosen. By default it never does. */
  givesWay?: (trace: Trace) => boolean;
  /** Views of memory and the disk lend each other the stage for one command. */
  lends?: true;
}

/** In the order of their menu. */
export type Views = Record<ViewName, ViewSpec>;

/** The map of a whole server. It holds the stage, and its story is a command's way through the server. */
export const MAP = 'inside' satisfies ViewName;

let views: Views;

export function provideViews(all: Views): void {
  views = all;
}

export const specOf = (view: ViewName): ViewSpec => views[view];

export const isView = (name: string): name is ViewName => Object.hasOwn(views, name);

export const isWhole = (view: ViewName): boolean => views[view].whole !== undefined;

/** Nodes of any kind can be added to any topology, so this goes by what the run has. */
export function viewsOf(status: Status | null): ViewName[] {
  const names = Object.keys(views) as ViewName[];
  return names.filter((name) => !isWhole(name) || (status && views[name].whole?.offered(status)));
}

export function codeOnStage({ view } = useRun.getState()): ViewCode | null {
  return views[view].code.peek();
}

/** In a view of one server the player goes on through time, if that is how it came to its moment. */
export function grainOf({ view, pictures, shown, moment, status }: RunState): Grain {
  const inTime = shown === null && moment !== null;
  const ofWork = view === MAP ? 'story' : 'steps';
  return views[view].whole?.grain(pictures[view]) ?? (!inTime ? ofWork : status?.lab ? 'lines' : 'events');
}

export function isTimed(state: RunState): boolean {
  const grain = grainOf(state);
  return grain === 'events' || grain === 'lines';
}
