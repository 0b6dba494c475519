import { FlaskConical } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from '../../controls/Button';
import { useLanguage, useText } from '../../text/language';
import { useCatalogue } from '../catalogue';
import { start } from '../opening';
import { Interview } from '../panel/Interview';
import { libraryText } from './text';

export function Review(): ReactNode {
  const text = useText(libraryText);
  const language = useLanguage((state) => state.language);
  const lessons = useCatalogue().units.flatMap((unit) => unit.lessons);
  const [shown, setShown] = useState<string[]>([]);
  return (
    <section className="shelf review">
      <div className="shelf-head">
        <h3>{text.reviewTitle}</h3>
        <p className="soft">{text.reviewBody}</p>
      </div>
      <ol>
        {lessons.map(
          ({ id, [language]: { title, interview } }) =>
            interview && (
              <li key={id} className="lesson-card" data-review={id}>
                <p className="panel-title">{title}</p>
                <Interview
                  interview={interview}
                  shown={shown.includes(id)}
                  onShow={(show) => setShown(show ? [...shown, id] : shown.filter((other) => other !== id))}
                >
                  <Button
                    look="primary"
                    icon={FlaskConical}
                    label={text.experiment}
                    onClick={() => start({ id })}
                  />
                </Interview>
              </li>
            ),
        )}
      </ol>
    </section>
  );
}
