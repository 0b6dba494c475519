/** Reports a script's steps. It only reads Lua's memory, so watching changes nothing. */
import { type Bytes, bytes } from '../data/bytes';
import type { Machine } from '../machine/machine';
import { ScriptListing } from './steps';
import type { Stack } from './lua/stack';
import type { Place, Thread } from './lua/thread';
import { COUNTED } from './replies';

const MAX_LOCALS = 16;
const MAX_ITEMS = 6;
const MAX_TEXT = 64;

const OWN_SOURCE = /^@user_(script|function)$/;

function quoted(text: string): string {
  return `"${text.slice(0, MAX_TEXT)}${text.length > MAX_TEXT ? '...' : ''}"`;
}

function listed(items: readonly string[]): string {
  return `{${[...items.slice(0, MAX_ITEMS), ...(items.length > MAX_ITEMS ? ['...'] : [])].join(', ')}}`;
}

/** A value much as it would be written in Lua, cut short. */
function preview(stack: Stack, index: number, depth = 0): string {
  const type = stack.type(index);
  if (type === 'string') return quoted(stack.string(index, MAX_TEXT + 1));
  if (type === 'boolean') return `${stack.boolean(index)}`;
  if (type === 'number')
    return `${Number(stack.number(index).toPrecision(14))}`.replace('Infinity', 'inf').replace('NaN', 'nan');
  if (type !== 'table') return stack.isNull(index) ? 'cjson.null' : type;
  if (depth === 2) return '{...}';
  const items: string[] = [];
  for (const _ of stack.pairs(index)) {
    const key = preview(stack, -2, 2);
    if (key === quoted(COUNTED)) continue;
    const prefix =
      key === `${items.length + 1}`
        ? ''
        : /^"[a-z_]\w*"$/i.test(key)
          ? `${key.slice(1, -1)} = `
          : `[${key}] = `;
    if (items.push(prefix + preview(stack, -1, depth + 1)) <= MAX_ITEMS) continue;
    stack.pop(2);
    break;
  }
  return listed(items);
}

export class Narrator {
  private readonly listing: ScriptListing;

  constructor(
    private readonly machine: Machine,
    { name, source }: { name: string; source: Bytes },
  ) {
    this.listing = new ScriptListing(name, source);
  }

  start(keys: readonly Bytes[], args: readonly Bytes[]): void {
    const shown = (texts: readonly Bytes[]): string => listed(texts.slice(0, MAX_ITEMS + 1).map(quoted));
    if (!this.machine.trace) return;
    const vars = { keys: shown(keys), argv: shown(args) };
    this.listing.inputs = [
      ['KEYS', bytes(vars.keys)],
      ['ARGV', bytes(vars.argv)],
    ];
    this.machine.trace.step(this.listing, 'script.start', vars);
  }

  line(thread: Thread): void {
    if (this.machine.trace && this.visit(thread))
      this.machine.trace.step(this.listing, 'script.line', { line: this.listing.line });
  }

  calling(thread: Thread, args: readonly Bytes[]): void {
    if (!this.machine.trace) return;
    this.moveTo(thread.place());
    const words = args.slice(0, MAX_TEXT).map((word) => word.slice(0, MAX_TEXT));
    const command = words.map((word) => (/^[^\s"]+$/.test(word) ? word : quoted(word))).join(' ');
    this.machine.trace.step(this.listing, 'script.call', { line: this.listing.line, command });
  }

  /** The reply is on top of the stack. */
  replied(stack: Stack, failed: boolean): void {
    const { listing } = this;
    this.machine.trace?.step(listing, 'script.reply', {
      line: listing.line,
      value: preview(stack, -1),
      failed,
    });
  }

  /** The result is on top of the stack. */
  returned(stack: Stack): void {
    this.machine.trace?.step(this.listing, 'script.return', { value: preview(stack, -1) });
  }

  failed(message: string, place: Place | null): void {
    this.moveTo(place);
    this.machine.trace?.step(this.listing, 'script.error', { line: this.listing.line, message });
  }

  /** False in code from `loadstring`, which has no lines in the listing. */
  private moveTo(place: Place | null): boolean {
    if (!place || !OWN_SOURCE.test(place.source)) return false;
    this.listing.line = place.line;
    return true;
  }

  private visit(thread: Thread): boolean {
    if (!this.moveTo(thread.place())) return false;
    // An inner variable hides an outer one of the same name.
    const locals = new Map<string, Bytes>();
    for (const name of thread.locals()) locals.set(name.slice(0, MAX_TEXT), bytes(preview(thread, -1)));
    this.listing.locals = [...locals].slice(-MAX_LOCALS);
    return true;
  }
}
