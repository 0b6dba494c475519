/** An endless stream of commands that depends only on the seed, never on a reply. */
import { JUNK } from './awkward';
import { hashFields } from './hash-fields';
import { hashes } from './hashes';
import { introspection, type Limits, setAllLimits } from './introspection';
import { keyspace } from './keyspace';
import { lists } from './lists';
import { sets } from './sets';
import { sortedSets } from './sorted-sets';
import { strings } from './strings';
import { type Command, type Group, type Type, TYPES, Words } from './words';

export const GROUP_OF_TYPE: Record<Type, Group> = {
  string: strings,
  list: lists,
  hash: hashes,
  set: sets,
  zset: sortedSets,
};

/** The commands that a group generates. */
export function namesIn(group: Group): string[] {
  return Object.keys(group).filter((name) => !name.includes(','));
}

export const GENERATED = [...Object.values(GROUP_OF_TYPE), keyspace, introspection('standard')].flatMap(
  namesIn,
);

/** Stretches of anything on any key alternate with stretches that mostly work on one value. */
export function* workload(seed: number, limits: Limits, fieldsExpire = false): Generator<Command, never> {
  const w = new Words(seed, limits === 'standard' ? 512 : 32);
  const general = { ...keyspace, ...introspection(limits) };
  const groups = { ...GROUP_OF_TYPE, hash: { ...hashes, ...(fieldsExpire && hashFields) } };
  const everything = Object.assign({}, ...Object.values(groups), general) as Group;
  yield setAllLimits(w, limits);
  for (;;) {
    w.focus = '';
    for (let i = 0; i < 100; i++) yield* generate(w, everything);
    const type = w.pick(TYPES);
    w.focus = w.key(type);
    for (let i = 0; i < 100; i++) yield* generate(w, w.chance(0.85) ? groups[type] : general);
    w.focus = SPECIMEN;
    for (let i = 0; i < 16; i++) yield* [['DEL', SPECIMEN], specimen(w), ...generate(w, general)];
  }
}

const SPECIMEN = 'key:1';

/** A new value in any encoding, for the commands on any key: some encodings seldom last by themselves. */
function specimen(w: Words): Command {
  const member = w.pick(['1', 'x'.repeat(65)]);
  return w.pick([
    ['HSET', SPECIMEN, member, '1'],
    ['SADD', SPECIMEN, member],
    ['ZADD', SPECIMEN, '1', member],
    ['SET', SPECIMEN, w.value()],
  ]);
}

function generate(w: Words, group: Group): Command[] {
  const [name, [, make]] = w.weighted(
    ...Object.entries(group).map((entry) => [entry[1][0], () => entry] as const),
  );
  const made = make(w);
  if ('script' in made) return made.script;
  const words = name.split(' ');
  const command = [...words, ...made];
  return [respell(w, w.chance(0.05) ? damage(w, command, words.length) : command)];
}

/** Command names and options are the same in any case. An option also ends at a NUL, as in C. */
function respell(w: Words, command: Command): Command {
  if (!w.chance(0.1)) return command;
  return command.map((word, at) => {
    if (!/^[A-Z-]{2,}$/.test(word)) return word;
    return at > 1 && w.chance(0.1) ? `${word}\0tail` : w.pick([word, word.toLowerCase()]);
  });
}

/** Makes a mistake of the kind that people do. The name and the first argument stay in their places. */
function damage(w: Words, command: Command, nameLength: number): Command {
  const at = w.between(nameLength + 1, Math.max(nameLength + 1, command.length - 1));
  return w.weighted(
    [2, () => command.slice(0, w.between(nameLength, Math.max(nameLength, command.length - 1)))],
    [2, () => [...command, w.pick(JUNK)]],
    [2, () => command.toSpliced(at, 1, w.pick(JUNK))],
    [1, () => command.toSpliced(at, 0, w.pick(JUNK))],
    [1, () => (command.length > nameLength + 2 ? [...command, ...command.slice(-2)] : command)],
  );
}
