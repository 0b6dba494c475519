import { strToU8, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { readHandInFile } from '../../../homework/formats';
import { gatherHandIns } from './hand-ins';

const JSON_FILE = strToU8('{}');
const zip = (name, entries) => new File([zipSync(entries)], name);
const entry = (file) => ({ name: file.name, isFile: true, file: (give) => give(file) });
function folder(name, ...children) {
  const batches = [children, []];
  return { name, isFile: false, createReader: () => ({ readEntries: (give) => give(batches.shift()) }) };
}
const names = async (...picked) => (await gatherHandIns(picked))?.map(({ name }) => name);

test('folders and zips are opened at any depth, and each file is named by its path', async () => {
  const plain = (name) => entry(new File(['{}'], name));
  const nested = zip('二班.zip', { '李四.zip': zipSync({ 'a.json': JSON_FILE }) });
  const dropped = folder(
    '作业',
    folder('一班', folder('张三', plain('a.json'))),
    plain('Thumbs.db'),
    entry(nested),
  );
  expect(await names(dropped, zip('notes.docx', { 'word.xml': JSON_FILE }))).toEqual([
    '作业/一班/张三/a.json',
    '作业/二班.zip/李四.zip/a.json',
    'notes.docx',
  ]);
});

test.each([
  ['GBK', 'd6dcb0cb'],
  ['UTF-8', 'e591a8e585ab'],
])('a name in %s that the zip does not declare is read whole', async (_, hex) => {
  const name = Buffer.from(hex, 'hex').toString('latin1');
  const mark = 'Q'.repeat(name.length);
  const archive = Buffer.from(zipSync({ [`${mark}.json`]: JSON_FILE })).toString('latin1');
  const file = new File([Buffer.from(archive.replaceAll(mark, name), 'latin1')], 'a.zip');
  expect(await names(file)).toEqual(['a.zip/周八.json']);
});

test('only hand-ins count towards the limit of 200', async () => {
  const students = (count) =>
    Object.fromEntries(
      Array.from({ length: count }, (_, at) => [
        [`${at}`, { 'a.json': JSON_FILE }],
        [`__MACOSX/${at}/._a.json`, JSON_FILE],
      ]).flat(),
    );
  expect(await names(zip('a.zip', students(200)))).toHaveLength(200);
  expect(await gatherHandIns([zip('a.zip', students(201))])).toBeNull();
});

test('a damaged zip and a file that is too large are each refused for their own cause', async () => {
  const whole = zip('a.zip', { 'video.mp4': new Uint8Array(3_000_000) });
  const files = await gatherHandIns([whole, new File([whole.slice(0, 100)], 'cut.zip')]);
  expect(await Promise.all(files.map(readHandInFile))).toEqual([{ cause: 'large' }, { cause: 'zip' }]);
});
