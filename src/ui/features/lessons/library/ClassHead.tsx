import type { ReactNode } from 'react';
import { useText } from '../../../kit/text/language';
import { useMinutes } from '../catalogue';
import type { Class } from '../kept/plan';
import { libraryText } from './text';

export function ClassHead({ title, minutes, lessons }: Class): ReactNode {
  const text = useText(libraryText);
  const taught = useMinutes(lessons);
  const over = taught > minutes;
  return (
    <div className="class-head" data-over={over}>
      <h4>{title}</h4>
      <p>{over ? text.overruns(taught, minutes) : text.plan(taught, minutes)}</p>
    </div>
  );
}
