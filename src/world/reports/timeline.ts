/** The events between machines as plain text, for a post-mortem. */
import { describe } from '../../narrative/describe';
import { namer } from '../../narrative/names';
import { count } from '../../narrative/numbers';
import type { Localized } from '../api';
import { say } from '../common/localized';
import type { Runner } from '../run/runner';

const headOf = (left: number): Localized =>
  say(
    `Time (UTC), seconds into the run, and event.${left > 0 ? ` The first ${count(left)} events are left out.` : ''}`,
    `时间（UTC）、运行开始后的秒数、事件。${left > 0 ? `最早的 ${count(left)} 个事件未列出。` : ''}`,
  );

/** The latest `most` events, of those that pass the filter. Null while there is only one machine. */
export function timeline(
  { fleet, world }: Pick<Runner, 'fleet' | 'world'>,
  most: number,
  filter?: (line: string) => boolean,
): Localized | null {
  if (!fleet) return null;
  const { events } = fleet.chronicle;
  if (events.length === 0)
    return say('Nothing has happened between the machines yet.', '各机器之间还没有发生任何事件。');
  const searched = filter ? events : events.slice(-most);
  const name = namer(
    [...world.nodes.values()].map(({ status }) => status),
    true,
  );
  // Only an election that was won changes how another event is told.
  const elections = events.filter(({ kind }) => kind === 'sentinel.elected');
  const textIn = (language: keyof Localized): string => {
    const rows = searched.flatMap((event) => {
      const date = new Date(world.clock.startDate + Math.floor(event.at / 1000)).toISOString();
      const { sentence } = describe(event, language, { name, exact: true, events: elections });
      const text = `${date.replace('T', ' ').slice(0, -1)} ${(event.at / 1e6).toFixed(3).padStart(9)}  ${sentence}`;
      return !filter || filter(text) ? [{ id: event.id, text }] : [];
    });
    const shown = rows.slice(-most);
    const left = (rows.length > most ? shown : searched)[0]!.id - 1;
    return [headOf(left)[language], ...shown.map(({ text }) => text)].join('\n');
  };
  return say(textIn('en'), textIn('zh'));
}
