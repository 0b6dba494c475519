import { expect, test } from 'vitest';
import { bytes } from '../src/engine/data/bytes';
import type { Send } from './differential/pair';
import { startEngine } from './engine';
import { replay } from './replay';

/** Replays steps on an engine that lacks one command. */
function replayWithout(missing: string, ...steps: [line: string, reply: string][]) {
  const engine = startEngine({});
  const text = bytes(`ERR ${missing} is not modelled in Redscope`);
  const send: Send = async (args) =>
    args[0] === missing ? { reply: { type: 'error', text }, raw: bytes(`-${text}\r\n`) } : engine(args);
  return replay(send, {
    name: '',
    steps: steps.map(([line, reply]) => ({ command: line.split(' '), reply: `${reply}\r\n` })),
  });
}

test('a wrong reply is caught, also after a skipped read of its key', async () => {
  await expect(replayWithout('STRLEN', ['STRLEN a', ':0'], ['EXISTS a', ':1'])).rejects.toThrow(
    'Step 2: EXISTS a',
  );
});

test('a skipped write leaves out its keys, and those made from them, but no others', async () => {
  const checked = replayWithout(
    'INCR',
    ['INCR a', ':1'],
    ['COPY a b', ':1'],
    ['EXISTS b', ':1'],
    ['DBSIZE', ':2'],
    ['EXISTS c', ':0'],
  );
  await expect(checked).resolves.toBe(1);
});

test('a skipped command with unknown effects leaves out all that follows', async () => {
  await expect(replayWithout('SWAPDB', ['SWAPDB 0 1', '+OK'], ['EXISTS a', ':0'])).resolves.toBe(0);
});
