import { readdirSync } from 'node:fs';
import { defineConfig, type Plugin } from 'vite';
import { readLabScript, readSandboxBinary } from './src/cli/lab-files.ts';
import { readLuaBinary } from './src/cli/lua-binary.ts';

const embedLua: Plugin = {
  name: 'embed-lua',
  async load(id) {
    if (!id.endsWith('/src/cli/lua-binary.ts')) return null;
    const base64 = Buffer.from(await readLuaBinary()).toString('base64');
    return `export const readLuaBinary = async () => Buffer.from('${base64}', 'base64');`;
  },
};

const embedLabs: Plugin = {
  name: 'embed-labs',
  async load(id) {
    if (!id.endsWith('/src/cli/lab-files.ts')) return null;
    const scripts: Record<string, string> = {};
    for (const path of readdirSync('src/labs', { recursive: true, encoding: 'utf8' }))
      if (path.endsWith('.js')) scripts[path.replaceAll('\\', '/')] = await readLabScript(path);
    const base64 = Buffer.from(await readSandboxBinary()).toString('base64');
    return `const scripts = ${JSON.stringify(scripts)};
      export const readLabScript = async (path) => scripts[path];
      export const readSandboxBinary = async () => Buffer.from('${base64}', 'base64');`;
  },
};

// One file with its dependencies inside, so that the installed package needs nothing but Node.
export default defineConfig({
  publicDir: false,
  plugins: [embedLua, embedLabs],
  ssr: { noExternal: true },
  build: {
    ssr: 'src/cli/main.ts',
    outDir: 'dist/cli',
    target: 'node20',
    rolldownOptions: { output: { banner: '#!/usr/bin/env node', codeSplitting: false } },
  },
});
