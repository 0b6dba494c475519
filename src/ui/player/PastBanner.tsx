import { History } from 'lucide-react';
import type { ReactNode } from 'react';
import { Banner } from '../controls/Banner';
import { Button } from '../controls/Button';
import { rewindTo } from '../runs/actions';
import { formatClock } from '../text/format';
import { useText } from '../text/language';
import { usePlayer } from './store';
import { playerText } from './text';
import { backToNow } from './transport';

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
