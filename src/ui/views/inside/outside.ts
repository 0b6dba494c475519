/** What outlives the process, or was never in it: clients, the kernel, the disk, the child and other nodes. */
import type { FileRow, Neighbour } from '../../../world/api';
import { byteSize } from '../../kit/drawing/format';
import {
  caption,
  type Item,
  type Link,
  type Point,
  type Rect,
  sum,
  type Tone,
} from '../../kit/drawing/shapes';
import { type Chip, chips, type Drawer, holdsToken, panel, switchFor, write } from './panel';
import { bottom, right } from './plan';
import { writesIn } from './process';

const BOX = 40;
const GAP = 6;
const MOST = 3;
const OF_AOF = new Set<FileRow['role']>(['base', 'increment', 'manifest']);

interface Drawn {
  items: Item[];
  links: Link[];
}

/** The first few, with the one that the beat is about among them. */
function some<T>(all: T[], most: number, isSubject: (each: T) => boolean): T[] {
  const subject = all.find(isSubject);
  const first = all.slice(0, most);
  return !subject || first.includes(subject) ? first : first.with(-1, subject);
}

function clients(drawer: Drawer): Drawn {
  const {
    plan,
    text,
    beat,
    you,
    running,
    inside: { master },
  } = drawer;
  const room = plan.rects.client;
  const { loop } = plan.rects;
  const connected = running ? drawer.clients.clients : [];
  const subject = beat?.part === 'client' ? (beat.which ?? you) : you;
  // Connections of other nodes and of the crowd have numbers beyond the consoles'.
  const numbers = [
    ...new Set([you, subject, ...connected.map(({ client }) => client).filter((client) => client < 100)]),
  ].sort((a, b) => a - b);
  const shown = some(
    numbers,
    plan.upright ? 1 : MOST - Number(master !== null),
    (client) => client === subject,
  );
  const rectAt = (row: number): Rect =>
    plan.upright ? room : { ...room, y: 40 + row * (BOX + GAP), height: BOX };
  const roadOf = (rect: Rect, row: number): Point[] =>
    plan.upright
      ? [
          [loop.x + loop.width / 2, bottom(rect)],
          [loop.x + loop.width / 2, loop.y],
        ]
      : [
          [right(rect), rect.y + BOX / 2],
          ...(row > 0
            ? ([
                [100, rect.y + BOX / 2],
                [100, 60],
              ] as Point[])
            : []),
          [loop.x, 60],
        ];
  const drawn: Drawn = { items: [], links: [] };
  for (const [row, client] of shown.entries()) {
    const state = connected.find((each) => each.client === client)?.state;
    const item = panel(drawer, 'client', client === you ? text.you : text.client(client), {
      rect: rectAt(row),
      which: client,
    });
    if (!holdsToken(drawer, 'client', client))
      write(
        item,
        text.states[state ?? (drawer.fresh ? 'fresh' : 'away')],
        state === 'blocked' ? 'current' : undefined,
      );
    drawn.items.push(item);
    const road =
      client === subject && (beat?.road === 'request' || beat?.road === 'reply') ? beat.road : null;
    const points = roadOf(item, row);
    drawn.links.push({
      id: `client ${client}`,
      points: road === 'reply' ? points.toReversed() : points,
      tone: road ? 'current' : undefined,
      dashed: !road && state !== 'idle',
    });
  }
  if (plan.upright) return drawn;
  if (master) {
    const item = panel({ ...drawer, beat: undefined }, 'replica', text.master(master.name), {
      rect: rectAt(shown.length),
      which: master.port,
    });
    drawn.items.push(
      write(item, master.state !== 'up' ? text.down : master.linked ? text.linked : text.unlinked),
    );
    drawn.links.push({ id: 'master', points: roadOf(item, shown.length), dashed: !master.linked });
  }
  const drawnConnected = shown.filter((number) => connected.some(({ client }) => client === number)).length;
  const nodes = [master, ...drawer.inside.replicas].filter((node) => node?.linked).length;
  const rest = running ? drawer.clients.connected - drawnConnected - nodes : 0;
  drawn.items.push(caption('clients', 0, 22, [{ text: text.clients, font: 'title' }]));
  if (rest > 0)
    drawn.items.push(
      caption('more clients', 0, rectAt(shown.length + Number(master !== null)).y, [
        { text: text.more(rest), font: 'note' },
      ]),
    );
  return drawn;
}

function standingOf(
  { text, inside, running }: Drawer,
  { state, linked, offset }: Neighbour,
): [string, Tone | undefined] {
  if (state !== 'up') return [state === 'paused' ? text.paused : text.down, 'removed'];
  if (!linked || offset === null || !running) return [text.unlinked, 'removed'];
  return offset >= inside.offset
    ? [text.inStep, 'new']
    : [text.behind(byteSize(inside.offset - offset)), undefined];
}

