import { readFileSync } from 'node:fs';
import { strFromU8, strToU8 } from 'fflate';
import { expect, test } from 'vitest';
import { Session } from '../../world/session';
import { enclose, repoint, unpack } from './enclosures';
import { hideInConfig } from './passwords';
import { readShared } from './shared';

const host = { now: () => 0, pause: () => Promise.resolve() };
const CONFIG = [
  { name: 'redis.conf', data: strToU8('\ufeffRequirePass "芝麻 sesame" # mine\r\nmaxmemory 9mb\r\n') },
];

async function runWithConfig() {
  const session = new Session(host);
  const { run } = await session.create({ seed: 1, startDate: 0 });
  const { hash, line } = await session.checkFiles(CONFIG);
  const { lines, status } = await session.submit(
    1,
    `${line}\nAUTH "芝麻 sesame"\nSET a 1\nCONFIG GET requirepass`,
  );
  return { shared: { redscope: 1, run: { ...run, lines, now: status.now } }, own: new Map([[hash, CONFIG]]) };
}

async function receive(json) {
  const { shared } = readShared(json);
  const session = new Session(host);
  const [[hash, files]] = unpack(shared);
  const opened = await session.open(repoint(shared.run, hash, (await session.checkFiles(files)).hash));
  return { opened, text: strFromU8(files[0].data) };
}

test('by default a run carries neither its files nor their passwords', async () => {
  const { shared, own } = await runWithConfig();
  expect(JSON.stringify(enclose(shared, own, { files: false, passwords: false }))).not.toMatch(
    /sesame|base64/,
  );
});

test.each([false, true])('with its config, and passwords %s, it replays alike', async (passwords) => {
  const { shared, own } = await runWithConfig();
  const { opened, text } = await receive(JSON.stringify(enclose(shared, own, { files: true, passwords })));
  expect(opened).toMatchObject({ ok: true, diverged: null, status: { databases: [{ keys: 1 }] } });
  expect(text.includes('sesame')).toBe(passwords);
  expect(text).toContain('maxmemory 9mb');
});

test('a saved run that encloses a dump still opens', async () => {
  const { opened } = await receive(
    readFileSync(new URL('fixtures/file-1-enclosed.json', import.meta.url), 'utf8'),
  );
  expect(opened).toMatchObject({ ok: true, diverged: null });
  expect(opened.entries.at(-1).output).toEqual([{ kind: 'reply', text: '"Ada"' }]);
});

test.each([
  '# requirepass s3cret',
  "  MASTERAUTH 's3cret'",
  'user ada on >\xe4\xbd\xa0s3cret',
  'tls-key-file-pass s3cret',
  'user ada on >s3cret ~* +@all',
  'user ada on ">s3cret too" #s3cret',
])('%s is hidden', (line) => expect(hideInConfig(`port 1\n${line}\n`).config).not.toContain('s3cret'));
