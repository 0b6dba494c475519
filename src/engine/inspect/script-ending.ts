/** The last calls and the result of a script that outlasts its trace's limit. */
import { ScriptListing } from '../scripting/steps';
import type { StepEvent } from '../steps';
import { frameScript, type ScriptFrame } from './script-frame';

/** Four calls with their replies, and the result. */
const MAX_EVENTS = 9;

export class ScriptEnding {
  private readonly events: { event: StepEvent; listing: ScriptListing }[] = [];

  follow(listing: ScriptListing, event: StepEvent): void {
    if (event.kind === 'script.line' || this.events.push({ event, listing }) <= MAX_EVENTS) return;
    this.events.shift();
    if (this.events[0]?.event.kind === 'script.reply') this.events.shift();
  }

  /** Lines are no longer followed by now, so the locals are unknown, and so is the line of the `return`. */
  take(): { event: StepEvent; frame: ScriptFrame }[] {
    return this.events.splice(0).map(({ event, listing: { name, source, inputs } }) => {
      const line = 'line' in event.vars ? event.vars.line : 0;
      return { event, frame: frameScript(Object.assign(new ScriptListing(name, source), { line, inputs })) };
    });
  }
}
