/** A slot between two nodes, key by key, and the command that has just been sent to one of them. */
import type { Holder, SlotFrame, ToolRecord, ToolStep } from '../../../world/cluster/api';
import { cut, cutEnd, textWidth } from '../../kit/drawing/measure';
import {
  box,
  centred,
  clamp,
  type Drawing,
  enclose,
  type Item,
  type Link,
  type Options,
  type Rect,
} from '../../kit/drawing/shapes';
import { hueOf } from './owners';
import { slotsText } from './text';

const PANEL = { y: 22, height: 140 };
const GAP = 96;
const CHIP = { height: 20, gap: 4, top: 44, rows: 4 };
const TOOL = { y: 196, height: 42 };

export interface Scene {
  tool: string;
  step: ToolStep | null;
  slot: SlotFrame | null;
  /** The slot before the step. */
  before: SlotFrame | null;
  /** The node that had the slot at first. It stays on the left. */
  source: number | null;
  /** The nodes that take part in this slot's move at some time. */
  ports: number[];
}

export function toolName(record: ToolRecord | null): string {
  if (!record?.tool) return 'redis-cli';
  return record.tool === 'move' ? ':cluster move' : `redis-cli --cluster ${record.tool}`;
}

/** `open` is the present state of a slot that is on the move. It stands in for the last step's, which may be old. */
export function sceneAt(record: ToolRecord | null, index: number, open: SlotFrame | null): Scene {
  const steps = record?.steps ?? [];
  const step = steps[index] ?? null;
  const present = index >= steps.length - 1 && (!step?.slot || step.slot.slot === open?.slot) ? open : null;
  const slot = present ?? step?.slot ?? null;
  const frames = [...steps.map((each) => each.slot), slot].filter((each) => each?.slot === slot?.slot);
  const earlier = steps[index - 1]?.slot;
  return {
    tool: toolName(record),
    step,
    slot,
    before: earlier && earlier.slot === slot?.slot ? earlier : null,
    source: frames[0]?.holders.find(({ port, owner }) => port === owner)?.port ?? null,
    ports: [...new Set(frames.flatMap((frame) => frame?.holders.map(({ port }) => port) ?? []))],
  };
}

function keyChips(holder: Holder, panel: Rect, { before, step }: Scene, drawn: Set<string>): Item[] {
  const inner = panel.width - 16;
  const widest = Math.max(40, ...holder.keys.map((key) => textWidth(key, 'code') + 14));
  const columns = clamp(Math.floor((inner + CHIP.gap) / (widest + CHIP.gap)), 2, 6);
  const width = (inner + CHIP.gap) / columns - CHIP.gap;
  const place = (index: number): Rect => ({
    x: panel.x + 8 + (index % columns) * (width + CHIP.gap),
    y: panel.y + CHIP.top + Math.floor(index / columns) * (CHIP.height + CHIP.gap),
    width,
    height: CHIP.height,
  });
  const room = columns * CHIP.rows;
  const keys = holder.keys.slice(0, holder.total > room ? room - 1 : room);
  const had = before?.holders.find(({ port }) => port === holder.port)?.keys;

  const chips = keys.map((key, index): Item => {
    const listed = step?.kind === 'list' && step.port === holder.port && index < step.keys;
    const arrived = step?.kind === 'migrate' && step.port !== holder.port && had?.includes(key) === false;
    const mark = arrived ? 'new' : listed ? 'visited' : undefined;
    // Named by the key alone, so that it flies from one node to the other. A second copy needs a name of its own.
    const id = drawn.has(key) ? `copy ${holder.port} ${index}` : `key ${key}`;
    drawn.add(key);
    const chip = box(id, place(index), mark ?? 'plain', [
      [{ text: cut(key, width - 8, 'code'), font: 'code' }],
    ]);
    return { ...chip, mark, title: key, data: { key, on: holder.port } };
  });
  const more = holder.total - keys.length;
  if (more > 0)
    chips.push(
      box(`more ${holder.port}`, place(keys.length), 'empty', [[{ text: `+${more}`, font: 'small' }]]),
    );
  return chips;
}

