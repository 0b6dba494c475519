/** Homework as a teacher sees it, above the course builder. */
import { Share2, Upload, X } from 'lucide-react';
import { type DragEvent, type ReactNode, useState } from 'react';
import type { Assignment } from '../../../../homework/formats';
import { Button } from '../../../kit/controls/Button';
import { lazyComponent } from '../../../kit/lazy';
import { useLanguage, useText } from '../../../kit/text/language';
import { gatherHandIns } from '../../../state/files/hand-ins';
import { forgetAssignment, useHomework } from '../kept/homework';
import { clearMarks, markFiles, type Pile, stopMarking, usePiles } from '../marking';
import { unavailable } from '../workers';
import { chooseFiles } from './choose';
import { shareAssignment } from './setting';
import { homeworkText } from './text';
import './homework.css';

const Marks = lazyComponent(async () => (await import('./Marks')).Marks);

function Progress({ assignment, pile }: { assignment: Assignment; pile: Pile }): ReactNode {
  const text = useText(homeworkText);
  const { results, waiting, running } = pile;
  const all = results.length + waiting.length;
  return (
    <div className="homework-row">
      {running && <progress aria-label={text.marking} value={results.length} max={all} />}
      <p role="status">{running ? text.progress(results.length, all) : text.stopped(waiting.length)}</p>
      {running && <Button label={text.stop} onClick={() => stopMarking(assignment)} />}
      {!running && <Button label={text.goOn} onClick={() => void markFiles(assignment, [])} />}
      {!running && results.length === 0 && (
        <Button label={text.clear} onClick={() => clearMarks(assignment)} />
      )}
    </div>
  );
}

function Given({ assignment }: { assignment: Assignment }): ReactNode {
  const text = useText(homeworkText);
  const language = useLanguage((state) => state.language);
  const pile = usePiles((piles) => piles[assignment.id]);
  const [crowded, setCrowded] = useState(false);
  function take(picked: (File | FileSystemEntry)[]): void {
    gatherHandIns(picked)
      .then((found) => {
        setCrowded(found === null);
        return markFiles(assignment, found ?? []);
      })
      .catch(unavailable);
  }
  function onDrop(event: DragEvent): void {
    event.preventDefault();
    const picked = [...event.dataTransfer.items].map((item) => {
      const entry = item.webkitGetAsEntry();
      return entry?.isDirectory ? entry : item.getAsFile();
    });
    take(picked.filter((each) => each !== null));
  }
  const title = text.titled(assignment.title);
  return (
    <div className="homework-card" role="group" aria-label={title} onDrop={onDrop}>
      <div className="homework-row">
        <h4>{title}</h4>
        <span className="soft">{text.lessons(assignment.lessons.length)}</span>
        <div className="homework-row">
          <Button icon={Upload} label={text.mark} onClick={() => chooseFiles(true, take)} />
          <Button look="quiet" icon={Share2} label={text.link} onClick={() => shareAssignment(assignment)} />
          <Button
            look="quiet"
            icon={X}
            iconOnly
            label={text.forget}
            disabled={pile?.running}
            onClick={() => forgetAssignment(assignment)}
          />
        </div>
      </div>
      {(crowded || pile?.problem) && (
        <p role="alert" className="homework-problem">
          {crowded ? text.crowded : pile?.problem?.[language]}
        </p>
      )}
      {pile && !pile.problem && pile.waiting.length > 0 && <Progress assignment={assignment} pile={pile} />}
      {pile && pile.results.length > 0 && <Marks assignment={assignment} pile={pile} />}
    </div>
  );
}

export function Marking(): ReactNode {
  const text = useText(homeworkText);
  const kept = useHomework((state) => state.kept);
  return (
    kept.length > 0 && (
      <section className="shelf" data-shelf="marking">
        <div className="shelf-head">
          <h3>{text.markTitle}</h3>
          <p className="soft">{text.markBody}</p>
        </div>
        {kept.map(({ assignment }) => (
          <Given key={assignment.id} assignment={assignment} />
        ))}
      </section>
    )
  );
}
