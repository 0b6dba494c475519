/** Saves the diagram that is on the stage, or a lesson's plot. It is read from the page, so every view exports alike. */
import inter from '@fontsource-variable/inter/files/inter-latin-wght-normal.woff2?url';
import mono from '@fontsource-variable/jetbrains-mono/files/jetbrains-mono-latin-wght-normal.woff2?url';
import { strFromU8 } from 'fflate';
import { saveFile } from '../../../kit/save-file';
import { useLanguage } from '../../../kit/text/language';
import { titleOf } from '../../../narration/wording';
import { holdClock } from '../../../state/clock';
import { useRun } from '../../../state/store';
import { goTo } from '../../../state/transport';
import { isTimed, isWhole } from '../../../state/views';
import { type Parts, SLIDE, slideOf } from './slide';

const PNG_SCALE = 2;
const NAME_LENGTH = 48;

function stageDiagram(): SVGGraphicsElement | null {
  return document.querySelector('#stage :is([data-diagram], [data-poster]) [data-settled]');
}

/** A lesson that has a plot on the screen is about that, whatever is left on the stage. */
function plotInSight(): SVGSVGElement | undefined {
  return [...document.querySelectorAll<SVGSVGElement>('.lesson .plot > svg')].findLast((plot) => {
    const { top, bottom } = plot.getBoundingClientRect();
    const panel = plot.closest('.lesson')!.getBoundingClientRect();
    return bottom > panel.top && top < panel.bottom;
  });
}

export function findDiagram(): SVGGraphicsElement | null {
  return plotInSight() ?? stageDiagram();
}

/** Shapes glide and colours fade from one step to the next. */
async function settledDiagram(): Promise<SVGGraphicsElement> {
  const { playing, position } = useRun.getState();
  if (playing) goTo(position);
  if (isTimed(useRun.getState())) holdClock('paused');
  do await new Promise(requestAnimationFrame);
  while (stageDiagram()?.dataset.settled === 'false');
  const shapes = stageDiagram();
  if (!shapes) throw new Error('The diagram has gone');
  await Promise.allSettled(shapes.getAnimations({ subtree: true }).map(({ finished }) => finished));
  return shapes;
}

async function fontFace(family: string, url: string): Promise<string> {
  const font = btoa(strFromU8(new Uint8Array(await (await fetch(url)).arrayBuffer()), true));
  return `@font-face{font-family:"${family}";font-weight:100 900;src:url(data:font/woff2;base64,${font})}`;
}

function textsOf(selector: string): string[] {
  return [...document.querySelectorAll(selector)].map(({ textContent }) => textContent.trim());
}

/** Without its hints, which are about the page's buttons. */
function captionText(): string {
  const parts = [...(document.querySelector('.caption-bar p')?.childNodes ?? [])].map((node) => {
    if (!(node instanceof Element)) return node.textContent;
    if (node.matches('.soft')) return '';
    return node.matches('.caption-reply') ? ` ${node.textContent} ` : node.textContent;
  });
  return parts.join('').replace(/ +/g, ' ').trim();
}

function readPlot(plot: SVGSVGElement): Omit<Parts, 'fonts'> {
  const figure = plot.parentElement!;
  const [title = '', facts = ''] = [...plot.querySelectorAll('.plot-axis')].map(
    ({ textContent }) => textContent,
  );
  const legend = [...figure.querySelectorAll('.plot-legend > li')].map((item) => ({
    badge: item.querySelector('svg'),
    label: item.textContent.trim(),
  }));
  return {
    title,
    facts,
    caption: figure.querySelector('figcaption')!.textContent.trim(),
    shapes: plot,
    legend,
  };
}

async function readStage(): Promise<Omit<Parts, 'fonts'>> {
  const shapes = await settledDiagram();
  const shown = isWhole(useRun.getState().view) ? null : useRun.getState().shown;
  const heading = textsOf('#stage :is(h2, h2 + select > :checked, h2 + p > *, h2 + select + p > *)');
  const command = shown && titleOf(shown, useLanguage.getState().language);
  const marked = shapes.querySelector('[data-mark]') !== null;
  const legend = [...document.querySelectorAll('#stage ul:has(> li > svg > g) > li')].map((item) => ({
    badge: item.querySelector('svg > g'),
    label: [...item.childNodes]
      .map(({ textContent }) => textContent)
      .join(' ')
      .trim(),
  }));
  return {
    title: command || (heading.shift() ?? ''),
    facts: heading.join(' · '),
    caption: captionText(),
    shapes,
    legend: legend.filter(({ badge }) => marked || !badge || badge.matches('[data-swatch]')),
  };
}

async function pngOf(svg: string): Promise<Blob> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const canvas = new OffscreenCanvas(SLIDE.width * PNG_SCALE, SLIDE.height * PNG_SCALE);
  canvas.getContext('2d')!.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

export async function savePicture(format: 'svg' | 'png'): Promise<void> {
  const fonts = await Promise.all([
    fontFace('Inter Variable', inter),
    fontFace('JetBrains Mono Variable', mono),
  ]);
  const plot = plotInSight();
  const parts = { ...(plot ? readPlot(plot) : await readStage()), fonts: fonts.join('') };
  const svg = slideOf(parts);
  const words = parts.title.slice(0, NAME_LENGTH).match(/[\p{L}\p{N}]+/gu) ?? [];
  const name = `${['redscope', ...words].join('-')}.${format}`;
  if (format === 'svg') saveFile(name, 'image/svg+xml', svg);
  else saveFile(name, 'image/png', await pngOf(svg));
}
