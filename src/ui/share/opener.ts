import { notify } from '../notices/store';

type Opener = typeof import('./open');

/** Most visits open no link or file, so that code is fetched when one does. */
export function withOpener(use: (opener: Opener) => Promise<void>): Promise<void> {
  return import('./open')
    .then(use)
    .catch((error: unknown) => notify({ kind: 'unavailable', message: String(error) }));
}

/** Asks for a run or a lesson, and opens it. */
export function chooseFile(): void {
  const input = document.createElement('input');
  input.type = 'file';
  input.accept = '.json,.md,.markdown,.txt';
  input.addEventListener('change', () => openFirst(input.files));
  input.click();
}

export function openFirst(files: FileList | null): void {
  const file = files?.[0];
  if (file) void withOpener(({ openFile }) => openFile(file));
}
