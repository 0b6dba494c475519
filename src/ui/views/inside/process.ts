/** What is in the process's own memory. */
import type { DictFrame, ValueFrame } from '../../../world/api';
import { byteSize } from '../../kit/drawing/format';
import { cut, textWidth } from '../../kit/drawing/measure';
import { box, centred, type Item, type Link, sum, withoutGaps } from '../../kit/drawing/shapes';
import type { Part } from './beat';
import { chips, type Drawer, gauge, holdsToken, markOf, PAD, panel, ROW, switchFor, write } from './panel';

const MOST_CELLS = 16;
const MOST_KEYS = 4;
const ELEMENTS = new Set(['field', 'member', 'item', 'integer']);

function frame(drawer: Drawer): Item[] {
  const { text, inside, running, plan } = drawer;
  const note = !running ? text.dead : inside.state === 'paused' ? text.paused : text.volatile;
  const item = panel(drawer, 'process', inside.several ? `${text.process} ${inside.name}` : text.process, {
    note,
  });
  const { width, height } = item;
  item.cells = [
    {
      x: 0,
      y: 0,
      width,
      height,
      tone: running ? 'structure' : 'removed',
      look: running ? 'panel' : undefined,
    },
  ];
  // The arrow from the client comes in at the corner.
  if (plan.upright) item.labels[0]!.x = 56;
  const outer = { ...item, backdrop: true, action: undefined, title: undefined };
  if (running) return [outer];
  const line = inside.several ? `:restart ${inside.name}` : ':restart';
  const restart = switchFor(drawer, item, line, 2);
  return [outer, { ...restart, x: item.x + width - restart.width - 8 }];
}

function loop(drawer: Drawer): Item {
  const { text, running } = drawer;
  const item = panel(drawer, 'loop', text.loop);
  const { width, height } = item;
  const tone = item.mark ?? (running ? 'structure' : 'empty');
  return {
    ...item,
    cells: [{ x: 0, y: 0, width, height, tone, look: 'round' }],
    labels: [
      centred(width / 2, height / 2 - 7, text.loop, 'title', running ? undefined : 'muted'),
      centred(width / 2, height / 2 + 8, text.thread, 'note'),
    ],
  };
}

interface Listed {
  key: string;
  table: number;
  bucket: number;
  open?: () => void;
}

function keysOf(drawer: Drawer): Listed[] {
  const { keyspace, key, actions } = drawer;
  const all = keyspace.keys.tables.flatMap(({ buckets }, table) =>
    withoutGaps(buckets).flatMap(({ chain, index }) =>
      withoutGaps(chain).map(({ key: name, ref }): Listed => ({
        key: name,
        table,
        bucket: index,
        open: () => actions.openKey({ db: keyspace.db, key: ref! }),
      })),
    ),
  );
  if (!key?.value || key.name.db !== keyspace.db || all.some((each) => each.key === key.name.label))
    return all;
  const { table, bucket } = key.value.entry;
  return [{ key: key.name.label, table, bucket, open: () => actions.openKey(key.name) }, ...all];
}

/** A cell for each bucket or, in a large table, for each sixteenth of it. */
function buckets(
  item: Item,
  { tables }: DictFrame,
  lit: Listed | undefined,
): (entry: Listed) => [number, number] {
  const height = tables.length > 1 ? 7 : 14;
  const room = item.width - 2 * PAD;
  const cellsIn = (table: number): number => Math.min(MOST_CELLS, tables[table]?.size ?? 1);
  const cellOf = ({ table, bucket }: Listed): number =>
    Math.floor((bucket * cellsIn(table)) / (tables[table]?.size ?? 1));
  for (const [table, { size, used, buckets: listed }] of tables.entries()) {
    const width = room / cellsIn(table);
    for (let cell = 0; cell < cellsIn(table); cell++) {
      const bucket = size > MOST_CELLS ? undefined : withoutGaps(listed).find(({ index }) => index === cell);
      const full = (bucket?.chain.length ?? used) > 0;
      const current = lit?.table === table && cellOf(lit) === cell;
      item.cells.push({
        x: PAD + cell * width,
        y: 22 + table * 9,
        width: width - 1.5,
        height,
        tone: current ? 'current' : full ? 'structure' : 'muted',
      });
    }
  }
  return (entry) => [
    item.x + PAD + ((cellOf(entry) + 0.5) * room) / cellsIn(entry.table),
    item.y + 22 + entry.table * 9 + height,
  ];
}

