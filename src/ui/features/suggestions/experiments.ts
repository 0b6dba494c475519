/** What is worth trying next, given how the network stands. */
import type { NetworkFrame } from '../../../world/api';
import type { timeText } from '../../narration/events/text';
import { START_APP } from '../../state/runs';

export interface Experiment {
  line: string;
  question: keyof (typeof timeText)['en']['experiments'];
  fault?: boolean;
}

const MOST = 3;

export function suggest({ nodes, links, app }: NetworkFrame): Experiment[] {
  const repairs: Experiment[] = nodes.flatMap(({ state, port }): Experiment[] => {
    if (state === 'up') return [];
    const question = state === 'paused' ? 'resume' : 'restart';
    return [{ line: `:${question} ${port}`, question }];
  });
  if (links.some(({ cut }) => cut)) repairs.unshift({ line: ':heal', question: 'heal' });
  if (repairs.length > 0) return repairs.slice(0, MOST);

  const replica = nodes.find(({ master }) => nodes.some(({ port }) => port === master));
  const start: Experiment[] = app?.running ? [] : [{ line: START_APP, question: 'app' }];
  if (!replica) return start;
  const { master } = replica;
  const guarded = nodes.some(({ kind }) => kind !== 'redis');
  const crash: Experiment = {
    line: `:crash ${master}`,
    question: guarded ? 'crash' : 'crashAlone',
    fault: true,
  };
  if (!guarded) {
    const cut: Experiment = { line: `:isolate ${replica.port}`, question: 'cutReplica', fault: true };
    const write: Experiment = { line: `:on ${master} INCR visits`, question: 'write' };
    return [...(app?.running ? [] : [write]), cut, crash];
  }
  if (!app?.running) return [...start, crash];
  return [crash, { line: `:isolate ${master} ${app.site}`, question: 'split', fault: true }];
}
