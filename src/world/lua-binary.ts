/** `#lua-binary` in a browser. The build puts the file beside the worker. */
export async function readLuaBinary(): Promise<Uint8Array> {
  const response = await fetch(
    new URL('../../node_modules/wasmoon-lua5.1/dist/liblua5.1.wasm', import.meta.url),
  );
  return new Uint8Array(await response.arrayBuffer());
}
