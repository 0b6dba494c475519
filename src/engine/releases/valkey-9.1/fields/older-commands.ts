/** The older hash commands. Their table hides expired fields from them, but a write may land on one. */
import { hashCommandsWith } from '../../../commands/hash';
import type { Bytes } from '../../../data/bytes';
import type { Call, Handlers } from '../../../server/call';
import type { Field, HashValue } from '../../../values/hash';
import { timedTable, volatileIn } from './volatile-hashes';

const RANDOM_TRIES = 100;

/** After a change that may have given a hash its first deadline, or taken its last. */
export function review({ args, db, server }: Call, hash: HashValue): void {
  const [key, hashes] = [args[1]!, volatileIn(db)];
  if (hashes.review(key, hash))
    server.machine.trace?.step(hash, 'field.file', { key, inMs: null, hashes: hashes.size });
}

export function reportOverwritten({ args, db, server }: Call, count: number): void {
  server.stats.count.expiredFields += count;
  if (count > 0) db.notify(args[1]!, 'h', 'hexpired');
}

/** A replica may not agree on what has expired, so it is told the outcome. */
function logOutcome(call: Call, field: Bytes, value: Bytes, hash: HashValue): void {
  const key = call.args[1]!;
  const deadline = timedTable(hash)?.dict.peek(field)?.value.deadline ?? null;
  call.effect =
    deadline === null
      ? ['HSET', key, field, value]
      : ['HSETEX', key, 'PXAT', deadline, 'FIELDS', 1, field, value];
}

export const olderCommands: Handlers = hashCommandsWith({
  setAll(call, hash, fields) {
    const table = timedTable(hash);
    let [added, lapsed] = [0, 0];
    for (const [field, value] of fields) {
      if (table?.hasLapsed(field)) lapsed++;
      if (hash.set(field, value)) added++;
    }
    if (table) review(call, hash);
    reportOverwritten(call, lapsed);
    return added;
  },

  set(call, hash, field, value) {
    const table = timedTable(hash);
    if (!table) return void hash.set(field, value);
    const old = table.dict.peek(field)?.value;
    const lapsed = table.hasLapsed(field);
    table.setTimed(field, value, old && table.shows(old) ? old.deadline : null);
    review(call, hash);
    reportOverwritten(call, Number(lapsed));
    logOutcome(call, field, value, hash);
  },

  remove(call, hash, fields) {
    const timed = timedTable(hash);
    const count = fields.filter((field) => hash.length > 0 && hash.store.delete(field)).length;
    if (timed) review(call, hash);
    return count;
  },

  population({ args, server }, hash) {
    const table = timedTable(hash);
    if (!table?.index!.mayHaveDue(server.now))
      return { length: hash.length, all: () => hash.store.fields(), random: () => hash.store.random() };
    const among = (live: Field[]) => ({
      length: live.length,
      all: () => live,
      random: () => live[server.machine.random.sampling.below(live.length)]!,
    });
    if (args.length > 2) return among(table.fields());
    for (let tries = 0; tries < RANDOM_TRIES; tries++) {
      const { key, value } = table.dict.random();
      if (table.shows(value)) return among([[key, value.text]]);
    }
    return among([]);
  },
});
