import { Search, X } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { Button } from '../../../kit/controls/Button';
import { lazyComponent } from '../../../kit/lazy';
import { useLanguage, useText } from '../../../kit/text/language';
import { prefer } from '../../../state/preferences';
import { DraftList } from './DraftList';
import { edit, useDrafts } from '../kept/drafts';
import { type Section, SECTIONS, showLibrary } from '../../../state/lesson';
import { CourseBuilder } from './CourseBuilder';
import { Results } from './Results';
import { Review } from './Review';
import { Shelves } from './Shelves';
import { libraryText } from './text';
import './library.css';

const Editor = lazyComponent(async () => (await import('../editor/Editor')).Editor);
const Claims = lazyComponent(async () => (await import('../myths/Claims')).Claims);

const PAGES: Record<Exclude<Section, 'claims'>, () => ReactNode> = {
  lessons: Shelves,
  review: Review,
  course: CourseBuilder,
  write: DraftList,
};

export function LibraryPage({ section, notices }: { section: Section; notices: ReactNode }): ReactNode {
  const text = useText(libraryText);
  const english = useLanguage(({ language }) => language === 'en');
  const ref = useRef<HTMLDialogElement>(null);
  const [typed, setTyped] = useState('');
  const editing = useDrafts((state) => state.editing);
  useEffect(() => ref.current?.showModal(), []);
  const query = typed.trim();
  const Page = section === 'claims' ? null : PAGES[section];
  const search = Page ? text.search : text.searchClaims;
  const turnTo = (next: Section): void => {
    setTyped('');
    if (next === 'write' && section === 'write') edit(null);
    else showLibrary(next);
  };
  return (
    <dialog
      ref={ref}
      className="library"
      aria-label={text.title}
      onClose={() => showLibrary(null)}
      // The player's keys are not for a page that hides the player.
      onKeyDown={(event) => event.stopPropagation()}
    >
      <div className="library-head">
        <h2>
          <img src="./icon.svg" alt="" width={22} height={22} />
          {text.title}
        </h2>
        <nav aria-label={text.title}>
          {SECTIONS.map((name) => (
            <button
              key={name}
              type="button"
              aria-current={name === section && !(query && Page) ? 'page' : undefined}
              onClick={() => turnTo(name)}
            >
              {text.sections[name]}
            </button>
          ))}
        </nav>
        <label className="library-search">
          <Search size={15} aria-hidden />
          <input
            type="search"
            className="field"
            aria-label={search}
            placeholder={search}
            maxLength={100}
            value={typed}
            onChange={({ target }) => setTyped(target.value)}
          />
        </label>
        <Button
          look="quiet"
          label={english ? '中文' : 'English'}
          lang={english ? 'zh-CN' : 'en'}
          onClick={() => prefer({ language: english ? 'zh' : 'en' })}
        />
        <Button look="quiet" icon={X} iconOnly label={text.close} onClick={() => ref.current?.close()} />
      </div>
      {notices}
      {section === 'write' && editing && !query ? (
        <Editor key={editing.id} draft={editing} />
      ) : (
        <div
          key={query ? 'search' : section}
          className="library-body"
          role="group"
          aria-label={text.sections[section]}
          tabIndex={0}
        >
          {Page && (query ? <Results query={query} /> : <Page />)}
          {!Page && <Claims query={query} />}
        </div>
      )}
    </dialog>
  );
}
