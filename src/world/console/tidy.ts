/** A pasted line has one of three outcomes: it runs as it is, it is tidied and says how, or it is explained and nothing runs. */
import { bytes } from '../../engine/data/bytes';
import { asArgument } from '../../engine/data/display';
import type { Localized, Output } from '../api';
import { LIMITS } from '../common/limits';
import { findCommand } from './grammar';
import { markedCommand } from './markdown';
import type { PastedLine } from './paste';
import { SETTING_NAMES } from './settings';
import { type Place, programOf, translateCli, translateServer } from './shell';
import { EXPLAINED, TIDIED } from './tidy-messages';
import { foldNoBreakSpaces, isConfigLine, RULES, straightenQuotes } from './tidy-rules';
import { argumentsOf, displayLine, wordAt, wordsOf } from './words';

export interface Tidied {
  /** The line to run or, with `instead`, the line as it came. */
  text: string;
  notes: Localized[];
  /** What to say in place of running anything. */
  instead?: Output;
}

export function tidy(line: PastedLine, place: Place): Tidied {
  let { text } = line;
  const notes: Localized[] = [];
  if (text.length > LIMITS.lineLength) return { text, notes };
  const explain = (why: Localized): Tidied => ({
    text: line.text,
    notes: notes.slice(0, line.replies ? 1 : 0),
    instead: { kind: 'refused', text: why },
  });
  if (line.replies !== undefined) notes.push(TIDIED.transcript(line.replies));

  if (line.quotation) return { text, notes, instead: { kind: 'hint', text: EXPLAINED.quotation } };
  const marked = markedCommand(text);
  if (marked) {
    if (!marked.certain) return explain(EXPLAINED.listItem(displayLine(marked.text)));
    text = marked.text;
    notes.push(TIDIED.backticks);
  }

  const spaced = foldNoBreakSpaces(text);
  if (spaced) {
    text = spaced.text;
    notes.push(spaced.note);
  }

  if (programOf(text)) text = text.replace(/(?<=\s)\\[ \t]*\n(?:> )?/g, '');
  const program = programOf(text);
  if (program?.name === 'redis-sentinel') return explain(EXPLAINED.pasteSentinelConf);
  if (program?.name === 'redis-cli' || program?.name === 'redis-server') {
    if (line.prompt === 'windows' && /['\\^%]|""/.test(program.rest))
      return explain(EXPLAINED.windowsQuoting);
    const translate = program.name === 'redis-cli' ? translateCli : translateServer;
    const translated = translate(straightenQuotes(program.rest)?.text ?? program.rest, place);
    if ('problem' in translated) return explain(translated.problem);
    if (translated.line === '') return { text, notes, instead: { kind: 'hint', text: EXPLAINED.connected } };
    return { text: translated.line, notes: [...notes, TIDIED.cli(displayLine(text))] };
  }
  const inShell = line.prompt === 'shell' || line.prompt === 'windows';
  if (program || (inShell && !findCommand(text.split(/\s/, 1)))) return explain(EXPLAINED.needsShell);

  for (const rule of RULES) {
    const changed = rule(text);
    if (!changed) continue;
    text = changed.text;
    notes.push(changed.note);
  }

  const args = SETTING_NAMES.has(wordAt(text, 0)?.text.toLowerCase() ?? '') ? argumentsOf(text) : null;
  if (args && isConfigLine(args)) {
    const command = `CONFIG SET ${args[0]!.toLowerCase()} ${asArgument(bytes(args.slice(1).join(' ')))}`;
    return explain(EXPLAINED.configLine(command, notes.includes(TIDIED.comment)));
  }
  return { text: text.slice(0, endOfWords(text)), notes };
}

/** Spaces after the last word mean nothing, unless a quote is still open. */
function endOfWords(text: string): number {
  const last = /[ \t]/.test(text.at(-1) ?? '') ? wordsOf(text).at(-1) : undefined;
  return last && !last.fault ? last.end : text.length;
}
