/// <reference types="vite/types/importMeta.d.ts" />
/** `#lab-files` in a browser. The build puts the files beside the worker. */

const SCRIPTS = import.meta.glob<string>('../labs/**/*.js', { query: '?raw', import: 'default' });

export function readLabScript(path: string): Promise<string> {
  return SCRIPTS[`../labs/${path}`]!();
}

export async function readSandboxBinary(): Promise<Uint8Array> {
  const response = await fetch(
    new URL(
      '../../node_modules/@jitl/quickjs-wasmfile-release-sync/dist/emscripten-module.wasm',
      import.meta.url,
    ),
  );
  return new Uint8Array(await response.arrayBuffer());
}