function replicas(drawer: Drawer): Drawn {
  const { plan, text, beat, inside, running } = drawer;
  const { replica: room, backlog } = plan.rects;
  const rectAt = (row: number): Rect =>
    plan.upright ? room : { ...room, y: bottom(room) - BOX - 2 - row * (BOX + GAP), height: BOX };
  const roadOf = (rect: Rect): Point[] => {
    const [from, to] = [backlog.y + backlog.height / 2, rect.y + BOX / 2];
    return [
      [right(backlog), from],
      ...(from === to
        ? []
        : ([
            [rect.x - 11, from],
            [rect.x - 11, to],
          ] as Point[])),
      [rect.x, to],
    ];
  };
  if (inside.replicas.length === 0) {
    const item = panel(drawer, 'replica', text.replicas, { rect: rectAt(0), faint: true });
    const offered = running && inside.kind === 'redis' && !inside.master;
    return {
      items: offered ? [item, switchFor(drawer, item, ':add replica')] : [write(item, text.none)],
      links: plan.upright ? [] : [{ id: 'send', points: roadOf(item), dashed: true }],
    };
  }
  const shown = some(
    inside.replicas,
    plan.upright ? 1 : MOST,
    ({ port }) => beat?.part === 'replica' && port === beat.which,
  );
  const rest = inside.replicas.length - shown.length;
  const drawn: Drawn = { items: [], links: [] };
  for (const [index, replica] of shown.entries()) {
    const { port, name, linked } = replica;
    const note = plan.upright && rest > 0 ? `+${rest}` : undefined;
    const item = panel(drawer, 'replica', text.replica(name), {
      rect: rectAt(shown.length - 1 - index),
      which: port,
      note,
    });
    drawn.items.push(
      holdsToken(drawer, 'replica', port) ? item : write(item, ...standingOf(drawer, replica)),
    );
    if (!plan.upright)
      drawn.links.push({ id: `send ${port}`, points: roadOf(item), tone: item.mark, dashed: !linked });
  }
  if (rest > 0 && !plan.upright)
    drawn.items.push(caption('more replicas', room.x, 14, [{ text: text.more(rest), font: 'note' }]));
  return drawn;
}

function cache(drawer: Drawer): Item {
  const {
    text,
    running,
    disk: {
      crash: { ending },
      files,
      writes,
    },
  } = drawer;
  const dark = !running && ending?.how === 'power';
  const item = panel(drawer, 'cache', text.cache, {
    note: dark ? text.noPower : text.cacheNote,
    faint: dark,
  });
  if (dark) {
    const lost =
      writes.aof === 'on' ? ending.recent.filter((row) => row.acknowledged && !row.survived).reverse() : [];
    return lost.length > 0
      ? chips(
          item,
          lost.map(({ command }) => ({ text: command, tone: 'removed' })),
          ending.lost,
        )
      : item;
  }
  const dirty = sum(files.files.map(({ size, synced }) => size - synced));
  return dirty > 0 && writes.writes.cache === 0 && !holdsToken(drawer, 'cache')
    ? write(item, byteSize(dirty))
    : writesIn(drawer, item, 'cache', 'cache');
}

function disk(drawer: Drawer): Item {
  const {
    text,
    disk: { files },
  } = drawer;
  const item = panel(drawer, 'disk', text.disk);
  if (holdsToken(drawer, 'disk')) return item;
  const log = files.files.filter(({ role }) => OF_AOF.has(role));
  const others = files.files
    .filter(({ role }) => !OF_AOF.has(role))
    .sort((a, b) => Number(b.role === 'rdb') - Number(a.role === 'rdb'));
  const all: Chip[] = others.map(({ name, role }) => ({
    text: name,
    tone: role === 'temporary' ? 'muted' : 'new',
  }));
  if (log.length > 0)
    all.unshift({ text: `AOF ${byteSize(sum(log.map(({ synced }) => synced)))}`, tone: 'new' });
  return all.length > 0 ? chips(item, all, all.length + files.more) : write(item, text.noFiles);
}

export const hasChild = ({ disk: { fork }, running }: Drawer): boolean =>
  running && (fork?.state === 'writing' || fork?.state === 'syncing');

function child(drawer: Drawer): Item[] {
  const {
    text,
    running,
    inside,
    disk: { fork },
  } = drawer;
  if (!fork || !hasChild(drawer)) {
    const item = panel(drawer, 'child', text.child, { note: text.none, faint: true });
    return running && inside.kind !== 'sentinel' ? [item, switchFor(drawer, item, 'BGSAVE')] : [item];
  }
  const note = `${Math.floor((100 * fork.keysWritten) / Math.max(1, fork.keys))}%`;
  return [write(panel(drawer, 'child', text.child, { note }), text.purposes[fork.purpose], 'structure')];
}

/** Says why the bottom row stands outside the process's box. */
function machine({ plan, text }: Drawer): Item[] {
  const { y } = plan.rects.cache;
  if (plan.upright) return [];
  return [
    caption('machine', 0, y + 4, [{ text: text.machine, font: 'title' }]),
    caption('machine note', 0, y + 22, [{ text: text.outlives, font: 'note' }]),
  ];
}

export function drawOutside(drawer: Drawer): Drawn {
  const [near, far] = [clients(drawer), replicas(drawer)];
  return {
    items: [...near.items, ...machine(drawer), cache(drawer), disk(drawer), ...child(drawer), ...far.items],
    links: [...near.links, ...far.links],
  };
}
