import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLanguage, useText } from '../../kit/text/language';
import { submitOn } from '../../state/commands';
import { openConsole, restartLine } from '../../state/nodes';
import { useRun } from '../../state/store';
import { library } from '../../views/examples/code';
import { FIRST_COMMANDS, suggestForKey, suggestForKeyspace } from './suggest';
import { suggestionText } from './text';
import './suggestions.css';

interface Card {
  line: string;
  question: string;
  done?: boolean;
}

/** The example's next lines, until the user has typed them all, or something else. */
function useExampleCards(): Card[] {
  const language = useLanguage((state) => state.language);
  const [run, id] = [useRun((state) => state.run), useRun((state) => state.example)];
  // The run's lines grow in place.
  useRun((state) => state.lineCount);
  const example = library.use(id !== null)?.findExample(id);
  if (!example || !run) return [];
  const { setup, command, next = [] } = example;
  // A line of its set-up may have been no line of the run, or several.
  const repeats = setup.filter((line) => line === command).length;
  const shown = run.lines.flatMap(({ text }, index) => (text === command ? index : []))[repeats];
  if (shown === undefined) return [];
  const typed = run.lines.slice(shown + 1, shown + 1 + next.length);
  if (typed.length === next.length || typed.some(({ text }, index) => text !== next[index]![0])) return [];
  return next.map(([line, en, zh], index) => ({
    line,
    question: { en, zh }[language],
    done: index < typed.length,
  }));
}

function useStageCards(): Card[] {
  const { questions } = useText(suggestionText);
  const frame = useRun(({ view, frames }) => frames[view === 'keyspace' ? view : 'key']);
  const someKey = useRun(({ frames }) => frames.keys?.rows[0]?.argument);
  const stopped = useRun(({ status }) => status?.running === false);
  if (stopped) return [{ line: restartLine(), question: questions.restart }];
  let suggestions = FIRST_COMMANDS;
  if (frame) suggestions = frame.view === 'key' ? suggestForKey(frame) : suggestForKeyspace(frame, someKey);
  return suggestions.map(({ line, question }) => ({ line, question: questions[question] }));
}

export function TryNext(): ReactNode {
  const text = useText(suggestionText);
  const db = useRun((stage) => stage.db);
  const node = useRun(({ status }) => status?.node);
  const fromExample = useExampleCards();
  const fromStage = useStageCards();
  return (
    <section className="try-next">
      <h2 className="panel-title">{text.title}</h2>
      {(fromExample.length > 0 ? fromExample : fromStage).map(({ line, question, done }, index) => (
        <button
          key={index}
          type="button"
          className="suggestion"
          data-done={done || undefined}
          title={line}
          onClick={() => void (node && openConsole(node).then(() => submitOn(db, line)))}
        >
          <code>
            {done && <Check size={12} aria-hidden />}
            {line}
          </code>
          <span className="soft">{question}</span>
        </button>
      ))}
    </section>
  );
}
