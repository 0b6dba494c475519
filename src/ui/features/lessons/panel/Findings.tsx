/** The side panel of an experiment: the answer, and what each part of the run has shown. */
import { ArrowRight, Eye, GraduationCap } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import type { Claim, Part } from '../../../../myths/claim';
import { findTrial, type Trial, trialsOf } from '../../../../myths/lesson';
import { CLAIMS } from '../../../../myths/topics';
import type { Lesson, LessonPage } from '../../../../world/lessons/api';
import { Button } from '../../../kit/controls/Button';
import { EMBEDDED } from '../../../kit/embedded';
import { useText } from '../../../kit/text/language';
import { usePresent } from '../../../state/presenting';
import { useRun } from '../../../state/store';
import { useHeads } from '../catalogue';
import { start } from '../opening';
import { WayBack } from './Navigation';
import { Explaining, Plain, Prose } from '../Prose';
import { Lines, Setup } from './Script';
import { useLesson } from '../../../state/lesson';
import { goTo } from '../teaching';
import { showClaim } from '../../../state/claims';
import { addNote } from '../kept/notes';
import { Ruling } from '../myths/Ruling';
import { runTrial } from '../myths/run';
import { claimText } from '../myths/text';
import { releaseTitle } from '../../../kit/text/release';
import '../myths/claims.css';

function Versions({ claim, version }: Trial): ReactNode {
  const text = useText(claimText);
  const trials = trialsOf(claim).toSorted((a, b) => a.version.localeCompare(b.version));
  return (
    trials.length > 1 && (
      <div className="claim-choices" role="group" aria-label={text.version}>
        {trials.map((trial) => (
          <button
            key={trial.version}
            type="button"
            aria-pressed={trial.version === version}
            onClick={() => runTrial(trial)}
          >
            {releaseTitle(trial.version)}
          </button>
        ))}
      </div>
    )
  );
}

/** The console's own lines, which may have scrolled out of its sight. */
function Printed({ part: { prints = [] } }: { part: Part }): ReactNode {
  const entries = useRun((session) => session.entries);
  const lines = entries
    .flatMap(({ output }) => output)
    .flatMap((item) => (item.kind === 'reply' || item.kind === 'error' ? item.text.split('\n') : []));
  return prints
    .flatMap((quoted) => lines.find((line) => line.includes(quoted)) ?? [])
    .map((line) => <samp key={line}>{line}</samp>);
}

/** Each script takes the world and the stage to where it ended. */
function Parts({ page: { blocks }, parts }: { page: LessonPage; parts: Part[] }): ReactNode {
  const text = useText(claimText);
  const scripts = blocks.filter((block) => block.kind === 'run');
  const done = useLesson(({ page, beat }) => (page === 0 ? beat : scripts.length));
  // A clicker cannot scroll, so a class sees only the part at hand.
  const presenting = usePresent((present) => present.on);
  const from = scripts[done - 1]?.line ?? 0;
  const to = scripts[done]?.line ?? Infinity;
  const shown = presenting ? blocks.filter(({ line }) => line >= from && line < to) : blocks;
  return shown.map((block) => {
    if (block.kind === 'prose') return <Prose key={block.line} prose={block.prose} />;
    if (block.kind !== 'run') return null;
    const beat = scripts.indexOf(block) + 1;
    return (
      <button
        key={block.line}
        type="button"
        className="script claim-part"
        title={text.look}
        aria-pressed={beat === done}
        onClick={() => goTo(0, beat)}
      >
        <span>
          <Lines script={block.script} />
          <Printed part={parts[beat - 1]!} />
        </span>
        <Eye size="1.1em" aria-hidden />
      </button>
    );
  });
}

/** Says what no experiment here can show. */
function Basis({ claim: { until, arithmetic, on } }: { claim: Claim }): ReactNode {
  const text = useText(claimText);
  const note = arithmetic ? text.arithmetic : until && !(until in on) && text.older(until);
  return note && <p className="soft card-note">{note}</p>;
}

function Further({ id }: { id: string }): ReactNode {
  const text = useText(claimText);
  const [head] = useHeads([{ id }]);
  return (
    head && (
      <p className="claim-further soft">
        <GraduationCap size="1.15em" role="img" aria-label={text.lesson} />
        <button type="button" className="text-link" onClick={() => start({ id })}>
          {head.title}
        </button>
      </p>
    )
  );
}

export function Findings({ id, lesson: { head, pages } }: { id: string; lesson: Lesson }): ReactNode {
  const text = useText(claimText);
  const trial = findTrial(id)!;
  const { claim } = trial;
  const page = pages[0]!;
  const next = CLAIMS[CLAIMS.indexOf(claim) + 1];
  const readers = useLesson((state) => state.version);
  useEffect(() => addNote({ id: claim.id, seen: true }), [claim]);
  return (
    <Explaining value={head.language}>
      <div
        className="lesson-body claim-findings"
        role="group"
        aria-label={head.title}
        tabIndex={0}
        lang={head.language === 'zh' ? 'zh-CN' : 'en'}
        data-experiment={id}
      >
        <p className="claim-says">
          <Plain text={claim.says[head.language]} />
        </p>
        <Ruling claim={claim} />
        <Versions {...trial} />
        {!(readers in claim.on) && (
          <p className="soft card-note" role="status">
            {claim.except?.includes(readers) ? text.notOn(readers) : text.alsoOn(readers)}
          </p>
        )}
        <Setup script={page.setup} />
        <Parts page={page} parts={claim.on[trial.version]!.parts} />
        <Basis claim={claim} />
        {!EMBEDDED && <Further id={claim.lesson} />}
      </div>
      <WayBack />
      {!EMBEDDED && (
        <div className="lesson-foot claim-foot">
          <Button label={text.all} onClick={() => showClaim(claim.id)} />
          {next && (
            <Button look="primary" icon={ArrowRight} label={text.next} onClick={() => showClaim(next.id)} />
          )}
        </div>
      )}
    </Explaining>
  );
}
