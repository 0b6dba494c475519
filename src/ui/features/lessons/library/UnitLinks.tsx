import type { ReactNode } from 'react';
import { useLanguage, useText } from '../../../kit/text/language';
import { useCatalogue } from '../catalogue';
import { libraryText } from './text';

function goToUnit(id: string): void {
  const section = document.querySelector(`.library [data-unit="${id}"]`);
  section?.scrollIntoView();
  section?.querySelector('button')?.focus({ preventScroll: true });
}

/** Only the first unit fits on a screen, so the rest are named above it. The fragment is for runs: no anchors. */
export function UnitLinks(): ReactNode {
  const text = useText(libraryText);
  const language = useLanguage((state) => state.language);
  return (
    <nav className="unit-links" aria-label={text.units}>
      {useCatalogue().units.map(({ id, title }) => (
        <button key={id} type="button" onClick={() => goToUnit(id)}>
          {title[language]}
        </button>
      ))}
    </nav>
  );
}