export function layoutMigration(scene: Scene, options: Options): Drawing {
  const text = slotsText[options.language].migration;
  const { step, slot, source } = scene;
  const ports = scene.ports.toSorted((a, b) => Number(b === source) - Number(a === source) || a - b);
  const width = Math.max(clamp(options.width, 680, 820), ports.length * (190 + GAP) - GAP);
  const share = (width + GAP) / Math.max(2, ports.length);
  const panelOf = (port: number): Rect => ({ ...PANEL, x: ports.indexOf(port) * share, width: share - GAP });
  const items: Item[] = [];
  const links: Link[] = [];
  const drawn = new Set<string>();

  if (slot) {
    const labels = [centred(width / 2, 7, text.slot(slot.slot), 'title', 'current')];
    items.push({ id: 'slot', x: 0, y: 0, width, height: 14, cells: [], labels, data: { slot: slot.slot } });
  }
  for (const port of ports) {
    const panel = panelOf(port);
    const holder = slot?.holders.find((each) => each.port === port);
    const state = holder?.migratingTo
      ? `MIGRATING → ${holder.migratingTo}`
      : holder?.importingFrom
        ? `IMPORTING ← ${holder.importingFrom}`
        : '';
    items.push({
      id: `node ${port}`,
      ...panel,
      backdrop: true,
      cells: [{ x: 0, y: 0, width: panel.width, height: panel.height, tone: 'plain' }],
      labels: [
        { x: 9, y: 14, anchor: 'start', spans: [{ text: String(port), font: 'strong' }] },
        {
          x: panel.width - 9,
          y: 14,
          anchor: 'end',
          spans: [{ text: state, font: 'strong', tone: 'current' }],
        },
        { x: 9, y: 31, anchor: 'start', spans: [{ text: holder ? text.facts(holder) : '', font: 'note' }] },
      ],
      data: { node: port, hue: hueOf(port), keys: holder?.total ?? 0 },
    });
    if (holder) items.push(...keyChips(holder, panel, scene, drawn));

    const next = ports[ports.indexOf(port) + 1];
    if (!holder || next === undefined || holder.migratingTo !== next) continue;
    const moved = slot?.holders.find((each) => each.port === next)?.total ?? 0;
    const [x, y] = [panel.x + panel.width, panel.y + panel.height / 2];
    const label = `${moved} / ${moved + holder.total}`;
    links.push({
      id: 'migration',
      points: [
        [x + 4, y],
        [x + GAP - 4, y],
      ],
      tone: 'visited',
      dashed: true,
      label,
    });
  }
  if (!step) return enclose(items, links, { width });

  const toolWidth = width - 2 * 104;
  const said = `${step.command} → ${step.reply}`;
  const tool = box('tool', { ...TOOL, x: 104, width: toolWidth }, step.failed ? 'removed' : 'plain', [
    [{ text: scene.tool, font: 'note' }],
    [{ text: cutEnd(said, toolWidth - 16, 'code'), font: 'code' }],
  ]);
  items.push({ ...tool, title: said, data: { command: step.kind } });

  // A node that has no part in the slot stands aside, or in the middle if there is no slot.
  const own = ports.includes(step.port);
  const aside =
    ports.length > 0
      ? { ...TOOL, x: width - 70, width: 70 }
      : { x: width / 2 - 60, y: 110, width: 120, height: 44 };
  const target = own ? panelOf(step.port) : aside;
  if (!own) {
    const other = box('other', aside, 'plain', [[{ text: String(step.port), font: 'strong' }]]);
    items.push({ ...other, data: { node: step.port, hue: hueOf(step.port) } });
  }
  const x = clamp(target.x + target.width / 2, tool.x + 12, tool.x + toolWidth - 12);
  const y = TOOL.y + TOOL.height / 2;
  links.push({
    id: 'command',
    points:
      target.y === TOOL.y
        ? [
            [tool.x + toolWidth, y],
            [target.x - 2, y],
          ]
        : [
            [x, TOOL.y],
            [x, target.y + target.height + 2],
          ],
    tone: step.failed ? 'removed' : 'current',
  });
  return enclose(items, links, { width });
}