function keyspace(drawer: Drawer): { items: Item[]; links: Link[] } {
  const {
    text,
    running,
    beat,
    keyspace: { keys, db, slots },
  } = drawer;
  const title = db === 0 ? text.keyspace : `${text.keyspace} ${db}`;
  const item = {
    ...panel(drawer, 'keyspace', title, {
      note: running ? text.keys(slots?.keys.total ?? keys.used) : undefined,
      faint: !running,
    }),
    backdrop: true,
  };
  if (!running) return { items: [item], links: [] };
  if (keys.tables.length === 0) return { items: [write(item, text.empty, undefined, 34)], links: [] };

  const all = keysOf(drawer);
  const name = beat?.key ?? drawer.key?.name.label;
  const subject = all.find(({ key }) => key === name);
  const last = keys.tables.length - 1;
  const probed =
    keys.probe && keys.probe.key === beat?.key
      ? { key: keys.probe.key, table: last, bucket: keys.probe.hash % keys.tables[last]!.size }
      : undefined;
  const topOf = buckets(item, keys, beat?.key === undefined ? undefined : (subject ?? probed));
  const room = item.width - 2 * PAD;
  const widthOf = ({ key }: Listed): number => Math.min(textWidth(key, 'small') + 8, room);
  // A key that is going is drawn, though the frame may be too small or too late to have it.
  const going =
    beat?.loss && beat.key !== undefined && !subject ? [{ key: beat.key, table: -1, bucket: 0 }] : [];
  const shown: Listed[] = subject ? [subject] : going;
  for (const entry of all)
    if (
      entry !== subject &&
      shown.length < MOST_KEYS &&
      sum([...shown, entry].map((each) => widthOf(each) + 3)) <= room + 3
    )
      shown.push(entry);
  shown.sort((a, b) => topOf(a)[0] - topOf(b)[0]);

  const gap = (room - sum(shown.map(widthOf))) / (shown.length + 1);
  let x = item.x + PAD;
  const [items, links]: [Item[], Link[]] = [[item], []];
  for (const entry of shown) {
    const rect = { x: (x += gap), y: item.y + 52, width: widthOf(entry), height: ROW };
    x += rect.width;
    const tone =
      entry.key !== beat?.key ? 'plain' : beat.loss ? 'removed' : beat.kind === 'store' ? 'new' : 'current';
    const id = `key ${entry.key}`;
    const label = cut(entry.key, rect.width - 8, 'small');
    items.push({
      ...box(id, rect, tone, [[{ text: label, font: 'small', tone }]]),
      title: entry.key,
      action: entry.open,
      data: { kind: 'key', key: entry.key },
    });
    if (entry.table >= 0)
      links.push({ id, bare: true, points: [topOf(entry), [rect.x + rect.width / 2, rect.y]] });
  }
  return { items, links };
}

/** Its text, or those of its elements that the frame has. */
function contentsOf({ parts, type }: ValueFrame): string[] {
  for (const part of parts) {
    if (part.part === 'int') return [part.value];
    if (part.part === 'dict')
      return part.tables.flatMap((table) =>
        withoutGaps(table.buckets).flatMap(({ chain }) => withoutGaps(chain).map(({ key }) => key)),
      );
    if (part.part === 'sds')
      return [
        withoutGaps(part.fields)
          .filter(({ role }) => role === 'text')
          .map(({ text }) => text)
          .join(''),
      ];
    if (type !== 'stream' && (part.part === 'listpack' || part.part === 'ziplist' || part.part === 'intset'))
      return withoutGaps(part.fields)
        .filter(({ role }) => ELEMENTS.has(role))
        .map(({ text }) => text);
  }
  return [];
}

