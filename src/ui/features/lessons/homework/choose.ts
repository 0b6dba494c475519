/** Any name is allowed, since mail programs rename files. */
export function chooseFiles(multiple: boolean, take: (files: File[]) => void): void {
  const input = document.createElement('input');
  input.type = 'file';
  input.multiple = multiple;
  input.addEventListener('change', () => input.files?.length && take([...input.files]));
  input.click();
}
