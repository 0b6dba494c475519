import { lazy } from '../../kit/lazy';

/** Most visits open no link or file, so that code is fetched when one does. */
export const opener = lazy(() => import('./open'));

function openPicked(picked: (File | FileSystemEntry)[]): void {
  if (picked.length > 0) void opener.run(({ openFiles }) => openFiles(picked));
}

/** Any name is allowed, since a file is known by its content. */
function choose(folder: boolean, take: (picked: File[]) => void = openPicked): void {
  const input = document.createElement('input');
  input.type = 'file';
  input.multiple = true;
  input.webkitdirectory = folder;
  input.addEventListener('change', () => take([...(input.files ?? [])]));
  input.click();
}

export function chooseFile(): void {
  choose(false);
}

export function chooseFolder(): void {
  choose(true);
}

export function chooseMissing(line: number): void {
  choose(false, (picked) => void opener.run(({ supplyFiles }) => supplyFiles(picked, line)));
}

/** The browser lets a drop's items be read only during its event. */
export function openDropped({ items }: DataTransfer): void {
  const picked = [...items].map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? entry : item.getAsFile();
  });
  openPicked(picked.filter((each) => each !== null));
}
