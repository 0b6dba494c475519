/** Comparing a string, by its text or by its digest, before it is set or deleted. */

import { arityError, error, refuseIf, wordOf } from '../../commands/arguments';
import { defineGroup } from '../../commands/specs/define';
import { READS, keyAt } from '../../commands/specs/key-spec';
import { readSetOptions } from '../../commands/string';
import type { Bytes } from '../../data/bytes';
import { COST } from '../../machine/cpu';
import type { Call } from '../../server/call';
import { EXPIRY_USAGE, deleteIf, msetex, msetexSpec, setWithOptions } from '../modern/strings';
import type { CommandChanges, Revision } from '../revise';
import { xxh3 } from './xxh3';

const DIGITS = 16;
const TESTS = ['ifeq', 'ifne', 'ifdeq', 'ifdne'];
const TEST_USAGE = 'IFEQ value|IFNE value|IFDEQ digest|IFDNE digest';

function digestOf({ server }: Call, text: Bytes): string {
  server.machine.cpu.charge(text.length * COST.byte);
  return xxh3(text).toString(16).padStart(DIGITS, '0');
}

function passes(call: Call, test: string, text: Bytes, given: Bytes): boolean {
  const byDigest = test.startsWith('ifd');
  if (byDigest && given.length !== DIGITS) throw error(`must be exactly ${DIGITS} hexadecimal characters`);
  return (byDigest ? digestOf(call, text) === wordOf(given) : text === given) === test.endsWith('eq');
}

const set: Revision = (call, usual) => {
  if (call.args.length < 5) return usual(call);
  let chosen: string | undefined;
  const options = readSetOptions(call.args, 'set', 3, (soFar) => {
    const option = (test: string) => (given: Bytes) => {
      refuseIf(soFar.condition ?? (chosen ?? test) !== test);
      chosen = test;
      // It looks the key up once more, which counts as a hit and as another use.
      soFar.holds = (old) =>
        old ? passes(call, test, call.db.read(call.args[1]!, 'string')!.text, given) : test.endsWith('ne');
    };
    return Object.fromEntries(TESTS.map((test) => [test, option(test)]));
  });
  setWithOptions(call, options);
};

function delex(call: Call): void {
  const { args, db, name } = call;
  const key = args[1]!;
  if (args.length === 2) return call.reply.integer(Number(!db.expireIfNeeded(key, true) && db.remove(key)));
  if (args.length !== 4) throw arityError(name);
  const value = db.lookup(key);
  const test = wordOf(args[2]!);
  if (!value) return call.reply.integer(0);
  if (value.type !== 'string') throw error('Key should be of string type if conditions are specified');
  if (!TESTS.includes(test)) throw error('Invalid condition. Use IFEQ, IFNE, IFDEQ, or IFDNE');
  deleteIf(call, key, passes(call, test, value.text, args[3]!));
}

export const commands: CommandChanges = {
  added: [
    ...msetexSpec('8.4.0'),
    // prettier-ignore
    ...defineGroup('string', '@string', [
      { name: 'delex', usage: `key [${TEST_USAGE}]`,
        summary: 'Delete a key, or only if its string or digest is or is not this one.',
        since: '8.4.0', arity: -2, flags: 'write fast', keys: [keyAt(1, 'RW delete variable_flags')] },
      { name: 'digest', usage: 'key',
        summary: 'Get a short fingerprint of a string, to compare it by later.',
        since: '8.4.0', arity: 2, flags: 'readonly fast', keys: [READS] },
    ]),
  ],
  specs: { set: { usage: `key value [NX|XX|${TEST_USAGE}] [GET] ${EXPIRY_USAGE}` } },
  handlers: {
    delex,
    digest: (call) => {
      const value = call.db.read(call.args[1]!, 'string');
      call.reply.bulkOrNil(value && digestOf(call, value.text));
    },
    msetex: msetex({
      badCount: 'invalid numkeys value',
      tooFew: error('wrong number of key-value pairs'),
      firstEvent: 'expire',
    }),
  },
  revisions: { set },
};
