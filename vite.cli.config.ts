import { defineConfig } from 'vite';

// One file with its dependencies inside, so that the installed package needs nothing but Node.
export default defineConfig({
  publicDir: false,
  ssr: { noExternal: true },
  build: {
    ssr: 'src/cli/main.ts',
    outDir: 'dist/cli',
    target: 'node20',
    rolldownOptions: { output: { banner: '#!/usr/bin/env node', codeSplitting: false } },
  },
});
