import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { checkRooms } from './rooms.js';

function check(files) {
  const src = mkdtempSync(join(tmpdir(), 'rooms-'));
  onTestFinished(() => rmSync(src, { recursive: true }));
  for (const [path, text] of Object.entries({ 'ui/main.tsx': '', 'world/worker.ts': '', ...files })) {
    mkdirSync(dirname(join(src, path)), { recursive: true });
    writeFileSync(join(src, path), text);
  }
  return checkRooms(src);
}

test('imports in order pass, and so do types, tests and comments', () => {
  expect(
    check({
      'ui/main.tsx': "import { a } from './shell/a';",
      'ui/shell/a.ts': "import { b } from '../features/one/b'; import { c } from '../features/two/c';",
      'ui/features/one/b.ts': "import { d } from '../../kit/d'; import type { C } from '../two/c';",
      'ui/kit/d.ts':
        "export type { A } from '../shell/a'; type B = typeof import('../shell/a'); // import('../shell/a')",
      'ui/kit/e.ts': "import { f } from './text/f';",
      'ui/kit/d.test.ts': "import { a } from '../shell/a';",
    }),
  ).toEqual([]);
});

test.each([
  "import { type A, a } from '../views/a';",
  "import '../views/a';",
  "export { a } from '../views/a';",
  "export * from '../views/a';",
  "const é = '课', a = () => import('../views/a');",
])('an import against the order of the rooms is named: %s', (text) => {
  expect(check({ 'ui/state/b.ts': text, 'ui/views/a.ts': "import { b } from '../state/b';" })).toEqual([
    expect.stringContaining("ui/state/b.ts imports '../views/a': ui/state may not import ui/views"),
  ]);
});

test('a feature may not import another, by its index either', () => {
  expect(
    check({ 'ui/features/one/deep/a.ts': "import { b } from '../../two';", 'ui/features/two/index.ts': '' }),
  ).toEqual(["ui/features/one/deep/a.ts imports '../../two': features may not import one another"]);
});

test('a new room has to be given its place', () => {
  expect(check({ 'ui/attic/a.ts': "import { b } from '../kit/b';" })).toEqual([
    expect.stringContaining('ui/attic is not among the rooms'),
  ]);
});

test('each import of a longer cycle is named, through subfolders too', () => {
  expect(
    check({
      'world/a/one.ts': "import { x } from '../b/deep/x';",
      'world/b/two.ts': "const x = import('../c/x');",
      'world/c/three.ts': "import { x } from '../a/x'; import { y } from '../d/y';",
    }),
  ).toEqual([
    "world/a/one.ts imports '../b/deep/x': folders import each other: world/a → world/b → world/c → world/a",
    expect.stringContaining("world/b/two.ts imports '../c/x'"),
    expect.stringContaining("world/c/three.ts imports '../a/x'"),
  ]);
});

test('a folder and its subfolder may not import each other', () => {
  const files = {
    'ui/views/a/view.ts': "import { x } from './parts/x';",
    'ui/views/a/parts/x.ts': "import { text } from '../text';",
  };
  expect(check(files)).toHaveLength(2);
});
