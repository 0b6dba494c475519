/** What one tidy line means. It depends on nothing but its text, so a saved line always means the same. */
import { foldCase } from '../../engine/data/bytes';
import { LIMITS } from '../common/limits';
import { type Action, isTalk, type Manner, print, refuse, type Report } from './action';
import { adviseOnQuotes, nearest } from './advice';
import { DIRECTIVES, MAX_PREFIXES } from './directives';
import { MESSAGES } from './messages';
import { argumentsOf, displayLine, repeatWords, wordAt, wordsOf } from './words';

export function parseLine(text: string, depth = 0): Action {
  if (text.length > LIMITS.lineLength) return refuse(MESSAGES.lineTooLong);
  // `redis-cli` would drop the rest of the line without a word.
  if (text.includes('\0')) return refuse(MESSAGES.nul);
  const all = argumentsOf(text);
  if (!all)
    return print(
      { kind: 'error', text: 'Invalid argument(s)' },
      { kind: 'hint', text: adviseOnQuotes(text) },
    );
  if (all.length === 0) return print();

  const first = foldCase(all[0]!);
  if (first.startsWith(':')) return parseDirective(text, depth);
  if (first === 'quit' || first === 'exit') return { kind: 'quit' };
  if (first === 'clear' && all.length === 1) return print({ kind: 'clear' });

  const skipped = repeatWords(all);
  const times = skipped ? Number(all[0]) : 1;
  if (times <= 0) return print({ kind: 'error', text: 'Invalid redis-cli repeat command option value.' });
  if (times > LIMITS.repeat) return refuse(MESSAGES.repeatTooMany);

  const args = all.slice(skipped);
  if (/^(help|\?)$/i.test(args[0]!)) {
    const topic = wordsOf(text).slice(skipped + 1);
    return { kind: 'help', topic: topic.map((word) => word.text) };
  }
  const body = skipped ? text.slice(wordAt(text, 0)!.end) : ` ${text}`;
  return { kind: 'command', args, times, withTimes: (count) => count + body };
}

/** `:grep` may stand before any report, and `:on` before a log that names no node. */
function reportWith(report: Report, { filter, port }: Manner): Report | null {
  if (filter) return { ...report, filter };
  return port !== undefined && report.of === 'log' && report.port === undefined ? { ...report, port } : null;
}

function parseDirective(text: string, depth: number): Action {
  const [first, ...words] = wordsOf(text);
  const name = first!.text.toLowerCase();
  const directive = DIRECTIVES.get(name);
  if (!directive) {
    const known = [...DIRECTIVES.keys()];
    return refuse(MESSAGES.unknownDirective(displayLine(name.slice(0, 40)), nearest(name, known), known));
  }

  const action =
    depth > MAX_PREFIXES
      ? null
      : directive.parse({
          words,
          between: (from, to) => parseLine(text.slice(from.start, to.end), MAX_PREFIXES + 1),
          command(changes) {
            const start = words[directive.ownWords?.(words.map((word) => word.text)) ?? 0]?.start;
            if (start === undefined || depth >= MAX_PREFIXES) return null;
            const inner = parseLine(text.slice(start), depth + 1);
            if (inner.kind === 'report') return reportWith(inner, changes);
            if (!isTalk(inner)) return inner.kind === 'say' ? inner : null;
            if (inner.kind !== 'command') return { ...inner, ...changes };
            return {
              ...inner,
              ...changes,
              withTimes: (count) => text.slice(0, start) + inner.withTimes(count),
            };
          },
        });
  return (
    action ?? refuse(MESSAGES.usage(`${name} ${directive.syntax}`, directive.summary, directive.example))
  );
}
