import { FastForward, OctagonPause, Pause, Play } from 'lucide-react';
import type { ReactNode } from 'react';
import { useShallow } from 'zustand/shallow';
import type { Milestone, NodeKind, Status } from '../../../world/api';
import { Button } from '../../kit/controls/Button';
import { Popover } from '../../kit/controls/Popover';
import { formatClock } from '../../kit/text/format';
import { useLanguage, useText } from '../../kit/text/language';
import { describeLandmark } from '../../narration/steps';
import { timeOf } from '../../state/cursor';
import { withKeys } from '../../state/keymap';
import { BREAKPOINTS, MILESTONES } from '../../state/storage/place';
import { useRun } from '../../state/store';
import { toggleClock } from '../../state/transport';
import { isTimed } from '../../state/views';
import { jump, toggleBreakpoint, toggleMilestone } from './actions';
import { clockText } from './text';
import './clock.css';

const JUMPS = ['1s', '10s', '1m'];

const REACHED_BY: Record<Milestone, NodeKind[]> = {
  resync: ['redis', 'cluster'],
  promotion: ['redis', 'cluster'],
  sdown: ['sentinel'],
  odown: ['sentinel'],
  switch: ['sentinel'],
  vote: ['sentinel', 'cluster'],
  pfail: ['cluster'],
  fail: ['cluster'],
  slotMoved: ['cluster'],
};

function milestonesOf(status: Status | null): Milestone[] {
  if (!status || status.nodes.length < 2) return [];
  return MILESTONES.filter((milestone) =>
    status.nodes.some(({ kind }) => REACHED_BY[milestone].includes(kind)),
  );
}

function Time(): ReactNode {
  return <code className="clock-time">{useRun((state) => formatClock(timeOf(state)))}</code>;
}

/** What keeps a clock that is not held from following real time. */
function useBusy(): 'script' | 'work' | null {
  return useRun(({ status, busy }) => {
    if (status?.clients.some(({ waiting }) => waiting === 'script')) return 'script';
    return busy && 'work';
  });
}

function Reason(): ReactNode {
  const language = useLanguage((state) => state.language);
  const text = clockText[language];
  const [hold, hit] = [useRun((state) => state.hold), useRun((state) => state.hit)];
  const playing = useRun((player) => player.playing !== null);
  const busy = useBusy();
  const pace = useRun((state) => (isTimed(state) ? state.pace : 1));
  if (hold === 'breakpoint' && hit) return text.stoppedAt(describeLandmark(hit, language));
  if (hold) return text.holds[hold];
  if (busy) return text.busy[busy];
  if (pace !== 1) return text.paced(pace);
  return playing ? text.waiting : text.running;
}

function StopWhen(): ReactNode {
  const text = useText(clockText);
  const breakpoints = useRun((clock) => clock.breakpoints);
  const milestones = useRun((clock) => clock.milestones);
  const offered = useRun(useShallow(({ status }) => milestonesOf(status)));
  const armed = breakpoints.length + milestones.length;
  const label = armed ? `${text.stopWhen} ${armed}` : text.stopWhen;
  return (
    <Popover
      placement="top-end"
      button={{
        label,
        title: label,
        icon: OctagonPause,
        look: 'quiet',
        className: armed ? 'button armed' : 'button',
      }}
    >
      {() => (
        <>
          {offered.map((kind) => (
            <label key={kind} className="menu-item">
              <input
                type="checkbox"
                checked={milestones.includes(kind)}
                onChange={() => toggleMilestone(kind)}
              />
              {text.milestones[kind]}
            </label>
          ))}
          {BREAKPOINTS.map((kind) => (
            <label key={kind} className="menu-item">
              <input
                type="checkbox"
                checked={breakpoints.includes(kind)}
                onChange={() => toggleBreakpoint(kind)}
              />
              {text.breakpoints[kind]}
            </label>
          ))}
          <p className="menu-note clock-note">{text.stopWhenNote}</p>
        </>
      )}
    </Popover>
  );
}

function Jumps(): ReactNode {
  const text = useText(clockText);
  return (
    <Popover
      placement="top-end"
      button={{ label: text.jump, icon: FastForward, iconOnly: true, look: 'quiet' }}
    >
      {() => (
        <>
          <p className="menu-note">
            <Reason />
          </p>
          <div className="clock-jumps" data-repeats>
            {JUMPS.map((duration) => (
              <Button
                key={duration}
                label={`+${duration}`}
                title={text.jumpHint(duration)}
                onClick={() => jump(duration)}
              />
            ))}
          </div>
        </>
      )}
    </Popover>
  );
}

export function Clock(): ReactNode {
  const text = useText(clockText);
  const hold = useRun((clock) => clock.hold);
  const busy = useBusy();
  const label = hold ? text.run : text.pause;
  return (
    <section
      className="clock"
      aria-label={text.clock}
      data-hold={hold ?? 'none'}
      data-busy={busy ?? undefined}
    >
      <div className="clock-row">
        <Button
          look="quiet"
          icon={hold ? Play : Pause}
          iconOnly
          label={label}
          title={withKeys(`${text.clock}: ${label}`, 'clock')}
          onClick={toggleClock}
        />
        <Time />
      </div>
      <p className="clock-reason">
        <Reason />
      </p>
      <Jumps />
      <StopWhen />
    </section>
  );
}
