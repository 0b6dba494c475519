import { defineConfig, type Plugin } from 'vite';
import { readLuaBinary } from './src/cli/lua-binary.ts';
import { labSource } from './src/labs/kit/plugin.ts';

const embedLua: Plugin = {
  name: 'embed-lua',
  async load(id) {
    if (!id.endsWith('/src/cli/lua-binary.ts')) return null;
    const base64 = Buffer.from(await readLuaBinary()).toString('base64');
    return `export const readLuaBinary = async () => Buffer.from('${base64}', 'base64');`;
  },
};

// One file with its dependencies inside, so that the installed package needs nothing but Node.
export default defineConfig({
  publicDir: false,
  plugins: [embedLua, labSource()],
  ssr: { noExternal: true },
  build: {
    ssr: 'src/cli/main.ts',
    outDir: 'dist/cli',
    target: 'node20',
    rolldownOptions: { output: { banner: '#!/usr/bin/env node', codeSplitting: false } },
  },
});
