/** The rules for imports between the folders of `src/ui` and `src/world`. Tests and imports of types are free. */
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join, posix, sep } from 'node:path';
import { parseSync } from 'vite';

/** Each may import those before it. */
const ROOMS = ['kit', 'state', 'narration', 'views', 'features', 'shell'];

function specifiersIn(file, text) {
  const { staticImports, staticExports, dynamicImports } = parseSync(file, text).module;
  const imported = staticImports.filter(
    ({ entries }) => !entries[0] || entries.some(({ isType }) => !isType),
  );
  const exported = staticExports.flatMap(({ entries }) => entries).filter(({ isType }) => !isType);
  const named = [...imported, ...exported].flatMap(({ moduleRequest }) => moduleRequest?.value ?? []);
  const fetched = dynamicImports.map(({ moduleRequest: { start, end } }) => text.slice(start + 1, end - 1));
  return [...new Set([...named, ...fetched])].filter((specifier) => specifier.startsWith('.'));
}

/** Each import, by the folders where its two paths part. The loose files of a folder count as one more folder. */
function tiesIn(src, tree) {
  const is = (kind, path) => statSync(join(src, path), { throwIfNoEntry: false })?.[kind]();
  const files = readdirSync(join(src, tree), { recursive: true })
    .map((name) => posix.join(tree, ...name.split(sep)))
    .filter((file) => /\.(tsx?|js)$/.test(file) && !/\.test[.-]/.test(file));
  return files.sort().flatMap((file) =>
    specifiersIn(file, readFileSync(join(src, file), 'utf8')).flatMap((specifier) => {
      const target = posix.join(posix.dirname(file), specifier);
      const isIndex = is('isDirectory', target) && !['.ts', '.tsx'].some((end) => is('isFile', target + end));
      const [here, there] = [posix.dirname(file), isIndex ? target : posix.dirname(target)].map((folder) =>
        folder.split('/').filter(Boolean),
      );
      let shared = 0;
      while (shared < here.length && here[shared] === there[shared]) shared++;
      const [from, to] = [here, there].map((parts) => parts.slice(0, shared + 1).join('/'));
      return shared === 0 || from === to ? [] : { file, specifier, from, to };
    }),
  );
}

function breach({ from, to }) {
  const rooms = [from, to].map((folder) => /^ui\/([^/]+)$/.exec(folder)?.[1]);
  const stranger = rooms.find((room) => room && !ROOMS.includes(room));
  if (stranger) return `ui/${stranger} is not among the rooms in scripts/rooms.js`;
  if (rooms[0] && (to === 'ui' || ROOMS.indexOf(rooms[0]) < ROOMS.indexOf(rooms[1])))
    return `${from} may not import ${to}: the order is ${ROOMS.join(', ')}`;
  if ([from, to].every((folder) => /^ui\/features\/[^/]+$/.test(folder)))
    return 'features may not import one another';
  return null;
}

/** The shortest way back from where a tie leads to where it starts. */
function cycle({ from, to }, ties) {
  const ways = new Map([[to, [from, to]]]);
  for (const [folder, way] of ways) {
    if (folder === from) return `folders import each other: ${way.join(' → ')}`;
    for (const tie of ties) if (tie.from === folder && !ways.has(tie.to)) ways.set(tie.to, [...way, tie.to]);
  }
  return null;
}

/** A line for each import that breaks a rule. */
export function checkRooms(src) {
  const ties = ['ui', 'world'].flatMap((tree) => tiesIn(src, tree));
  // One import against the order would otherwise put hundreds of good ones on a cycle.
  const allowed = ties.filter((tie) => !breach(tie));
  return ties.flatMap((tie) => {
    const problem = breach(tie) ?? cycle(tie, allowed);
    return problem ? `${tie.file} imports '${tie.specifier}': ${problem}` : [];
  });
}
