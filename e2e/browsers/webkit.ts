/** Takes the main paths in WebKitGTK's MiniBrowser, over WebDriver: `npm run test:webkit [PATH…]`. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { resolve } from 'node:path';
import { expect } from '@playwright/test';
import { findProgram } from '../chromium';
import { type Driver, PATIENCE } from './tab';
import { takePaths } from './take';

/** WebDriver's codes for keys. */
const KEYS: Record<string, string> = {
  '\n': '\uE007',
  '\t': '\uE004',
  Escape: '\uE00C',
  PageDown: '\uE00F',
  F8: '\uE038',
};

/** WebDriver reports no errors of the page, and MiniBrowser would ask where to save a file. So the page keeps both. */
const WATCH = `if (!window.kept) {
  window.kept = { errors: [], files: {} };
  addEventListener('error', ({ message }) => kept.errors.push(message));
  addEventListener('unhandledrejection', ({ reason }) => kept.errors.push(String(reason)));
  const blobs = {}, makeUrl = URL.createObjectURL;
  URL.createObjectURL = (blob) => { const url = makeUrl(blob); blobs[url] = blob; return url; };
  HTMLAnchorElement.prototype.click = async function () {
    kept.files[this.download] = [...new Uint8Array(await blobs[this.href].arrayBuffer())];
  };
}`;

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

const program = findProgram(['WebKitWebDriver']);
if (!program)
  throw new Error('WebKitWebDriver was not found. On Debian, install webkit2gtk-driver and xvfb.');
const port = await freePort();
const server = spawn(program, [`--port=${port}`, '--host=127.0.0.1'], { stdio: 'ignore' });

async function call<T = void>(method: string, path: string, body?: object): Promise<T> {
  const response = await fetch(`http://127.0.0.1:${port}${path}`, { method, body: JSON.stringify(body) });
  const { value } = (await response.json()) as { value: T };
  if (!response.ok) throw new Error(`${path}: ${JSON.stringify(value)}`);
  return value;
}

async function newProfile(): Promise<Driver> {
  const { sessionId } = await call<{ sessionId: string }>('POST', '/session', { capabilities: {} });
  const session = `/session/${sessionId}`;
  const post = <T = void>(path: string, body = {}): Promise<T> => call('POST', session + path, body);
  const run = <T = void>(script: string): Promise<T> => post('/execute/sync', { script, args: [] });
  const earlier: string[] = [];
  const errors = async (): Promise<string[]> => {
    earlier.push(...(await run<string[]>('return window.kept?.errors.splice(0) ?? []')));
    return earlier;
  };
  const navigate = async (path: string, body?: object): Promise<void> => {
    await errors();
    await post(path, body);
    await run(WATCH);
  };
  const keys = (names: string[]): Promise<void> => {
    const actions = names.flatMap((name) =>
      ['keyDown', 'keyUp'].map((type) => ({ type, value: KEYS[name] ?? name })),
    );
    return post('/actions', { actions: [{ type: 'key', id: 'keyboard', actions }] });
  };
  const resize: Driver['resize'] = async ({ width, height }) => {
    const toolbar = await run<number>('return outerHeight - innerHeight');
    await post('/window/rect', { x: 0, y: 0, width, height: height + toolbar });
  };
  await resize({ width: 1280, height: 720 });
  return {
    go: (url) => navigate('/url', { url }),
    reload: () => navigate('/refresh'),
    resize,
    evaluate: (expression) => run(`return ${expression}`),
    click: (value) =>
      expect(async () => {
        const using = value.startsWith('//') ? 'xpath' : 'css selector';
        const [id] = Object.values(await post<Record<string, string>>('/element', { using, value }));
        await post(`/element/${id}/click`);
      }, value).toPass(PATIENCE),
    type: (text) => keys(Array.from(text)),
    press: (key) => keys([key]),
    screenshot: async () => Buffer.from(await call<string>('GET', `${session}/screenshot`), 'base64'),
    download: async (ending) =>
      Buffer.from(
        await run<number[]>(
          `return Object.entries(kept.files).find(([name]) => name.endsWith('${ending}'))?.[1] ?? []`,
        ),
      ),
    errors,
    close: () => call('DELETE', session),
  };
}

try {
  await expect(() => call('GET', '/status')).toPass(PATIENCE);
  await takePaths(resolve('test-results/webkit'), newProfile);
} finally {
  server.kill();
}
