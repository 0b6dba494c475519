/** The narrator of a command's steps. */
import { ChevronDown, ChevronRight } from 'lucide-react';
import { Fragment, memo, type ReactNode, useMemo } from 'react';
import type { Trace } from '../../../world/api';
import { useLanguage, useText } from '../../kit/text/language';
import { chaptersOfSteps } from '../../narration/chapters';
import { StepDetails } from '../../narration/steps';
import { releaseWords } from '../../narration/steps/releases-code';
import { stopCaption, titleOf } from '../../narration/wording';
import { usePreferences } from '../../state/preferences';
import type { Stop } from '../../state/stops';
import { useRun } from '../../state/store';
import { goTo, toggleFold } from '../../state/transport';
import { useStops } from '../../state/useStops';
import { BeatList, BeatRow, type When, whenOf } from './BeatList';
import { CaptionBar } from './CaptionBar';
import { ChapterBar } from './ChapterBar';
import { usePairedWords } from './PairedWords';
import { StepWords } from './StepWords';
import { playerText } from './text';

export { titleOf };

export function Caption(): ReactNode {
  const { stop, step } = useStops();
  return (
    <CaptionBar kind={step?.kind ?? stop?.kind} sentences={usePairedWords() ?? [<StepWords key={0} />]} />
  );
}

export function Chapters(): ReactNode {
  const { trace, stop } = useStops();
  const chapters = useMemo(() => chaptersOfSteps(trace?.steps ?? []), [trace]);
  return <ChapterBar chapters={chapters} index={stop?.to ?? -1} onGo={goTo} />;
}

function FoldToggle({ from, label, open }: { from: number; label: string; open: boolean }): ReactNode {
  const Icon = open ? ChevronDown : ChevronRight;
  return (
    <button type="button" className="fold-toggle" aria-expanded={open} onClick={() => toggleFold(from)}>
      <Icon size={13} aria-hidden />
      {label}
    </button>
  );
}

const Row = memo(function Row(props: { trace: Trace; stop: Stop; number: number; when: When }): ReactNode {
  const { trace, stop, number, when } = props;
  releaseWords.use(false);
  const language = useLanguage((state) => state.language);
  const text = playerText[language];
  return (
    <Fragment>
      {stop.fold === stop.from && (
        <li>
          <FoldToggle from={stop.from} label={text.closeFold} open />
        </li>
      )}
      <BeatRow
        when={when}
        label={number}
        words={stopCaption(trace, stop, language)}
        data-kind={stop.kind}
        data-inner={stop.fold !== undefined || undefined}
        onGo={() => goTo(stop.from)}
      >
        {stop.kind === 'fold' && (
          <FoldToggle from={stop.from} label={text.openFold(stop.to - stop.from + 1)} open={false} />
        )}
      </BeatRow>
    </Fragment>
  );
});

export function List(): ReactNode {
  const language = useLanguage((state) => state.language);
  const text = useText(playerText);
  const shown = useRun((state) => state.shown);
  const details = usePreferences((preferences) => preferences.details);
  const { trace, stops, index, stop, step } = useStops();
  const rows = stops
    .slice(1, -1)
    .map(
      (each, row) =>
        trace && (
          <Row key={each.from} trace={trace} stop={each} number={row + 1} when={whenOf(row + 1, index)} />
        ),
    );
  return (
    <BeatList
      heading={text.steps}
      title={shown ? titleOf(shown, language) : undefined}
      place={stop}
      rows={rows}
      empty={shown ? text.noSteps : text.stepsToCome}
    >
      {rows.length > 0 && details && (
        <div
          className="steps-details"
          data-stop={stop?.kind}
          tabIndex={0}
          role="group"
          aria-label={text.details}
        >
          {step ? (
            <StepDetails step={step} />
          ) : (
            <p className="soft">{stop?.kind === 'fold' ? text.foldDetails : text.noDetails}</p>
          )}
        </div>
      )}
    </BeatList>
  );
}
