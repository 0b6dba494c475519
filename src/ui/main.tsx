import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import './theme.css';
import './base.css';
import { startTicker } from './clock/ticker';
import { guardDoubleClicks } from './controls/double-click';
import { startMetronome } from './player/metronome';
import { applyPreferences } from './preferences/store';
import { startAutosave } from './runs/autosave';
import { tabRunId } from './runs/current';
import { arrive } from './share/arrival';
import { App } from './shell/App';
import { requestDeferred } from './shell/deferred';
import { startOffline } from './shell/offline';
import { startShortcuts } from './shell/shortcuts';

applyPreferences();
// A run that is opened again starts with a picture, whose code can load during the replay.
if (tabRunId() !== null) requestDeferred();
void arrive().then(startOffline);
startAutosave();
startTicker();
startMetronome();
startShortcuts();
guardDoubleClicks();

createRoot(document.getElementById('root')!).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
