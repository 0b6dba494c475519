/** A script's source around the line in hand, and its variables. */
import { bytes } from '../data/bytes';
import { show } from '../data/display';
import type { ScriptListing } from '../scripting/steps';

const MAX_LINES = 120;
const MAX_LINE_BYTES = 1000;
const MAX_VALUE_BYTES = 200;
/** Lines that start later than this in the source are not shown. */
const MAX_SOURCE_BYTES = 1024 * 1024;

export interface ScriptFrame {
  view: 'script';
  /** A script's SHA-1, or a function's name. */
  name: string;
  /** At most 120, the first of which has the number `firstLine`. */
  lines: string[];
  firstLine: number;
  lineCount: number;
  /** From 1, and null before the first line has run. */
  line: number | null;
  /** `KEYS` and `ARGV`, and then at most 16 locals. Values are written as in Lua. */
  variables: { name: string; value: string; local: boolean }[];
}

const splitSources = new WeakMap<ScriptListing, string[]>();

function clip(text: string, limit: number): string {
  return show(bytes(text.slice(0, limit))) + (text.length > limit ? '…' : '');
}

export function frameScript(listing: ScriptListing): ScriptFrame {
  const { name, source, line, inputs, locals } = listing;
  // These are the line breaks that Lua counts.
  const lines = splitSources.get(listing) ?? source.slice(0, MAX_SOURCE_BYTES).split(/\r\n?|\n\r?/);
  splitSources.set(listing, lines);
  // The window moves by half its size, so that most steps leave it where it is.
  const half = MAX_LINES / 2;
  const offset = Math.max(0, Math.min(Math.floor(line / half) * half - half / 2, lines.length - MAX_LINES));
  return {
    view: 'script',
    name: clip(name, MAX_VALUE_BYTES),
    lines: lines
      .slice(offset, offset + MAX_LINES)
      .map((text) => clip(text.slice(0, MAX_LINE_BYTES + 1).replaceAll('\t', '  '), MAX_LINE_BYTES)),
    firstLine: offset + 1,
    lineCount: lines.length,
    line: line > 0 ? line : null,
    variables: [...inputs, ...locals].map(([name, value], index) => ({
      name,
      value: clip(value, MAX_VALUE_BYTES),
      local: index >= inputs.length,
    })),
  };
}
