import { expect } from 'vitest';
import { instantAt } from './run/moment';
import { Session } from './session';

const START = { seed: 7, startDate: 1_700_000_000_000 };

/** Its wall clock gains `tick` ms at every reading, so that slices end at the same places on any computer. */
export async function start(tick = 0, options = {}) {
  const host = { time: 0, onPause() {}, now: () => (host.time += tick), pause: async () => host.onPause() };
  const session = new Session(host);
  const { run } = await session.create({ ...START, ...options });
  const entries = [];
  const keep = (update) => {
    run.lines.push(...update.lines);
    run.now = update.status.now;
    entries.push(...update.entries);
    return update;
  };
  const submit = async (text, client = 1) => {
    const last = (await eventsOf(session)).at(-1)?.id ?? 0;
    const update = keep(await session.submit(client, text));
    return { ...update, events: (await eventsOf(session)).filter(({ id }) => id > last) };
  };
  const advance = async (micros) => keep(await session.advance(micros));
  const ask = async (text, client) => printed(await submit(text, client));
  const stopAtPause = (count) => (host.onPause = () => --count === 0 && session.stop());
  const stopEvery = (count, pauses = 0) => (host.onPause = () => ++pauses % count === 0 && session.stop());
  return { session, run, entries, submit, advance, ask, stopAtPause, stopEvery };
}

/** One frame, of the present unless a moment is given. */
export const see = async (session, name, query = true, moment = null) =>
  (await session.frame(moment, { [name]: query }))[name];

export const momentAt = (session, at) => session.look(async ({ lines }) => instantAt(lines, at));

export const eventsOf = (session) => session.look(async ({ runner }) => runner.fleet?.chronicle.events ?? []);

export const printed = ({ entries }) =>
  entries.flatMap(({ output }) => output.map(({ text }) => text?.en ?? text)).join('\n');

export async function reopen(run) {
  const { session } = await start();
  const opened = await session.open(JSON.parse(JSON.stringify(run)));
  expect(opened).toMatchObject({ ok: true, diverged: null, stopped: false, run });
  return { session, opened };
}

/** All that can be seen of a world: addresses and all. It moves the clock, so it comes last. */
export async function picture(session) {
  const keys = await see(session, 'keys', { db: 0, filter: '' });
  const frames = await Promise.all(keys.rows.map((row) => see(session, 'key', row)));
  const keyspace = await see(session, 'keyspace', { db: 0 });
  const update = await session.submit(9, 'DEBUG DIGEST\nTIME\nRANDOMKEY\nINFO memory\nINFO stats');
  return { keys, frames, keyspace, entries: update.entries, status: update.status };
}

export async function expectReplayable({ session, run }) {
  expect(await picture((await reopen(run)).session)).toEqual(await picture(session));
}
