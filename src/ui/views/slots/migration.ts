/** A slot between two nodes, key by key, and the command that has just been sent to one of them. */
import type { Holder, SlotFrame, ToolRecord, ToolStep } from '../../../world/cluster/api';
import { cut, cutEnd, textWidth } from '../../kit/drawing/measure';
import {
  box,
  caption,
  clamp,
  type Drawing,
  enclose,
  headline,
  HEADLINE_HEIGHT,
  type Item,
  type Link,
  type Rect,
} from '../../kit/drawing/shapes';
import { hueOf, type NamedOptions, NARROW } from './owners';
import { slotsText } from './text';

const PANEL = { y: HEADLINE_HEIGHT, height: 122 };
const CHIP = { height: 20, gap: 4, top: 44, rows: 3 };
const TOOL = { y: 182, height: 42 };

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
  /** The commands that this step stands for, if it is the preamble. */
  folded: ToolStep[];
}

export function toolName(record: ToolRecord | null): string {
  if (!record?.tool) return 'redis-cli';
  return record.tool === 'move' ? ':cluster move' : `redis-cli --cluster ${record.tool}`;
}

/** The commands with which a tool looks the cluster over, before it touches the first slot. */
export function preambleOf(record: ToolRecord | null): ToolStep[] {
  const steps = record?.steps ?? [];
  const first = steps.findIndex(({ kind, failed }) => kind !== 'other' || failed);
  return first > 1 && steps[first]!.kind === 'importing' ? steps.slice(0, first) : [];
}

/** The steps that the player stops at. The first stands for the whole preamble. */
export function stopsOf(record: ToolRecord | null): ToolStep[] {
  return record?.steps.toSpliced(1, Math.max(0, preambleOf(record).length - 1)) ?? [];
}

/** `SETSLOT IMPORTING` changes nothing but that flag, so without it this is the slot as it was before. */
function beforeImport(frame: SlotFrame): SlotFrame {
  return { ...frame, holders: frame.holders.map((holder) => ({ ...holder, importingFrom: null })) };
}

/** `open` is the present state of a slot that is on the move. It stands in for the last step's, which may be old. */
export function sceneAt(record: ToolRecord | null, index: number, open: SlotFrame | null): Scene {
  const steps = stopsOf(record);
  const folded = index === 0 ? preambleOf(record) : [];
  const step = steps[index] ?? null;
  const present = index >= steps.length - 1 && (!step?.slot || step.slot.slot === open?.slot) ? open : null;
  const coming = folded.length > 0 && steps[1]?.slot;
  const slot = coming ? beforeImport(coming) : (present ?? step?.slot ?? null);
  const frames = [...steps.map((each) => each.slot), slot].filter((each) => each?.slot === slot?.slot);
  const earlier = steps[index - 1]?.slot;
  return {
    tool: toolName(record),
    step,
    folded,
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

function headlineOf({ slot, source, ports }: Scene, { language, name }: NamedOptions): string | null {
  const text = slotsText[language].migration;
  const target = ports.find((port) => port !== source);
  if (!slot || source === null || target === undefined) return slot && text.slot(slot.slot);
  const [from, to] = [source, target].map((port) => slot.holders.find((each) => each.port === port));
  if (to?.owner === target) return text.moved(slot.slot, name(target));
  if (!to?.importingFrom && !from?.migratingTo) return text.staying(slot.slot, name(source));
  const across = to?.total ?? 0;
  return text.moving(slot.slot, name(target), across, across + (from?.total ?? 0));
}

export function layoutMigration(scene: Scene, options: NamedOptions): Drawing {
  const text = slotsText[options.language].migration;
  const { step, slot, source, folded } = scene;
  const { name } = options;
  const narrow = options.width < NARROW;
  const [gap, margin] = narrow ? [24, 0] : [80, 84];
  const ports = scene.ports.toSorted((a, b) => Number(b === source) - Number(a === source) || a - b);
  const width = Math.max(narrow ? 360 : clamp(options.width, 600, 740), ports.length * (168 + gap) - gap);
  const share = (width + gap) / Math.max(2, ports.length);
  const panelOf = (port: number): Rect => ({ ...PANEL, x: ports.indexOf(port) * share, width: share - gap });
  const items: Item[] = [];
  const links: Link[] = [];
  const drawn = new Set<string>();

  const title = headlineOf(scene, options);
  if (title) items.push({ ...headline(title, width), data: { kind: 'headline', slot: slot?.slot } });
  for (const port of ports) {
    const panel = panelOf(port);
    const holder = slot?.holders.find((each) => each.port === port);
    const state = holder?.migratingTo
      ? `MIGRATING → ${name(holder.migratingTo)}`
      : holder?.importingFrom
        ? `IMPORTING ← ${name(holder.importingFrom)}`
        : '';
    const owner = holder?.owner ? text.owner(name(holder.owner), holder.owner === port) : '';
    items.push({
      id: `node ${port}`,
      ...panel,
      backdrop: true,
      cells: [{ x: 0, y: 0, width: panel.width, height: panel.height, tone: 'plain' }],
      labels: [
        {
          x: 9,
          y: 15,
          anchor: 'start',
          spans: [
            { text: name(port), font: 'large' },
            { text: ` ${port}`, font: 'small' },
          ],
        },
        { x: panel.width - 9, y: 15, anchor: 'end', spans: [{ text: owner, font: 'title' }] },
        { x: 9, y: 33, anchor: 'start', spans: [{ text: state, font: 'strong', tone: 'current' }] },
      ],
      data: { node: port, hue: hueOf(port), keys: holder?.total ?? 0 },
    });
    if (holder) items.push(...keyChips(holder, panel, scene, drawn));

    const next = ports[ports.indexOf(port) + 1];
    if (!holder || next === undefined || holder.migratingTo !== next) continue;
    const [x, y] = [panel.x + panel.width, panel.y + panel.height / 2];
    links.push({
      id: 'migration',
      points: [
        [x + 4, y],
        [x + gap - 4, y],
      ],
      tone: 'visited',
      dashed: true,
    });
  }
  if (!step) return enclose(items, links, { width });

  const toolWidth = width - 2 * margin - (narrow ? 84 : 0);
  const said = folded.length > 0 ? text.preamble(folded.length) : `${step.command} → ${step.reply}`;
  const tool = box('tool', { ...TOOL, x: margin, width: toolWidth }, step.failed ? 'removed' : 'plain', [
    [{ text: scene.tool, font: 'note' }],
    [{ text: cutEnd(said, toolWidth - 16, 'code'), font: 'code' }],
  ]);
  items.push({ ...tool, title: said, data: { command: step.kind } });
  if (folded.length > 0) {
    const listed = (options.details ? folded : []).map(({ id, port, command, reply }, row) => {
      const words = cutEnd(`${name(port)}: ${command} → ${reply}`, toolWidth, 'small');
      return caption(`folded ${id}`, margin, TOOL.y + TOOL.height + 6 + row * 14, [
        { text: words, font: 'small' },
      ]);
    });
    return enclose([...items, ...listed], links, { width });
  }

  // A node that has no part in the slot stands aside, or in the middle if there is no slot.
  const own = ports.includes(step.port);
  const aside =
    ports.length > 0
      ? { ...TOOL, x: width - 70, width: 70 }
      : { x: width / 2 - 60, y: 110, width: 120, height: 44 };
  const target = own ? panelOf(step.port) : aside;
  if (!own) {
    const other = box('other', aside, 'plain', [
      [{ text: name(step.port), font: 'large' }],
      [{ text: String(step.port), font: 'small' }],
    ]);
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
