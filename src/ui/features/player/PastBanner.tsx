import { History } from 'lucide-react';
import type { ReactNode } from 'react';
import { Banner } from '../../kit/controls/Banner';
import { Button } from '../../kit/controls/Button';
import { rewindTo } from '../../state/runs';
import { formatClock } from '../../kit/text/format';
import { useText } from '../../kit/text/language';
import { usePlayer } from '../../state/cursor';
import { playerText } from './text';
import { backToNow } from '../../state/transport';

export function PastBanner(): ReactNode {
  const text = useText(playerText);
  const recording = usePlayer((player) => (player.past ? player.shown : null));
  if (!recording) return null;
  const line = recording.entry?.line ?? null;
  return (
    <Banner kind="past" tone="warning" icon={History} text={text.past(formatClock(recording.entry?.at ?? 0))}>
      {line !== null && <Button label={text.rewind} title={text.rewindHint} onClick={() => rewindTo(line)} />}
      <Button look="primary" label={text.backToNow} onClick={backToNow} />
    </Banner>
  );
}
