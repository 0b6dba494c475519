import type { Landmark, Milestone } from '../../../world/api';
import { backToNow } from '../../state/transport';
import { submit } from '../../state/commands';
import { look } from '../../state/connection';
import { toPresent } from '../topology/store';
import { holdClock, useClock } from '../../state/clock';

export function toggleClock(): void {
  if (useClock.getState().hold === null) return holdClock('paused');
  // Time passes in the present, so the stage goes there to show it.
  backToNow();
  toPresent();
  useClock.setState({ hold: null, hit: null });
}

export function jump(duration: string): void {
  void submit(`:wait ${duration}`);
}

export function toggleBreakpoint(kind: Landmark['kind']): void {
  const old = useClock.getState().breakpoints;
  const breakpoints = old.includes(kind) ? old.filter((other) => other !== kind) : [...old, kind];
  useClock.setState({ breakpoints });
  void look((world) => world.setBreakpoints(breakpoints));
}

export function toggleMilestone(kind: Milestone): void {
  const old = useClock.getState().milestones;
  const milestones = old.includes(kind) ? old.filter((other) => other !== kind) : [...old, kind];
  useClock.setState({ milestones });
  void look((world) => world.setMilestones(milestones));
}
