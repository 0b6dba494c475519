/** The events between machines as plain text, for a post-mortem. */
import { describe } from '../../narrative/describe';
import { namer } from '../../narrative/names';
import { count } from '../../narrative/numbers';
import type { Localized } from '../api';
import { say } from '../common/localized';
import type { Runner } from '../run/runner';

/** The latest `most` events. Null while there is only one machine. */
export function timeline({ fleet, world }: Pick<Runner, 'fleet' | 'world'>, most: number): Localized | null {
  if (!fleet) return null;
  const { events } = fleet.chronicle;
  const shown = events.slice(-most);
  const left = (shown[0]?.id ?? 1) - 1;
  const name = namer(
    [...world.nodes.values()].map(({ status }) => status),
    true,
  );
  // Only an election that was won changes how another event is told.
  const elections = events.filter(({ kind }) => kind === 'sentinel.elected');
  const rows = (language: keyof Localized): string[] =>
    shown.map((event) => {
      const date = new Date(world.clock.startDate + Math.floor(event.at / 1000)).toISOString();
      const { sentence } = describe(event, language, { name, exact: true, events: elections });
      return `${date.replace('T', ' ').slice(0, -1)} ${(event.at / 1e6).toFixed(3).padStart(9)}  ${sentence}`;
    });
  const head =
    shown.length === 0
      ? say('Nothing has happened between the machines yet.', '各机器之间还没有发生任何事件。')
      : say(
          `Time (UTC), seconds into the run, and event.${left > 0 ? ` The first ${count(left)} events are left out.` : ''}`,
          `时间（UTC）、运行开始后的秒数、事件。${left > 0 ? `最早的 ${count(left)} 个事件未列出。` : ''}`,
        );
  return say([head.en, ...rows('en')].join('\n'), [head.zh, ...rows('zh')].join('\n'));
}
