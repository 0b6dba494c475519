import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import './theme.css';
import './base.css';
import { startTicker } from './state/ticker';
import { guardDoubleClicks } from './kit/controls/double-click';
import { startMetronome } from './state/metronome';
import { applyPreferences } from './state/preferences';
import { startAutosave } from './state/autosave';
import { tabRunId } from './state/current';
import { arrive } from './features/share/arrival';
import { App } from './shell/App';
import { requestDeferred } from './kit/lazy';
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