function object(drawer: Drawer): Item {
  const { text, running, key, beat, plan } = drawer;
  const value = running && (beat?.key === undefined || beat.key === key?.name.label) ? key?.value : null;
  if (!value)
    return running
      ? write(panel(drawer, 'object', text.object, { faint: true }), text.noObject)
      : panel(drawer, 'object', text.object, { faint: true });
  const kind = `${value.type} · ${value.encoding}`;
  const item = panel(drawer, 'object', value.housing ? text.keyedObject : text.object, {
    note: plan.upright ? undefined : kind,
  });
  if (plan.upright) write(item, kind, undefined, 48);
  const isText = value.type === 'string';
  const tone = item.mark && beat?.kind !== 'look' ? 'new' : 'structure';
  const contents = contentsOf(value).filter((each) => each !== '');
  if (contents.length === 0) return write(item, text.length(value.length, isText));
  return chips(
    item,
    contents.map((each) => ({ text: each, tone })),
    isText ? 1 : value.length,
    'code',
  );
}

function memory(drawer: Drawer): Item {
  const {
    text,
    running,
    inside: {
      memory: { used, limit },
    },
  } = drawer;
  const note = !running ? undefined : limit > 0 ? text.of(byteSize(used), byteSize(limit)) : byteSize(used);
  const item = panel(drawer, 'memory', text.memory, { note, faint: !running });
  if (note && item.labels[0]!.spans.length === 1)
    item.labels[0]!.spans.push({ text: `  ${Math.round((100 * used) / limit)}%`, font: 'note' });
  if (running && limit > 0) return gauge(item, used / limit, 19, 5, used > limit ? 'removed' : 'structure');
  item.labels[0]!.y = item.height / 2;
  return item;
}

function timer(drawer: Drawer): Item {
  const { text, running, inside, beat, plan } = drawer;
  const item = panel(drawer, 'timer', text.timer, {
    note: running ? text.rate(inside.hz) : undefined,
    faint: !running,
  });
  if (!running || plan.upright) return item;
  const chores = Object.entries(text.chores);
  const spare =
    (item.width - 2 * PAD - sum(chores.map(([, name]) => textWidth(name, 'note')))) / chores.length;
  let x = PAD;
  for (const [kind, name] of chores) {
    const width = textWidth(name, 'note') + spare;
    const tone =
      markOf(drawer, 'timer') && beat?.kind.replace('reaped', 'due') === kind ? 'current' : 'muted';
    item.cells.push({ x, y: 22, width: width - 2, height: ROW, tone });
    item.labels.push(centred(x + width / 2 - 1, 22 + ROW / 2, name, 'note', tone));
    x += width;
  }
  return item;
}

/** The writes that have come as far as `place`, newest first. */
export function writesIn(drawer: Drawer, item: Item, part: Part, place: 'buffer' | 'cache'): Item {
  const { recent, writes } = drawer.disk.writes;
  const here = recent.filter((row) => row.place === place).reverse();
  if (holdsToken(drawer, part)) return item;
  if (here.length === 0) return write(item, drawer.text.empty);
  return chips(
    item,
    here.map(({ command }) => ({ text: command, tone: 'structure' })),
    writes[place],
  );
}

function buffer(drawer: Drawer): Item[] {
  const {
    text,
    running,
    inside,
    disk: {
      writes: { aof },
    },
  } = drawer;
  const note = running && aof !== 'on' ? text[aof] : undefined;
  const item = panel(drawer, 'buffer', text.buffer, { note, faint: !running || aof === 'off' });
  if (!running || inside.kind === 'sentinel') return [item];
  return aof === 'off'
    ? [item, switchFor(drawer, item, 'CONFIG SET appendonly yes')]
    : [writesIn(drawer, item, 'buffer', 'buffer')];
}

function backlog(drawer: Drawer): Item {
  const {
    text,
    running,
    inside: { backlog: ring },
  } = drawer;
  const item = panel(drawer, 'backlog', text.backlog, {
    note: running && ring ? byteSize(ring.length) : undefined,
    faint: !running || !ring,
  });
  if (!running || holdsToken(drawer, 'backlog')) return item;
  return ring ? gauge(item, ring.length / ring.size, 26, 10) : write(item, text.off);
}

export function drawProcess(drawer: Drawer): { items: Item[]; links: Link[] } {
  const { items, links } = keyspace(drawer);
  return {
    links,
    items: [
      ...frame(drawer),
      loop(drawer),
      ...items,
      object(drawer),
      memory(drawer),
      timer(drawer),
      ...buffer(drawer),
      backlog(drawer),
    ],
  };
}
