/** The same for a name that is typed with other spacing, letter case or full-width characters. */
export function studentKey(name: string): string {
  return name
    .normalize('NFKC')
    .toUpperCase()
    .toLowerCase()
    .replace(/[\s\p{Cc}\p{Default_Ignorable_Code_Point}]/gu, '');
}

/** On one line, and with nothing that a terminal would obey. */
export function printable(text: string): string {
  return text.replace(/[\s\p{Cc}\p{Bidi_Control}]+/gu, ' ').trim();
}

/** What operating systems leave in folders and zips. */
export function isClutter(name: string): boolean {
  return /^(\.(?!$)|__MACOSX$|thumbs\.db$|desktop\.ini$)/i.test(name);
}
