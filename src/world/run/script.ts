import type { Entry, Output, RunLine } from '../api';
import { type Action, isInstruction, isTalk, print, refuse } from '../console/action';
import { MESSAGES } from '../console/messages';
import { parseLine } from '../console/parse';
import { Paste, type PastedLine } from '../console/paste';
import { noteOnStandIn, routeTo } from '../console/route';
import type { Place } from '../console/shell';
import { type Tidied, tidy } from '../console/tidy';
import { EXPLAINED, TIDIED } from '../console/tidy-messages';
import { displayLine } from '../console/words';
import type { Pacer } from '../common/pacer';
import { DRAWN_LINES } from './replay';
import type { Timeline } from './timeline';

export interface Played {
  entry: Entry;
  /** What was added to the run. */
  line: RunLine | null;
  /** Where it stood in the text, from 1. */
  source: number;
}

type Emit = (played: Played) => void;
type Parsed = Tidied & { action: Action };

/** Runs typed or pasted text, line by line, and keeps what `:client` and `:literal` have set. */
export class ScriptPlayer {
  literal = false;
  client = 1;
  private source = 1;

  constructor(private readonly pacer: Pacer) {}

  /** Returns the lines that did not run because of a breakpoint or a stop. */
  async play(timeline: Timeline, text: string, emit: Emit): Promise<string[]> {
    const paste = new Paste(text);
    const firstDrawn = paste.startOfLast(DRAWN_LINES);
    const { length } = paste;
    for (let index = 0; index < length;) {
      if (timeline.runner.interrupted && index > 0) return paste.remaining(index, this.literal);
      const position = index;
      this.pacer.overall =
        length > 1
          ? ({ task, fraction }) => ({ task, fraction: (position + (fraction ?? 0)) / length })
          : null;
      const { line, next } = paste.read(index, this.literal);
      index = next;
      if (line) await this.playLine(timeline, line, position >= firstDrawn, emit);
      if (index < length && this.pacer.due) await this.pacer.pause({ task: 'command', fraction: 1 });
    }
    return [];
  }

  /** For a file, which nobody types after: waits for the replies that are still to come. */
  async finish(timeline: Timeline, emit: Emit): Promise<void> {
    for (const client of timeline.runner.traffic.clients.keys())
      for (const entry of await timeline.catchUp(client)) emit({ entry, line: null, source: this.source });
  }

  private placeIn({ runner }: Timeline): Required<Place> {
    const { db, port } = runner.client(this.client);
    return { db, port, ports: [...runner.world.nodes.keys()] };
  }

  private async playLine(timeline: Timeline, pasted: PastedLine, drawn: boolean, emit: Emit): Promise<void> {
    const source = (this.source = pasted.number);
    const tidied: Tidied = this.literal
      ? { text: pasted.text, notes: [] }
      : tidy(pasted, this.placeIn(timeline));
    const action = tidied.instead ? print(tidied.instead) : parseLine(tidied.text);
    // As in a terminal, what is typed ahead is read once the command before it is over.
    if (isTalk(action))
      for (const entry of await timeline.catchUp(this.client)) emit({ entry, line: null, source });
    const line = await this.followPrompt(timeline, pasted, { ...tidied, action }, emit);
    await this.carryOut(timeline, line, drawn, emit);
  }

  /** Goes to the node and the database that the prompt names. Returns the line as it is to run then. */
  private async followPrompt(
    timeline: Timeline,
    { address, newServer }: PastedLine,
    line: Parsed,
    emit: Emit,
  ): Promise<Parsed> {
    if (!address) return line;
    const { runner } = timeline;
    const engaged = runner.client(this.client).inTransaction || runner.traffic.jobs.has(this.client);
    const { moves, db, prefix } = routeTo(address, line.action, this.placeIn(timeline), engaged);
    if (prefix) {
      const text = prefix + line.text;
      return { text, notes: [...line.notes, TIDIED.promptAside], action: parseLine(text) };
    }
    for (const { text, note } of moves)
      await this.carryOut(timeline, { text, notes: [note], action: parseLine(text) }, false, emit);
    const reached = this.placeIn(timeline);
    if (db !== undefined && db !== reached.db)
      return { ...line, action: refuse(EXPLAINED.dbNotSelected(db)) };
    const standIn = newServer && isInstruction(line.action) && noteOnStandIn(address, reached.port);
    return standIn ? { ...line, notes: [...line.notes, standIn] } : line;
  }

  private async carryOut(
    timeline: Timeline,
    { text, notes, action }: Parsed,
    drawn: boolean,
    emit: Emit,
  ): Promise<void> {
    const { client, source } = this;
    const { world, now } = timeline.runner;
    const { prompt, port } = timeline.runner.client(client);
    const output: Output[] = notes.map((note) => ({ kind: 'tidied', text: note }));
    const input = displayLine(text);
    const entry: Entry = { client, prompt, input, output, line: null, trace: null, landmarks: [], at: now };
    if (isInstruction(action)) {
      const { line, trace, landmarks, background, left, waited, ...outcome } = await timeline.append(
        client,
        text,
        action,
        drawn,
      );
      if (line) Object.assign(entry, { line: timeline.length - 1, trace, landmarks, left, waited });
      if (line && line.text !== text) {
        entry.input = displayLine(line.text);
        output.push({ kind: 'tidied', text: MESSAGES.cutShort(input) });
      }
      entry.output = output.concat(outcome.output);
      emit({ entry, line, source });
      for (const happened of background) emit({ entry: happened, line: null, source });
      return;
    }

    if (action.kind === 'client') {
      // It is echoed above the lines that it announces, in their tab.
      this.client = entry.client = action.id;
      entry.prompt = timeline.runner.client(action.id).prompt;
    } else if (action.kind === 'literal') {
      this.literal = action.on;
      output.push({ kind: 'hint', text: action.on ? MESSAGES.literalOn : MESSAGES.literalOff });
    } else if (action.kind === 'help') {
      // Its text is kept out of the first download.
      output.push(
        (await import('../console/help')).help(
          action.topic,
          world.nodeOr(port).server.dispatcher.names.specs,
        ),
      );
    } else if (action.kind === 'report') {
      output.push(...(await import('../reports')).report(timeline.runner, action, port));
    } else output.push(...action.output);
    emit({ entry, line: null, source });
  }
}
