import { Moon, Sun } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../controls/Button';
import { ExamplesMenu } from '../examples/Examples';
import { prefer, usePreferences, useTheme } from '../preferences/store';
import { Runs } from '../runs/Runs';
import { ViewTabs } from '../stage/ViewTabs';
import { useLanguage, useText } from '../text/language';
import { ShortcutsMenu } from './ShortcutsMenu';
import { shellText } from './text';

export function Header(): ReactNode {
  const text = useText(shellText);
  const details = usePreferences((preferences) => preferences.details);
  const english = useLanguage(({ language }) => language === 'en');
  const dark = useTheme(({ theme }) => theme === 'dark');
  return (
    <header className="header">
      <h1 className="brand">
        <img src="./icon.svg" alt="" width={22} height={22} />
        Redscope
      </h1>
      <ViewTabs />
      <div className="header-tools">
        <ExamplesMenu />
        <Runs />
        <hr />
        <button
          type="button"
          role="switch"
          className="switch"
          aria-checked={details}
          title={text.detailsHint}
          onClick={() => prefer({ details: !details })}
        >
          {text.details}
        </button>
        <Button
          look="quiet"
          label={english ? '中文' : 'English'}
          lang={english ? 'zh-CN' : 'en'}
          onClick={() => prefer({ language: english ? 'zh' : 'en' })}
        />
        <Button
          look="quiet"
          iconOnly
          icon={dark ? Sun : Moon}
          label={dark ? text.light : text.dark}
          onClick={() => prefer({ theme: dark ? 'light' : 'dark' })}
        />
        <ShortcutsMenu />
      </div>
    </header>
  );
}
