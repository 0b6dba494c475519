/** What goes on a slide: the stage, or a lesson's plot. */
import { inlined } from '../../../kit/picture/inline';
import { figureOf, stageCaption, stageFigure, stageHeading, stageLegend } from '../../../kit/picture/stage';
import { element } from '../../../kit/picture/svg';
import { useLanguage } from '../../../kit/text/language';
import { seconds } from '../../../../narrative/format';
import { titleOf } from '../../../narration/wording';
import { timeOf } from '../../../state/cursor';
import { useRun } from '../../../state/store';
import { isTimed, isWhole, specOf } from '../../../state/views';
import type { Parts } from './slide';

/** A lesson that has a plot on the screen is about that, whatever is left on the stage. */
export function plotInSight(): SVGSVGElement | undefined {
  return [...document.querySelectorAll<SVGSVGElement>('.lesson .plot > svg')].findLast((plot) => {
    const { top, bottom } = plot.getBoundingClientRect();
    const panel = plot.closest('.lesson')!.getBoundingClientRect();
    return bottom > panel.top && top < panel.bottom;
  });
}

export function readPlot(plot: SVGSVGElement): Parts {
  const figure = plot.parentElement!;
  const [title = '', facts = ''] = [...plot.querySelectorAll('.plot-axis')].map(
    ({ textContent }) => textContent,
  );
  const legend = [...figure.querySelectorAll('.plot-legend > li')].map((item) => ({
    badge: element('g', { transform: 'translate(-16 -4)' }, inlined(item.querySelector('svg')!)),
    label: item.textContent.trim(),
  }));
  const caption = figure.querySelector('figcaption')!.textContent.trim();
  return { title, facts, caption, figure: figureOf(plot), legend };
}

export function readStage(): Parts {
  const state = useRun.getState();
  const { language } = useLanguage.getState();
  const shown = isWhole(state.view) ? null : state.shown;
  const heading = stageHeading();
  const title = (shown && titleOf(shown, language)) || heading.shift() || specOf(state.view).title[language];
  return {
    title,
    facts: [...heading, ...(isTimed(state) ? [`${seconds(timeOf(state))} s`] : [])].join(' · '),
    caption: stageCaption(),
    figure: stageFigure(),
    legend: stageLegend(),
  };
}
