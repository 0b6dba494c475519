/** The lines that print what has happened, and change nothing. */
import { bytes } from '../../engine/data/bytes';
import { show } from '../../engine/data/display';
import { count } from '../../narrative/numbers';
import type { Localized, Output } from '../api';
import { say } from '../common/localized';
import type { Report } from '../console/action';
import { hints } from '../console/outcome';
import { resolveTargets } from '../machines/targets';
import type { Runner } from '../run/runner';
import { timeline } from './timeline';
import { appTotals, trafficTotals } from './totals';

export { appTotals, timeline, trafficTotals };

const NO_APP = say('No application has run. :app starts one.', '还没有运行过应用。输入 :app 可启动。');
const NO_TRAFFIC = say(
  'No traffic is running. :traffic starts some.',
  '没有流量在运行。输入 :traffic 可启动。',
);
const ALONE = say(
  'Events are what happens between machines, and there is only one. :log prints its log.',
  '事件发生在机器之间，而现在只有一台机器。输入 :log 可查看它的日志。',
);

type Filter = NonNullable<Report['filter']>;

/** Each output is one line. The reader greps the language that they see. */
function matching(outputs: Output[], filter: Report['filter']): Output[] {
  if (!filter) return outputs;
  const kept = (language: keyof Localized): string =>
    outputs
      .flatMap((output) => (output.kind === 'help' ? output.text[language] : []))
      .filter((line) => filter(line))
      .join('\n');
  return [{ kind: 'help', text: say(kept('en'), kept('zh')) }];
}

const refused = (text: Localized): Output[] => [{ kind: 'refused', text }];

function logOf({ world }: Runner, port: number, filter: Filter): Output[] {
  const named = resolveTargets(world, [String(port)]);
  if ('refused' in named) return refused(named.refused);
  const { lines } = world.nodeOr(port).host.log;
  if (lines.length === 0) return hints(say('The log is empty.', '日志是空的。'));
  const left = lines[0]!.number - 1;
  const note = say(
    `The first ${count(left)} lines are no longer kept.`,
    `最早的 ${count(left)} 行已不再保留。`,
  );
  const text = lines
    .map((line) => show(bytes(line.text)))
    .filter((line) => filter(line))
    .join('\n');
  return [...(left > 0 ? hints(note) : []), { kind: 'reply', text }];
}

/** `here` is the port that the console is on. */
export function report(runner: Runner, asked: Report, here: number): Output[] {
  const { fleet, replyLimit, traffic } = runner;
  switch (asked.of) {
    case 'log':
      return logOf(runner, asked.port ?? here, asked.filter ?? (() => true));
    case 'events': {
      const text = timeline(runner, replyLimit.lines - 1, asked.filter);
      return text ? [{ kind: 'help', text }] : hints(ALONE);
    }
    case 'app': {
      const totals = fleet ? appTotals(fleet) : [];
      return totals.length > 0 ? matching(totals, asked.filter) : refused(NO_APP);
    }
    case 'traffic':
      return traffic.loads.size > 0
        ? matching(trafficTotals([...traffic.loads.values()]), asked.filter)
        : refused(NO_TRAFFIC);
  }
}
