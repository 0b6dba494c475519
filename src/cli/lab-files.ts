/** `#lab-files` under Node. The bundled command has the files inside it instead. */
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';

export function readLabScript(path: string): Promise<string> {
  return readFile(new URL(`../labs/${path}`, import.meta.url), 'utf8');
}

export function readSandboxBinary(): Promise<Uint8Array> {
  return readFile(createRequire(import.meta.url).resolve('@jitl/quickjs-wasmfile-release-sync/wasm'));
}
