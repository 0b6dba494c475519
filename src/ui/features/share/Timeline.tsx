import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../../kit/controls/Button';
import { saveFile } from '../../kit/save-file';
import { catalogue, useLanguage, useText } from '../../kit/text/language';
import { look } from '../../state/connection';
import { useRun } from '../../state/store';

const TEXT = catalogue({ save: 'Timeline as text' }, { save: '事件时间线（文本）' });

/** What `:events` prints, for a post-mortem. One machine has no events. */
export function Timeline(): ReactNode {
  const text = useText(TEXT);
  const several = useRun(({ status }) => (status?.nodes.length ?? 0) > 1);
  async function save(): Promise<void> {
    const events = await look((world) => world.events());
    const { language } = useLanguage.getState();
    if (events) saveFile('redscope-timeline.txt', 'text/plain;charset=utf-8', `${events[language]}\n`);
  }
  return several && <Button icon={Download} label={text.save} onClick={() => void save()} />;
}
