/** `#lua-binary`: each host has its own way to the WebAssembly file. `imports` in package.json picks one. */
export function readLuaBinary(): Promise<Uint8Array>;
