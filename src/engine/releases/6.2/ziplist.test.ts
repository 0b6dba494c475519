import { expect, test } from 'vitest';
import { buildOf, loadProfile } from '../../machine/profile';
import { Random } from '../../machine/random';
import { Cursor } from '../../persistence/formats/cursor';
import { readZiplist } from '../../persistence/formats/packed-blocks';
import { length } from '../../persistence/formats/rdb-value';
import { TestServer, testMachine } from '../../testing';
import { ZIPLIST } from './ziplist';

const profile = await loadProfile(buildOf('6.2'));

/** The loader checks every prevlen, the tail and the count. */
function checkedCount(data) {
  return readZiplist(new Cursor(Buffer.concat([Buffer.from(length(data.length), 'latin1'), data])), ['item'])
    .count;
}

test('stays sound through edits around the size at which a prevlen widens', () => {
  const random = new Random(1, 'ziplist');
  const value = () =>
    [
      String(random.below(14)),
      String(-(7 ** random.below(18))),
      '',
      'x'.repeat(246 + random.below(7)),
      'y'.repeat(250),
    ][random.below(5)];
  const machine = testMachine({ profile });
  const list = ZIPLIST.create(machine);
  const model = [];
  for (let edits = 0; edits < 1500; edits++) {
    const index = random.below(model.length + 1);
    const at = list.seek(index) ?? list.end;
    const kind = index === model.length ? 0 : random.below(model.length > 20 ? 3 : 5);
    const text = value();
    if (kind === 1) {
      const count = 1 + random.below(Math.min(4, model.length - index));
      list.remove(at, count);
      model.splice(index, count);
    } else if (kind === 2) {
      list.replace(at, text);
      model[index] = text;
    } else if (kind === 3) {
      const texts = [text, value()];
      const atEnd = random.below(2) === 0;
      list.insertAll(atEnd ? list.end : list.first(), ZIPLIST.create(machine, ZIPLIST.pack(texts)));
      model.splice(atEnd ? model.length : 0, 0, ...texts);
    } else if (model.length < 40) {
      list.insert(at, text);
      model.splice(index, 0, text);
    }
    expect(list.values()).toEqual(model);
    expect(checkedCount(list.snapshot())).toBe(model.length);
  }
});

test('a cascade is found entry by entry, and then made in one move', () => {
  const server = new TestServer({ profile });
  server.run(`RPUSH l ${'x'.repeat(250)} ${'x'.repeat(250)} ${'x'.repeat(250)} end`);
  const steps = server
    .trace(`LPUSH l ${'y'.repeat(300)}`)
    .steps.filter(({ kind }) => kind.startsWith('prevlen.'));
  const sizes = ({ frame }) =>
    frame.value.parts[1].fields.filter(({ role }) => role === 'item').map(({ size }) => size);
  expect(steps.map((step) => [step.kind, ...sizes(step)])).toEqual([
    ['prevlen.update', 303, 257, 253, 253, 5],
    ['prevlen.overflow', 303, 257, 253, 253, 5],
    ['prevlen.overflow', 303, 257, 253, 253, 5],
    ['prevlen.overflow', 303, 257, 253, 253, 5],
    ['prevlen.cascade', 303, 257, 257, 257, 9],
  ]);
});

test.for(['linkedlist', 'ziplist'])(
  'a list in the older form of a %s answers as a quicklist does',
  (form) => {
    const servers = [form, 'quicklist'].map((each) => {
      const server = new TestServer({ profile });
      server.run(`DEBUG REDSCOPE-LISTS ${each}`);
      return server;
    });
    const random = new Random(1, form);
    const item = () => ['a', 'b', '7', '70000', 'z'.repeat(50)][random.below(5)];
    const index = () => random.below(16) - 8;
    const lines = [
      () => `RPUSH l ${item()} ${item()} ${item()}`,
      () => `LPUSH l ${item()} ${item()}`,
      () => `LPOP l ${random.below(3)}`,
      () => 'RPOP l',
      () => `LSET l ${index()} ${item()}`,
      () => `LINSERT l ${random.below(2) ? 'BEFORE' : 'AFTER'} ${item()} ${item()}`,
      () => `LREM l ${random.below(5) - 2} ${item()}`,
      () => `LTRIM l ${random.below(2)} -${1 + random.below(2)}`,
      () => `LINDEX l ${index()}`,
      () => `LPOS l ${item()} RANK -1`,
      () => 'COPY l m REPLACE',
    ];
    for (let sent = 0; sent < 400; sent++)
      for (const line of [lines[random.below(lines.length)](), 'LRANGE l 0 -1'])
        expect(servers[0].run(line).raw, line).toBe(servers[1].run(line).raw);
    servers.forEach((server) => server.run('RPUSH l last'));
    expect(servers[0].run('OBJECT ENCODING l').reply.text).toBe(form);
    servers[0].run('DEBUG RELOAD');
    expect(servers[0].run('DEBUG DIGEST').raw).toBe(servers[1].run('DEBUG DIGEST').raw);
  },
);
