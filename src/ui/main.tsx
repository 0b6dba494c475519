import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import './theme.css';
import './base.css';
import { startTicker } from './clock/ticker';
import { startMetronome } from './player/metronome';
import { applyPreferences } from './preferences/store';
import { startAutosave } from './runs/autosave';
import { arrive } from './share/arrival';
import { App } from './shell/App';
import { startOffline } from './shell/offline';
import { startShortcuts } from './shell/shortcuts';
import { startNarration } from './shell/useNarration';

applyPreferences();
startNarration();
void arrive().then(startOffline);
startAutosave();
startTicker();
startMetronome();
startShortcuts();

createRoot(document.getElementById('root')!).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
