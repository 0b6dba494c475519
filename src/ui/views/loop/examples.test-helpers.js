import { Session } from '../../../world/session';
import { faceOf } from '../../features/player/face';
import { SERVER_EXAMPLES } from '../examples/server-library';

export const examplesOf = (view) => SERVER_EXAMPLES.filter((each) => each.view === view).map(({ id }) => id);

/** An example's frames in its own view: those of its steps, and the one after them. */
export async function framesOf(id) {
  const { seed, setup, command, view } = SERVER_EXAMPLES.find((example) => example.id === id);
  const session = new Session({ now: () => 0, pause: () => Promise.resolve() });
  await session.create({ seed, startDate: 1_700_000_000_000 });
  const { trace } = await session.submit(1, [...setup, command].join('\n'));
  const { steps, after } = faceOf(trace.trace, view);
  return [...steps.map(({ frame }) => frame), after[view]].filter((frame) => frame?.view === view);
}
