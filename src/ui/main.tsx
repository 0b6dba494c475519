import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import './theme.css';
import './base.css';
import { App } from './shell/App';
import { start } from './shell/start';
import { applyPreferences } from './state/preferences';

const root = createRoot(document.getElementById('root')!);

if (new URLSearchParams(location.search).has('notes')) {
  applyPreferences();
  void import('./features/lessons/notes/NotesWindow').then(({ connect, NotesWindow }) => {
    connect();
    root.render(
      <StrictMode>
        <NotesWindow />
      </StrictMode>,
    );
  });
} else {
  start();
  root.render(
    <StrictMode>
      <App />
    </StrictMode>,
  );
}
