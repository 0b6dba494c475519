import { Moon, Sun } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../controls/Button';
import { ExamplesMenu } from '../examples/Examples';
import { LabsButton } from '../labs/LabsButton';
import { LessonsButton } from '../lessons';
import { prefer, usePreferences, useTheme } from '../preferences/store';
import { PresentButton } from '../present/Bar';
import { Runs } from '../runs/Runs';
import { ShareButton } from '../share/Share';
import { useLanguage, useText } from '../text/language';
import { TopologySwitch } from '../topology/Switch';
import { ShortcutsMenu } from './ShortcutsMenu';
import { shellText } from './text';

function Preferences(): ReactNode {
  const text = useText(shellText);
  const details = usePreferences((preferences) => preferences.details);
  const english = useLanguage(({ language }) => language === 'en');
  const dark = useTheme(({ theme }) => theme === 'dark');
  return (
    <div className="header-group">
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
  );
}

export function Header(): ReactNode {
  return (
    <header className="header">
      <h1 className="brand">
        <img src="./icon.svg" alt="" width={22} height={22} />
        <span>Redscope</span>
      </h1>
      <TopologySwitch />
      <div className="header-tools">
        <div className="header-group header-learn">
          <LessonsButton />
          <LabsButton />
          <ExamplesMenu />
        </div>
        <div className="header-group header-runs">
          <Runs />
        </div>
        <div className="header-group header-show">
          <ShareButton />
          <PresentButton />
        </div>
        <Preferences />
      </div>
    </header>
  );
}
