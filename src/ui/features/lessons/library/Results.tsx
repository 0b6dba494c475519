import { type ReactNode, useState } from 'react';
import { Button } from '../../../kit/controls/Button';
import { useLanguage, useText } from '../../../kit/text/language';
import { TERMS } from '../../../narration/glossary/terms';
import { useCatalogue } from '../catalogue';
import { LessonCards } from './LessonCards';
import { search } from '../search';
import { libraryText } from './text';

const FIRST = 8;

interface Definition {
  name: string;
  heading: ReactNode;
  meaning: string;
}

function Definitions({ kind, items }: { kind: 'terms' | 'commands'; items: Definition[] }): ReactNode {
  const text = useText(libraryText);
  const [all, setAll] = useState(false);
  if (items.length === 0) return null;
  return (
    <section className="results" data-results={kind}>
      <h3 className="panel-title">{text.found[kind]}</h3>
      <dl>
        {(all ? items : items.slice(0, FIRST)).map(({ name, heading, meaning }) => (
          <div key={name} data-name={name}>
            <dt>{heading}</dt>
            <dd>{meaning}</dd>
          </div>
        ))}
      </dl>
      {!all && items.length > FIRST && (
        <Button label={text.more(items.length - FIRST)} onClick={() => setAll(true)} />
      )}
    </section>
  );
}

export function Results({ query }: { query: string }): ReactNode {
  const text = useText(libraryText);
  const language = useLanguage((state) => state.language);
  const { units, commands } = useCatalogue();
  if (units.length === 0) return <p className="soft">{text.loading}</p>;
  const found = search(query, units, commands);
  const count = found.lessons.length + found.terms.length + found.commands.length;
  const terms = found.terms.map((id): Definition => {
    const { names, explanation } = TERMS[id][language];
    const [other] = TERMS[id][language === 'en' ? 'zh' : 'en'].names;
    const heading = (
      <>
        <strong>{names[0]}</strong> {other !== names[0] && <span className="soft">{other}</span>}
      </>
    );
    return { name: id, heading, meaning: explanation };
  });
  const usages = found.commands.map(({ name, syntax, summary }): Definition => {
    const heading = (
      <code>
        <strong>{name}</strong> <span className="soft">{syntax}</span>
      </code>
    );
    return { name, heading, meaning: summary[language] };
  });
  return (
    <>
      <p className="soft" role="status">
        {count === 0 ? text.nothing(query) : text.count(count)}
      </p>
      {found.lessons.length > 0 && (
        <section className="results" data-results="lessons">
          <h3 className="panel-title">{text.found.lessons}</h3>
          <LessonCards sources={found.lessons.map((id) => ({ id }))} />
        </section>
      )}
      <div className="library-columns">
        <Definitions kind="terms" items={terms} />
        <Definitions kind="commands" items={usages} />
      </div>
    </>
  );
}
