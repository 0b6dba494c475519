/** The published types would bring Node's into the page's code. */
declare module 'papaparse' {
  const Papa: { unparse(rows: (string | number)[][], options: { escapeFormulae: RegExp }): string };
  export default Papa;
}
