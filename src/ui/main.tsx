import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import './theme.css';
import './base.css';
import { startTicker } from './clock/ticker';
import { startMetronome } from './player/metronome';
import { applyPreferences } from './preferences/store';
import { resumeRun } from './runs/actions';
import { startAutosave } from './runs/autosave';
import { App } from './shell/App';
import { startShortcuts } from './shell/shortcuts';

applyPreferences();
void resumeRun();
startAutosave();
startTicker();
startMetronome();
startShortcuts();

createRoot(document.getElementById('root')!).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
