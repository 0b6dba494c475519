import react from '@vitejs/plugin-react';
import subsetFont from 'subset-font';
import type { Plugin } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';
import { defineConfig } from 'vitest/config';
import { CONTENT_SECURITY_POLICY } from './src/cli/policy.ts';
import { lessonFrontMatter } from './src/lessons/front-matter-plugin.ts';

/** Only in the built page: the development server injects scripts of its own. */
const contentSecurityPolicy: Plugin = {
  name: 'content-security-policy',
  apply: 'build',
  transformIndexHtml: (html) =>
    html.replace(
      /<meta charset.*>/,
      `$&\n    <meta http-equiv="Content-Security-Policy" content="${CONTENT_SECURITY_POLICY}" />`,
    ),
};

/** The Latin faces end with the mathematical operators. */
const LATIN = String.fromCharCode(...Array(0x2300).keys());
/** The `unicode-range` of the faces that `base.css` marks with `#basic`. */
const BASIC = `${LATIN.slice(0x20, 0x7f)}\u00a0·×›↑↓−${LATIN.slice(0x2010, 0x2027)}`;

/**
 * The fonts lose more than half their size with the ligatures, alternates and weights that are never used.
 * Each also gets a basic face, with no accented letters, which is all that the first screen needs.
 */
const leanFonts: Plugin = {
  name: 'lean-fonts',
  enforce: 'post',
  async generateBundle(_, bundle) {
    const subset = (font: Buffer, characters: string): Promise<Buffer> =>
      subsetFont(font, characters, {
        targetFormat: 'woff2',
        keepFeatures: ['kern', 'mark', 'tnum'],
        variationAxes: { wght: { min: 400, max: 800 } },
      });
    for (const file of Object.values(bundle)) {
      if (file.type !== 'asset') continue;
      if (file.fileName.endsWith('.css'))
        file.source = file.source.toString().replaceAll('.woff2#basic', '.basic.woff2');
      if (!file.fileName.endsWith('.woff2')) continue;
      const font = Buffer.from(file.source);
      const fileName = file.fileName.replace('.woff2', '.basic.woff2');
      this.emitFile({ type: 'asset', fileName, source: await subset(font, BASIC) });
      file.source = await subset(font, LATIN);
    }
  },
};

const offline = VitePWA({
  // The app registers it, after the first prompt.
  injectRegister: false,
  manifest: false,
  workbox: {
    globPatterns: ['**/*.{html,js,css,svg,woff2,wasm}'],
    clientsClaim: true,
    inlineWorkboxRuntime: true,
    // Other pages may live under the same path, so only the app's own address is answered from the cache.
    navigateFallback: null,
    ignoreURLParametersMatching: [/./],
  },
});

export default defineConfig({
  // Relative URLs let the built folder run under any sub-path.
  base: './',
  plugins: [react(), contentSecurityPolicy, leanFonts, offline],
  build: {
    outDir: 'dist/app',
    target: 'es2023',
    // The terminal and React alone pass 500 kB, and the first prompt needs both, so splitting would save nothing.
    chunkSizeWarningLimit: 900,
    // The console takes one function from the narration's index. This lets the rest load behind the prompt.
    rolldownOptions: {
      treeshake: { moduleSideEffects: [{ test: /ui\/narration\/steps\/.*\.tsx?$/, sideEffects: false }] },
    },
  },
  worker: {
    format: 'es',
    plugins: () => [lessonFrontMatter()],
    // A lazy chunk that imported the worker's entry could run it a second time, so what they share is kept apart.
    rolldownOptions: {
      output: {
        codeSplitting: {
          groups: [{ name: 'world', tags: ['$initial'], test: (id) => !id.endsWith('/worker.ts') }],
        },
      },
    },
  },
  server: { host: '127.0.0.1' },
  test: {
    projects: [
      // Only the UI keeps state in modules. The rest can share theirs, which saves loading the engine for each file.
      { extends: true, test: { name: 'ui', include: ['src/ui/**/*.test.{ts,tsx}'] } },
      {
        extends: true,
        test: {
          name: 'core',
          include: ['{src,conformance,fuzz,scripts}/**/*.test.ts'],
          exclude: ['src/ui'],
          isolate: false,
        },
      },
    ],
    testTimeout: 120_000,
    // The default leaves a core idle, which is half of a small machine.
    maxWorkers: '100%',
  },
});
