/** What a lesson measures away from its own run: named experiments, and scripts played in new worlds. */
import { ALL_HANDLERS } from '../../engine/commands/all';
import { World } from '../machines/world';
import type { Timeline } from '../run/timeline';
import type { Chart } from './api';
import { EXPERIMENTS } from './blocks/experiments';
import { type Excerpt, Fields, rowOf } from './blocks/fields';
import { LESSON_LIMITS } from './mistakes/limits';
import { FIELD, QUERY } from './mistakes/messages';
import { Mistake } from './mistakes/problems';
import type { Fenced } from './outline';
import { breathe, emptyWorld } from './query/side-world';
import type { Side } from './query/subject';
import type { Rehearsal } from './rehearsal';

export class SideRuns implements Side {
  private readonly scripts = new Map<string, { script: Excerpt; errors: boolean }>();
  private readonly charts = new Map<string, Chart>();
  private played = 0;

  constructor(private readonly rehearsal: Rehearsal) {}

  /** Reads a `scripts` block. Nothing runs until a query names them. */
  define({ body, errors }: Fenced): null {
    const groups = new Fields(body, ['name', 'run'], this.rehearsal.problems).groups('name', 'run');
    if (groups.length === 0) throw new Mistake(FIELD.missing('name'));
    for (const { head, run } of groups) {
      if (!run) throw new Mistake(FIELD.missing('run'), head.line);
      if (!/^[\w-]+$/.test(head.text) || this.scripts.has(head.text))
        throw new Mistake(QUERY.scriptName(head.text), head.line);
      this.scripts.set(head.text, { script: run, errors });
    }
    return null;
  }

  async after(names: string[]): Promise<Timeline> {
    const { rehearsal, scripts } = this;
    if (++this.played > LESSON_LIMITS.sideRuns) throw new Mistake(QUERY.tooManySideRuns);
    const timeline = emptyWorld(rehearsal.timeline.run.header, rehearsal.pacer, false);
    for (const name of names) {
      const found = scripts.get(name);
      if (!found) throw new Mistake(QUERY.noField(name, [...scripts.keys()]));
      rehearsal.budget(found.script, 1, timeline);
      await rehearsal.play(timeline, found.script, found.errors);
    }
    return timeline;
  }

  async experiment(name: { text: string; line?: number }): Promise<Chart> {
    const { timeline, pacer } = this.rehearsal;
    const key = name.text.toLowerCase();
    const known = this.charts.get(key);
    if (known) return known;
    const machine = () => new World({ ...timeline.run.header, handlers: ALL_HANDLERS }).server.machine;
    const running = rowOf(EXPERIMENTS, name)(machine);
    let step = running.next();
    for (; !step.done; step = running.next()) await breathe(pacer);
    this.charts.set(key, step.value);
    return step.value;
  }
}
