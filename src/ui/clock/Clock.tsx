import { OctagonPause, Pause, Play } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../controls/Button';
import { Popover } from '../controls/Popover';
import { stepAgain } from '../player/past';
import { usePlayer } from '../player/store';
import { useSession } from '../session/store';
import { withKeys } from '../shell/keymap';
import { describeLandmark } from '../steps';
import { formatClock } from '../text/format';
import { useLanguage, useText } from '../text/language';
import { jump, toggleBreakpoint, toggleClock } from './actions';
import { BREAKPOINTS, useClock } from './store';
import { clockText } from './text';
import './clock.css';

const JUMPS = ['1s', '10s', '1m'];

function Time(): ReactNode {
  return <code className="clock-time">{useSession(({ status }) => formatClock(status?.now ?? 0))}</code>;
}

/** What keeps a clock that is not held from following real time. */
function useBusy(): 'script' | 'work' | null {
  return useSession(({ status, busy }) => {
    if (status?.clients.some(({ waiting }) => waiting === 'script')) return 'script';
    return busy && 'work';
  });
}

function Reason(): ReactNode {
  const language = useLanguage((state) => state.language);
  const text = clockText[language];
  const { hold, hit } = useClock();
  const playing = usePlayer((player) => player.playing !== null);
  const busy = useBusy();
  if (hold === 'breakpoint' && hit) return text.stoppedAt(describeLandmark(hit, language));
  if (hold) return text.holds[hold];
  if (busy) return text.busy[busy];
  return playing ? text.waiting : text.running;
}

function StopWhen(): ReactNode {
  const text = useText(clockText);
  const breakpoints = useClock((clock) => clock.breakpoints);
  const armed = breakpoints.length > 0;
  const label = armed ? `${text.stopWhen} ${breakpoints.length}` : text.stopWhen;
  return (
    <Popover
      placement="top-end"
      button={{ label, icon: OctagonPause, className: armed ? 'button armed' : 'button' }}
    >
      {() => (
        <>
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

/** Background work that did not take the stage. */
function Offer(): ReactNode {
  const language = useLanguage((state) => state.language);
  const offer = usePlayer((player) => (player.past ? null : player.offer));
  const landmark = offer?.trace.landmarks.at(-1);
  if (!offer || !landmark) return null;
  const text = clockText[language];
  return (
    <div className="clock-offer" role="status">
      <p>{text.meanwhile(describeLandmark(landmark, language))}</p>
      <Button label={text.watch} onClick={() => stepAgain(offer.id)} />
    </div>
  );
}

export function Clock(): ReactNode {
  const text = useText(clockText);
  const hold = useClock((clock) => clock.hold);
  const busy = useBusy();
  const label = hold ? text.run : text.pause;
  return (
    <>
      <Offer />
      <section
        className="clock"
        aria-label={text.clock}
        data-hold={hold ?? 'none'}
        data-busy={busy ?? undefined}
      >
        <div className="clock-row">
          <h2 className="panel-title">{text.clock}</h2>
          <Time />
          <Button
            icon={hold ? Play : Pause}
            label={label}
            title={withKeys(label, 'clock')}
            onClick={toggleClock}
          />
        </div>
        <p className="clock-reason">
          <Reason />
        </p>
        <div className="clock-jumps">
          {JUMPS.map((duration) => (
            <Button
              key={duration}
              label={`+${duration}`}
              title={text.jumpHint(duration)}
              onClick={() => jump(duration)}
            />
          ))}
          <StopWhen />
        </div>
      </section>
    </>
  );
}
