/** Keeps the frames in step with the moment and the view. All of the screen comes from one answer of the worker. */
import type { Framed, Moment, Request } from '../../world/api';
import { look } from './connection';
import { type RunState, setUnseen, useRun } from './store';
import { compared } from './versus';
import { codeOnStage, grainOf, isTimed, MAP, specOf } from './views';

/** A change waits this long for its frames, so that both are drawn at once. */
const PATIENCE_MS = 30;
/** An answer that comes sooner than this is not announced as awaited. */
const QUIET_MS = 250;

function requestOf(state: RunState): Request {
  const { moment, db, key, filter, offsets, logOpen, heartbeats, app } = state;
  const what = grainOf(state) === 'lines' ? 'line' : 'event';
  return {
    status: moment ? true : undefined,
    keys: { db, filter },
    key: key ? { ...key, offsets: offsets.key } : undefined,
    log: logOpen || undefined,
    ...(isTimed(state) && { network: true, beats: { what } }),
    ...(moment?.beat?.kind === 'message' && { beatsHere: { what: 'message', heartbeats, app } }),
    ...codeOnStage(state)?.request(state),
  };
}

/** These are large, and change with every tick. */
const RESTLESS = new Set(['network', 'history', 'flights', 'slots', 'laterSlots', 'lab', 'twin']);

/** Keeps each old frame that has not changed, so that an idle page draws nothing. */
function merged(old: Framed, fresh: Framed): Framed {
  const frames = Object.entries(fresh).map(([name, frame]: [string, unknown]) => {
    const known = old[name as keyof Framed];
    return [name, !RESTLESS.has(name) && JSON.stringify(known) === JSON.stringify(frame) ? known : frame];
  });
  return Object.fromEntries(frames) as Framed;
}

interface Question {
  moment: Moment | null;
  request: Request;
  /** Differs whenever the answer might, but for the clock's running. */
  text: string;
  subject: string;
}

function questionOf(state: RunState): Question {
  const { epoch, lineCount, status, moment, view } = state;
  const request = requestOf(state);
  const subject = JSON.stringify([epoch, view, codeOnStage(state) !== null, status?.node, compared(state)]);
  return { moment, request, subject, text: JSON.stringify([subject, lineCount, moment, request]) };
}

let asked: Question | null = null;
let answering: Promise<void> | null = null;
let stale = false;
let recheck: { timer: ReturnType<typeof setTimeout>; ms: number } | null = null;

async function answer(question: Question, state: RunState): Promise<void> {
  const { moment, request } = question;
  const code = codeOnStage(state);
  // The first screen's code is fetched by the shell, once the prompt has been painted.
  if (!code && (state.lineCount > 0 || state.view !== MAP))
    void specOf(state.view)
      .code.load()
      .then((came) => came && read());
  const timer = setTimeout(() => useRun.setState({ seeking: true }), QUIET_MS);
  const paired = compared(state) !== undefined;
  const frames = await look((world) => world.frame(moment, request, paired)).finally(() =>
    clearTimeout(timer),
  );
  if (asked !== question || !frames || questionOf(useRun.getState()).subject !== question.subject) return;
  useRun.setState((old) => ({
    // Until a view's code has come, the last view stays, and so must its frames.
    frames: merged(old.frames, code ? frames : { ...old.frames, ...frames }),
    framed: { view: code ? state.view : old.framed.view, moment },
    seeking: false,
  }));
  const ms = code?.recheck?.(frames) ?? null;
  if (ms !== null) recheck = { timer: setTimeout(refresh, ms), ms };
}

/** Resolves once the frames are those of the state as it is. One question is asked at a time, but the present does not wait for the past. */
function read(): Promise<void> {
  const state = useRun.getState();
  if (!state.ready) return Promise.resolve();
  if (answering && (state.moment || !asked?.moment)) return answering;
  const question = questionOf(state);
  if (question.text === asked?.text && !stale) return Promise.resolve();
  clearTimeout(recheck?.timer);
  [asked, stale, recheck] = [question, false, null];
  const mine: Promise<void> = answer(question, state)
    .finally(() => answering === mine && (answering = null))
    .then(read);
  return (answering = mine);
}

/** For when time has passed. */
export function refresh(): void {
  stale = true;
  queueMicrotask(() => void read());
}

/** Whether a view is in the middle of work that starts again whenever the world moves. */
export function isCounting(): boolean {
  return (
    recheck?.ms === 0 || (answering !== null && codeOnStage()?.recheck?.(useRun.getState().frames) === 0)
  );
}

/** Draws a change together with its frames, in one render. If they are slow, it is drawn without them. */
export async function withFrames(change: () => void, patience = PATIENCE_MS): Promise<void> {
  setUnseen(change);
  let timer: ReturnType<typeof setTimeout> | undefined;
  await Promise.race([read(), new Promise((resolve) => (timer = setTimeout(resolve, patience)))]);
  clearTimeout(timer);
  useRun.setState({});
}

export async function frameNow(request: Request): Promise<Framed> {
  return (await look((world) => world.frame(useRun.getState().moment, request))) ?? {};
}

export function startFrames(): void {
  let queued = false;
  useRun.subscribe(() => {
    if (queued) return;
    queued = true;
    // All that one action changes has changed by then.
    queueMicrotask(() => {
      queued = false;
      void read();
    });
  });
}
