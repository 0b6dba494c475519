import type { Landmark, Milestone } from '../../../world/api';
import { submit } from '../../state/commands';
import { look } from '../../state/connection';
import { useRun } from '../../state/store';

export function jump(duration: string): void {
  void submit(`:wait ${duration}`);
}

export function toggleBreakpoint(kind: Landmark['kind']): void {
  const old = useRun.getState().breakpoints;
  const breakpoints = old.includes(kind) ? old.filter((other) => other !== kind) : [...old, kind];
  useRun.setState({ breakpoints });
  void look((world) => world.setBreakpoints(breakpoints));
}

export function toggleMilestone(kind: Milestone): void {
  const old = useRun.getState().milestones;
  const milestones = old.includes(kind) ? old.filter((other) => other !== kind) : [...old, kind];
  useRun.setState({ milestones });
  void look((world) => world.setMilestones(milestones));
}
