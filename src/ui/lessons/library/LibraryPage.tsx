export function LibraryPage(_props: { section: string }): null {
  return null;
}
