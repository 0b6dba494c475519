import { Moon, Sun } from 'lucide-react';
import type { ReactNode } from 'react';
import { Runs } from '../features/runs/Runs';
import { ShareButton } from '../features/share/Share';
import { TopologySwitch } from '../features/topology/Switch';
import { VersionMenu } from '../features/versions/Mounts';
import { Button } from '../kit/controls/Button';
import { useLanguage, useText } from '../kit/text/language';
import { prefer, usePreferences, useTheme } from '../state/preferences';
import { ExamplesMenu } from '../views/examples/ExamplesMenu';
import { PresentButton } from './Bar';
import { reopenBeatList } from './beat-list';
import { LabsButton } from './LabsButton';
import { LessonsButton } from './Lessons';
import { ShortcutsMenu } from './ShortcutsMenu';
import { shellText } from './text';

function Preferences(): ReactNode {
  const text = useText(shellText);
  const details = usePreferences((preferences) => preferences.details);
  const english = useLanguage(({ language }) => language === 'en');
  const dark = useTheme(({ theme }) => theme === 'dark');
  return (
    <div className="header-group header-preferences">
      <button
        type="button"
        role="switch"
        className="switch"
        aria-checked={details}
        title={text.detailsHint}
        onClick={() => {
          prefer({ details: !details });
          if (!details) reopenBeatList();
        }}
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
        title={dark ? text.light : text.dark}
        data-theme-button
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
      <TopologySwitch>
        <VersionMenu />
      </TopologySwitch>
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
