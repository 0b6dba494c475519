import { Check, type LucideIcon, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Prose as Nodes } from '../../../../world/lessons/api';
import { Prose } from '../Prose';
import './cards.css';

interface Props {
  kind: 'predict' | 'challenge' | 'remember' | 'interview';
  icon: LucideIcon;
  title: string;
  /** Whether it waits for the learner. */
  waiting?: boolean;
  children: ReactNode;
}

export function Card({ kind, icon: Icon, title, waiting = false, children }: Props): ReactNode {
  return (
    <div
      className="lesson-card"
      role="group"
      aria-label={title}
      data-card={kind}
      data-waiting={waiting}
      tabIndex={waiting ? -1 : undefined}
    >
      <p className="panel-title">
        <Icon size="1.25em" aria-hidden />
        {title}
      </p>
      {children}
    </div>
  );
}

interface OutcomeProps {
  /** An `answer` is the right one, which the learner did not give. */
  kind: 'right' | 'wrong' | 'answer';
  heading: ReactNode;
  prose: Nodes;
}

export function Outcome({ kind, heading, prose }: OutcomeProps): ReactNode {
  const Icon = kind === 'wrong' ? X : Check;
  return (
    <div className="verdict" data-verdict={kind}>
      <Icon size="1.15em" aria-hidden />
      <p>{heading}</p>
      <Prose prose={prose} />
    </div>
  );
}
