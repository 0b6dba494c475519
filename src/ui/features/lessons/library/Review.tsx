import { FlaskConical } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { LessonHead } from '../../../../world/lessons/api';
import { Button } from '../../../kit/controls/Button';
import { useLanguage, useText } from '../../../kit/text/language';
import { useCatalogue } from '../catalogue';
import { start } from '../opening';
import { Interview } from '../panel/Interview';
import { libraryText } from './text';
import { UnitLinks } from './UnitLinks';

function Question({
  id,
  head: { title, interview, experiment },
}: {
  id: string;
  head: LessonHead;
}): ReactNode {
  const text = useText(libraryText);
  const [shown, setShown] = useState(false);
  return (
    interview && (
      <li className="lesson-card" data-review={id}>
        <p className="panel-title">{title}</p>
        <Interview interview={interview} shown={shown} onShow={setShown}>
          <Button
            look="primary"
            icon={FlaskConical}
            label={text.experiment}
            onClick={() => start({ id }, { page: experiment })}
          />
        </Interview>
      </li>
    )
  );
}

export function Review(): ReactNode {
  const text = useText(libraryText);
  const language = useLanguage((state) => state.language);
  const { units } = useCatalogue();
  return (
    <section className="shelf review">
      <div className="shelf-head">
        <h3>{text.reviewTitle}</h3>
        <p className="soft">{text.reviewBody}</p>
      </div>
      <UnitLinks />
      {units.map(({ id, title, lessons }) => (
        <section key={id} data-unit={id}>
          <h4>{title[language]}</h4>
          <ol>
            {lessons.map((lesson) => (
              <Question key={lesson.id} id={lesson.id} head={lesson[language]} />
            ))}
          </ol>
        </section>
      ))}
    </section>
  );
}
