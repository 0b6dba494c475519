/** For Details: a row for each node's opinions, and a column for each node that they are about. Only what is amiss is drawn. */
import type { NetworkEvent } from '../../../world/network/api';
import {
  type Drawing,
  type Item,
  type Options,
  type Span,
  type Tip,
  type Tone,
  box,
  enclose,
} from '../../kit/drawing/shapes';
import { type Observer, type Opinion, opinionOf } from './beliefs';
import { Grid, SIDE, type SideColumn } from './grid';
import { standings } from './standing';
import { type GossipText, gossipText } from './text';

export interface Scene {
  at: number;
  observers: Observer[];
  /** The slot whose owner each row names. */
  slot: number;
  event: NetworkEvent | null;
  chosen: number;
  onChoose: (node: string) => void;
}

const LOOKS: Record<Opinion['kind'], { tone: Tone; word: string; sign: string }> = {
  unknown: { tone: 'empty', word: '', sign: '' },
  waiting: { tone: 'plain', word: '', sign: '…' },
  pfail: { tone: 'visited', word: 'PFAIL', sign: '?' },
  fail: { tone: 'removed', word: 'FAIL', sign: '×' },
};

function words(id: string, x: number, y: number, width: number, span: Span): Item {
  return { ...box(id, { x, y, width, height: 13 }, 'plain', [[span]]), cells: [] };
}

function headings({ observers, slot }: Scene, grid: Grid, text: GossipText): Item[] {
  const columns = observers.map(({ port, self }, column): Item => {
    const name = grid.columnWidth >= 30 ? String(port) : String(port).slice(-2);
    const tone = self.role === 'master' ? 'structure' : undefined;
    const span: Span = { text: name, font: grid.wide ? 'strong' : 'small', tone };
    return { ...words(`column/${port}`, grid.x(column), 0, grid.columnWidth, span), title: String(port) };
  });
  const side = (Object.keys(SIDE) as SideColumn[]).map((name) => {
    const { x, width } = grid.side(0, name);
    const title = name === 'owner' ? text.slot(slot) : text.columns[name];
    return words(`heading/${name}`, x, 0, width, { text: title, font: 'note' });
  });
  const corner = grid.dense ? [] : [words('corner', 0, 0, grid.left, { text: text.corner, font: 'note' })];
  return [...corner, ...columns, ...side];
}

function rowHead(scene: Scene, observer: Observer, row: number, grid: Grid, text: GossipText): Item {
  const { port, running, self } = observer;
  const isMaster = self.role === 'master';
  const role = isMaster ? text.master : self.master === null ? text.replica : text.replicaOf(self.master);
  const tone = !running ? 'empty' : isMaster ? 'structure' : 'plain';
  const name: Span = {
    text: String(port),
    font: grid.dense && port !== scene.chosen ? 'small' : 'strong',
    tone,
  };
  const spans: Span[] = grid.dense ? [name] : [name, { text: ` ${role}`, font: 'note' }];
  return {
    ...grid.chip(`row/${port}`, grid.head(row), tone, spans),
    title: `${port} ${role}`,
    action: () => scene.onChoose(String(port)),
    data: { row: port, role: self.role ?? undefined },
  };
}

/** One band with rules across it costs far less to draw than a box for every healthy pair. */
function band({ port, running, state }: Observer, row: number, grid: Grid, text: GossipText): Item {
  const rect = grid.inset(grid.left, row, grid.width);
  const note: Span[][] = running ? [] : [[{ text: text.states[state], font: 'note' }]];
  const item = box(`band/${port}`, rect, 'empty', note);
  if (!running) return { ...item, backdrop: true };
  const { width, height } = rect;
  const own = {
    x: row * grid.columnWidth + grid.columnWidth / 2 - 4,
    y: height / 2 - 0.75,
    width: 6,
    height: 1.5,
  };
  return {
    ...item,
    backdrop: true,
    cells: [
      { x: 0, y: 0, width, height, tone: 'muted', look: 'patch' },
      { ...own, tone: 'plain', look: 'bar' },
    ],
  };
}

function rules(grid: Grid): Item {
  const height = grid.size * grid.rowHeight;
  const cells = Array.from({ length: grid.size - 1 }, (_, at) => ({
    x: (at + 1) * grid.columnWidth - 0.5,
    y: 0,
    width: 1,
    height,
    tone: 'muted' as const,
    look: 'rule' as const,
  }));
  return {
    id: 'rules',
    x: grid.left,
    y: grid.top,
    width: grid.width,
    height,
    cells,
    labels: [],
    backdrop: true,
  };
}

