/** The application and the other clients, each a plain box. */
import type { AppFrame } from '../../../../world/api';
import type { Rect } from '../../../kit/drawing/shapes';
import { fitted, SMALL, type Words } from '../common/words';
import type { Cell } from './arrange';
import type { Context } from './context';
import type { Figure } from './figures';
import { pileOf } from './piles';
import type { Line } from './standing';

const LINE = 17;
const TITLE = 27;

function linesOf({ ledger, running, site: own, target }: AppFrame, context: Context): Line[] {
  const { events, frame, text } = context;
  const { acknowledged, doomed, lost } = ledger;
  const failing =
    events.findLast(({ kind }) => kind === 'app.failing' || kind === 'app.writing')?.kind === 'app.failing';
  const misled = frame.nodes.some((node) => {
    const kind =
      (target ?? node.port) === node.port &&
      node.master === null &&
      node.state === 'up' &&
      pileOf(node, context)?.kind;
    return kind === 'unshared' || kind === 'doomed';
  });
  // In a cluster that is up, the other masters' keys are still written.
  const isServed = frame.nodes.some(
    ({ cluster, master, site, state }) =>
      cluster?.state === 'ok' && master === null && state === 'up' && !context.isCut(own, site),
  );
  const how = !running ? 'stopped' : failing ? (isServed ? 'partly' : 'failing') : misled ? 'misled' : 'ok';
  const tones = { stopped: 'plain', failing: 'bad', partly: 'bad', misled: 'doubt', ok: 'good' } as const;
  return [
    { says: text.writer[how], tone: tones[how] },
    { says: text.writer.acknowledged(acknowledged), tone: 'plain' },
    ...(lost > doomed ? [{ says: text.piles.lost(lost - doomed).slice(1), tone: 'bad' as const }] : []),
  ];
}

/** `beside` is the node that it is best level with. */
export function clientFigure(cell: Cell, beside: Rect | null, context: Context): Figure {
  const { site } = cell;
  const app = context.frame.app?.site === site ? context.frame.app : null;
  const title = context.name(site);
  const all = app ? linesOf(app, context) : [];
  const flat = cell.height < TITLE + LINE + 12;
  const width = flat ? Math.min(cell.width - 12, all.length > 0 ? 240 : 120) : Math.min(cell.width - 22, 124);
  const lines = all.slice(0, flat ? Number(width > 200) : Math.floor((cell.height - TITLE - 12) / LINE));
  const height = flat ? Math.min(28, cell.height - 2) : Math.max(48, TITLE + lines.length * LINE + 4);
  const level =
    beside && !flat
      ? Math.min(beside.y, cell.y + cell.height - height - 4)
      : cell.y + (cell.height - height) / 2;
  const column = flat ? width / (lines.length + 1) : width;
  const words = [{ says: [title], tone: 'ink' as const }, ...lines].map(({ says, tone }, index): Words => {
    const style = { size: index === 0 ? 15 : SMALL, bold: tone !== 'plain', tone };
    const y = flat || lines.length === 0 ? height / 2 : index === 0 ? 16 : TITLE + (index - 0.5) * LINE;
    return {
      ...style,
      text: fitted(says, column - 2, style),
      x: column * (flat ? index + 0.5 : 0.5),
      y,
      anchor: 'middle',
    };
  });
  return {
    site,
    role: 'client',
    state: app?.running === false ? 'off' : 'up',
    name: [title, ...all.map(({ says }) => says[0])].join(', '),
    body: { x: cell.x + (flat ? 6 : 4), y: level, width, height },
    round: false,
    dial: null,
    dots: [],
    blocks: [],
    words,
    pile: null,
  };
}
