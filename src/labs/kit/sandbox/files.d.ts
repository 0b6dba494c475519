/** `#lab-files`: each host has its own way to these files. `imports` in package.json picks one. */

/** JavaScript for the sandbox, by its path in `src/labs/`. */
export function readLabScript(path: string): Promise<string>;
export function readSandboxBinary(): Promise<Uint8Array>;