function tipOf(
  { port, view }: Observer,
  subject: number,
  { kind, reports, silentMs }: Opinion,
  text: GossipText,
): Tip {
  const rows: Tip['rows'] = [];
  if (silentMs !== null)
    rows.push({ code: text.seconds(silentMs), meaning: text.silence(view.nodeTimeoutMs / 1000) });
  if (kind === 'waiting' || kind === 'pfail')
    rows.push({ code: `${reports.length}/${view.quorum}`, meaning: text.reports(reports.join(', ')) });
  return { heading: text.opinions[kind](port, subject), rows };
}

function opinions(
  { at, observers }: Scene,
  observer: Observer,
  row: number,
  grid: Grid,
  text: GossipText,
): Item[] {
  return observers.flatMap(({ port: subject }, column) => {
    const opinion = opinionOf(observer, subject, at);
    if (!opinion) return [];
    const { kind, reports, silentMs } = opinion;
    const { tone, word, sign } = LOOKS[kind];
    const [id, rect] = [`opinion/${observer.port}/${subject}`, grid.cell(row, column)];
    const label = !grid.wide ? sign : kind === 'waiting' ? text.seconds(silentMs!) : word;
    const lines: Span[][] = [[{ text: label, font: kind === 'waiting' ? 'small' : 'strong', tone }]];
    if (kind !== 'fail' && (kind === 'pfail' || reports.length > 0) && grid.wide && grid.rowHeight >= 32)
      lines.push([{ text: `${reports.length}/${observer.view.quorum}`, font: 'small', tone }]);
    return {
      ...(kind === 'unknown' ? box(id, rect, tone, []) : grid.chip(id, rect, tone, ...lines)),
      tip: kind === 'unknown' ? undefined : tipOf(observer, subject, opinion, text),
      data: { observer: observer.port, subject, opinion: kind },
    };
  });
}

/** Under each column, how many masters doubt that node. No node can see this count: each has only the reports that reached it. */
function tallies({ observers }: Scene, grid: Grid, text: GossipText): Item[] {
  const judges = observers.filter(({ running, self }) => running && self.slotCount > 0);
  const y = grid.y(grid.size) + 1;
  const counts = observers.flatMap(({ port }, column) => {
    const { length } = judges.filter(({ view }) =>
      view.nodes.some((node) => node.port === port && node.health !== 'ok'),
    );
    const span: Span = { text: String(length), font: 'strong', tone: 'visited' };
    return length > 0 ? words(`tally/${port}`, grid.x(column), y, grid.columnWidth, span) : [];
  });
  if (counts.length === 0) return [];
  const [x, width] = grid.dense ? [grid.x(grid.size), 110] : [0, grid.left];
  return [words('tally', x, y, width, { text: text.suspectedBy, font: 'note' }), ...counts];
}

/** A frame around the cell that the player's event is about, or else around the node that announced it. */
function spotlight({ event, observers }: Scene, grid: Grid): Item[] {
  const row = observers.findIndex(({ port }) => String(port) === event?.site);
  if (!event || row < 0) return [];
  const peer = 'peer' in event.vars ? event.vars.peer : null;
  const column = observers.findIndex(({ port }) => port === peer);
  const { x, y, width, height } = column < 0 ? grid.head(row) : grid.cell(row, column);
  const size = { width: width + 4, height: height + 4 };
  const cells = [
    { x: 0, y: 0, ...size, tone: 'structure' as const, look: 'bar' as const },
    { x: 2, y: 2, width, height, tone: 'muted' as const, look: 'patch' as const },
  ];
  return [{ id: 'spotlight', x: x - 2, y: y - 2, ...size, cells, labels: [], backdrop: true }];
}

export function layoutMatrix(scene: Scene, options: Options): Drawing {
  const text = gossipText[options.language];
  const { observers } = scene;
  const grid = new Grid(observers.length, options);
  const rows = observers.flatMap((observer, row) => [
    rowHead(scene, observer, row, grid, text),
    band(observer, row, grid, text),
    ...(observer.running ? opinions(scene, observer, row, grid, text) : []),
  ]);
  const items = [
    ...headings(scene, grid, text),
    ...rows,
    rules(grid),
    ...spotlight(scene, grid),
    ...tallies(scene, grid, text),
    ...standings(scene, grid, text),
  ];
  return enclose(items, [], { height: grid.y(grid.size) + 14 });
}
