import type { ReactNode } from 'react';
import type { Problem } from '../../../../world/lessons/api';
import { useLanguage } from '../../../kit/text/language';
import { lessonText } from '../text';
import { Plain } from '../Prose';
import './cards.css';

interface Props {
  problems: Problem[];
  onLine?: (line: number) => void;
}

export function Problems({ problems, onLine }: Props): ReactNode {
  const language = useLanguage((state) => state.language);
  return (
    <ul className="problems">
      {problems.map(({ line, message }, index) => (
        <li key={index}>
          {onLine ? (
            <button type="button" className="text-link" onClick={() => onLine(line)}>
              {lessonText[language].line(line)}
            </button>
          ) : (
            <strong>{lessonText[language].line(line)}</strong>
          )}
          <Plain text={message[language]} />
        </li>
      ))}
    </ul>
  );
}
