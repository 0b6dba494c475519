import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { afterAll, expect, test, vi } from 'vitest';
import { openFiles } from './files';

const SAMPLES = join(import.meta.dirname, '../../conformance/files');
const folder = mkdtempSync(join(tmpdir(), 'redscope-'));
const said = vi.spyOn(console, 'error').mockReturnValue();
afterAll(() => rmSync(folder, { recursive: true }));

test('--redis wins over the version that wrote the file', async () => {
  const paths = [join(SAMPLES, '7.2/dump.rdb')];
  expect((await openFiles(paths, [], undefined)).report.version).toBe('7.2');
  expect((await openFiles(paths, [], '7.0')).report.version).toBe('7.0');
  expect(said).toHaveBeenLastCalledWith(expect.stringMatching(/opens on 7\.0, as you asked/));
  await expect(openFiles(paths, [], '6.2')).rejects.toThrow('They open on Redis 7.2');
});

test('a server’s folder is read with its AOF folder and without its log, and options win over its config', async () => {
  const server = join(folder, 'server');
  for (const name of ['appendonlydir', 'dump.rdb'])
    cpSync(join(SAMPLES, '7.0', name), join(server, name), { recursive: true });
  writeFileSync(join(server, 'redis.conf'), 'appendonly no');
  writeFileSync(join(server, 'redis.log'), '1:M ready');
  expect((await openFiles([server], [], undefined)).report.data.format).toBe('rdb');
  const { report } = await openFiles([server], [['appendonly', 'yes']], undefined);
  expect(report).toMatchObject({ data: { format: 'aof' }, unused: ['dump.rdb'] });
});

test('an option that the files’ version lacks points to --redis', async () => {
  const opening = openFiles([join(SAMPLES, '6.2/dump.rdb')], [['shutdown-timeout', '3']], undefined);
  await expect(opening).rejects.toThrow(/shutdown-timeout.*--redis$/);
});

test('a zip stands for its files', async () => {
  const path = join(folder, 'disk.zip');
  writeFileSync(path, zipSync({ 'data/dump.rdb': readFileSync(join(SAMPLES, '6.2/dump.rdb')) }));
  expect((await openFiles([path], [], undefined)).report).toMatchObject({
    version: '6.2',
    data: { format: 'rdb' },
  });
});

test('a folder gives the ACL file that its config names', async () => {
  const etc = join(folder, 'etc');
  mkdirSync(etc);
  writeFileSync(join(etc, 'redis.conf'), 'aclfile /etc/redis/users.acl');
  for (const name of ['users.acl', 'old.acl']) writeFileSync(join(etc, name), 'user shop on nopass');
  const { report } = await openFiles([etc], [], undefined);
  expect(report).toMatchObject({ config: { ignored: [] }, unused: ['old.acl'] });
});
