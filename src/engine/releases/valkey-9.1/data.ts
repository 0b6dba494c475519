/** What Valkey has changed in the commands on data. */

import { SYNTAX_ERROR, error, refuseIf, wordOf } from '../../commands/arguments';
import { removeAsDue } from '../../commands/expiry';
import { defineGroup } from '../../commands/specs/define';
import { keyAt } from '../../commands/specs/key-spec';
import { deadlineOf, readSetOptions } from '../../commands/string';
import { bytes } from '../../data/bytes';
import { ofType } from '../../server/database';
import type { Differences } from '../lineage';
import { ONLY_IN_C, checkBitRange } from '../modern';
import { namesOnly } from '../modern/scan';
import { EXPIRY_USAGE, deleteIf, msetex, msetexSpec, setWithOptions } from '../modern/strings';
import { type Revision, first } from '../revise';
import { readPolygon } from './polygon';

const TYPES = /^(string|list|set|zset|hash|stream)$/;
const UNIT = '(M|KM|FT|MI)';
const AREA =
  '[FROMMEMBER member|FROMLONLAT (longitude:double latitude:double)] ' +
  `(BYRADIUS radius:double ${UNIT}|BYBOX width:double height:double ${UNIT}|` +
  'BYPOLYGON (num-vertices:int (longitude:double latitude:double)...)) [ASC|DESC] [COUNT count:int [ANY]]';

const set: Revision = (call, usual) => {
  const { args, db, reply, server } = call;
  if (args.length < 5) return usual(call);
  const options = readSetOptions(args, 'set', 3, (soFar) => ({
    ifeq: (given) => {
      refuseIf(soFar.holds);
      soFar.holds = (old) => ofType(old, 'string')?.text === given;
    },
  }));
  const { condition, expiry, get, holds } = options;
  refuseIf(condition && holds);
  const deadline = deadlineOf(call, expiry);
  if (deadline === null || deadline > server.now || server.keepsExpired) return setWithOptions(call, options);

  // A value that would be born expired is not stored, and takes the old one with it.
  if (get) reply.bulkOrNil(db.read(args[1]!, 'string')?.text ?? null);
  const old = db.lookupForWrite(args[1]!);
  const done = condition !== (old ? 'nx' : 'xx') && holds?.(old) !== false;
  if (done && old) removeAsDue(call, args[1]!);
  if (get) return;
  if (done) reply.ok();
  else reply.nil();
};

export const data: Differences = {
  traits: {
    sizesByLongestMember: true,
    offsetsFromEnd: true,
    readsLastEntry: 'added',
    pastDeadlineExpires: true,
    lagRules: 'holes',
  },
  parts: {
    readsAsNumber: (text, use) => !ONLY_IN_C.test(text) && (text !== '' || use === 'bound'),
    readPolygon,
    scanOptions: (call, options) => ({
      novalues: namesOnly(call, options, 'NOVALUES', 'HSCAN'),
      noscores: namesOnly(call, options, 'NOSCORES', 'ZSCAN'),
      type:
        call.name === 'scan' &&
        ((name) => {
          options.type = wordOf(name);
          if (!TYPES.test(options.type)) throw error(`unknown type name '${name.split('\0', 1)[0]}'`);
        }),
    }),
  },
  commands: {
    added: [
      ...msetexSpec('9.1.0'),
      // prettier-ignore
      ...defineGroup('string', '@string', [
        { name: 'delifeq', usage: 'key value',
          summary: 'Delete a string if it has this value.',
          since: '9.0.0', arity: 3, flags: 'write fast', keys: [keyAt(1, 'RM delete')] },
      ]),
    ],
    specs: {
      set: { usage: `key value [NX|XX|IFEQ value] [GET] ${EXPIRY_USAGE}` },
      bitcount: { usage: 'key [start:int [end:int [BYTE|BIT]]]' },
      zscan: { usage: 'key cursor:int [MATCH pattern] [COUNT count:int] [NOSCORES]' },
      geosearch: { usage: `key ${AREA} [WITHCOORD] [WITHDIST] [WITHHASH]` },
      geosearchstore: { usage: `destination:key source:key ${AREA} [STOREDIST]` },
    },
    handlers: {
      delifeq: (call) =>
        deleteIf(call, call.args[1]!, call.db.edit(call.args[1]!, 'string')?.text === call.args[2], false),
      msetex: msetex({
        badCount: 'invalid numkeys value or out of range',
        tooFew: SYNTAX_ERROR,
        firstEvent: 'set',
      }),
    },
    revisions: {
      set,
      getex: first((call) => deadlineOf(call, readSetOptions(call.args, 'getex', 2).expiry)),
      bitcount: (call, usual) => {
        checkBitRange(call, 2);
        return usual(call.args.length === 3 ? { ...call, args: [...call.args, bytes('-1')] } : call);
      },
    },
  },
  errors: { noSuchPlace: (member) => `ERR member ${member} does not exist` },
};
