import { Bookmark, Eye } from 'lucide-react';
import type { ReactNode } from 'react';
import type { LessonBlock } from '../../../../world/lessons/api';
import { Button } from '../../../kit/controls/Button';
import { useText } from '../../../kit/text/language';
import { type BeatId, useLesson } from '../../../state/lesson';
import { proceed, showOnStage } from '../teaching';
import { lessonText } from '../text';
import { Card } from './Card';
import { Challenge } from './Challenge';
import { Plot } from './Plot';
import { Prediction } from './Prediction';
import { Prose } from '../Prose';
import { Script } from './Script';

interface Props {
  block: LessonBlock;
  /** The beat that acts on it, if one does. */
  id?: BeatId;
  waiting?: boolean;
}

export function Block({ block, id = '', waiting = false }: Props): ReactNode {
  const text = useText(lessonText);
  const guess = useLesson((state) => state.guesses[id]);
  const verdict = useLesson((state) => state.verdicts[id]);
  const solved = useLesson((state) => state.solved.includes(id));
  switch (block.kind) {
    case 'prose':
      return <Prose prose={block.prose} />;
    case 'remember':
      return (
        <Card kind="remember" icon={Bookmark} title={text.remember}>
          <Prose prose={block.prose} />
        </Card>
      );
    case 'run':
      return <Script script={block.script} onRun={waiting ? () => proceed() : undefined} />;
    case 'show': {
      const { step, view, key } = block.show;
      const label = !step && view === 'key' && key ? text.showKey(key.label) : text.show;
      return <Button icon={Eye} label={label} onClick={() => showOnStage(block.show)} />;
    }
    case 'predict':
      return <Prediction block={block} waiting={waiting} guess={guess} verdict={verdict} />;
    case 'challenge':
      return <Challenge block={block} waiting={waiting} solved={solved} />;
    case 'plot':
      return <Plot chart={block.chart} caption={block.caption} />;
  }
}
