/** `DEBUG PROTOCOL`: one sample of each type of reply, for testing clients. */
import { type ReplyWriter, encodePush } from '../protocol/writer';
import type { Call } from '../server/call';
import { error, wordOf } from './arguments';

const NUMBERS = [0, 1, 2];

const SAMPLES = new Map<string, (reply: ReplyWriter) => void>(
  Object.entries({
    string: (reply) => reply.bulk('Hello World'),
    integer: (reply) => reply.integer(12345),
    double: (reply) => reply.double(3.141),
    bignum: (reply) => reply.bigNumber('1234567999999999999999999999999999999'),
    null: (reply) => reply.nil(),
    array: (reply) => {
      reply.array(NUMBERS.length);
      for (const n of NUMBERS) reply.integer(n);
    },
    set: (reply) => {
      reply.set(NUMBERS.length);
      for (const n of NUMBERS) reply.integer(n);
    },
    map: (reply) => {
      reply.map(NUMBERS.length);
      for (const n of NUMBERS) {
        reply.integer(n);
        reply.boolean(n === 1);
      }
    },
    attrib: (reply) => {
      if (reply.protocol === 3) {
        reply.attribute(1);
        reply.bulk('key-popularity');
        reply.array(2);
        reply.bulk('key:123');
        reply.integer(90);
      }
      reply.bulk('Some real reply following the attribute');
    },
    push: (reply) => {
      if (reply.protocol === 2) throw error('RESP2 is not supported by this command');
      reply.push(encodePush(3, ['server-cpu-usage', 42]));
      reply.bulk('Some real reply following the push reply');
    },
    verbatim: (reply) => reply.verbatim('This is a verbatim\nstring'),
    true: (reply) => reply.boolean(true),
    false: (reply) => reply.boolean(false),
  } satisfies Record<string, (reply: ReplyWriter) => void>),
);

export function replyWithSample({ args, reply }: Call): void {
  const write = SAMPLES.get(wordOf(args[2]!));
  if (!write)
    throw error(
      `Wrong protocol type name. Please use one of the following: ${[...SAMPLES.keys()].join('|')}`,
    );
  write(reply);
}
