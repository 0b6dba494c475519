import { strToU8, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { gather } from './gather';

const DISK = {
  'dump.rdb': strToU8('REDIS0010'),
  'appendonlydir/': new Uint8Array(),
  'appendonlydir/appendonly.aof.manifest': strToU8('file appendonly.aof.1.incr.aof seq 1 type i\n'),
  'appendonlydir/appendonly.aof.1.incr.aof': new Uint8Array(),
  '__MACOSX/._dump.rdb': strToU8('x'),
};

const kindsIn = async (data: Uint8Array) =>
  (await gather([new File([data as Uint8Array<ArrayBuffer>], 'disk.zip')]))!.map(({ file, kind }) => [
    file.name,
    kind,
  ]);

test.each([0, 6] as const)('a zip of level %i stands for its files', async (level) => {
  expect(await kindsIn(zipSync(DISK, { level }))).toEqual([
    ['dump.rdb', 'data'],
    ['appendonly.aof.manifest', 'manifest'],
    ['appendonly.aof.1.incr.aof', 'data'],
  ]);
});

test('a zip that is cut short, or that claims too much, stays packed', async () => {
  const archive = Buffer.from(zipSync(DISK));
  expect(await kindsIn(archive.subarray(0, 100))).toEqual([['disk.zip', 'zip']]);
  archive.writeUInt32LE(2 ** 31, archive.indexOf('PK\x01\x02') + 24);
  expect(await kindsIn(archive)).toEqual([['disk.zip', 'zip']]);
});
