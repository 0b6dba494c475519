import { type Bytes, foldCase } from '../../data/bytes';
import { distance } from '../../overlays/geo-shape';
import { type Place, decode, encode, standardText } from '../../overlays/geohash';
import { noteMap } from '../../overlays/readings';
import type { Call, Handlers } from '../../server/call';
import type { Scored } from '../../structures/range';
import { SortedSetValue } from '../../values/zset';
import { refuseIf } from '../arguments';
import { readPlace, readUnit, replyWithDistance, replyWithPlace } from './geo-text';

const ADD_FLAGS = new Set(['nx', 'xx', 'ch']);
/** Of the first member's 52. The rest are more of the same. */
const TRACED_BITS = 12;

/** `ZADD`, with a geohash for each score. */
function add(call: Call): void {
  const { args, db, reply, server } = call;
  const key = args[1]!;
  const flags = new Set<string>();
  let at = 2;
  for (; at < args.length && ADD_FLAGS.has(foldCase(args[at]!)); at++) flags.add(foldCase(args[at]!));
  refuseIf(at === args.length || (args.length - at) % 3 !== 0 || (flags.has('nx') && flags.has('xx')));
  const places: (Place & { member: Bytes })[] = [];
  for (; at < args.length; at += 3)
    places.push({ ...readPlace(call, args[at]!, args[at + 1]!), member: args[at + 2]! });

  const old = db.edit(key, 'zset');
  if (!old && flags.has('xx')) return reply.integer(0);
  old?.expect(places.length);
  const zset = old ?? SortedSetValue.createFor(server, places.length, places[0]!.member);
  noteMap(zset, 'write');
  if (!old) db.add(key, zset);

  const { trace } = server.machine;
  let added = 0;
  let moved = 0;
  for (const place of places) {
    const { member } = place;
    const score = encode(place);
    if (trace && place === places[0])
      for (let at = 0; at < TRACED_BITS; at++)
        trace.step(zset, 'geo.halve', { place, at }, [{ member, score }]);
    trace?.step(zset, 'geo.encode', { ...place, score }, [{ member, score }]);
    const present = zset.store.update(member, (before) => {
      if (flags.has('nx') || before === score) return null;
      moved++;
      return score;
    });
    if (present || flags.has('xx')) continue;
    zset.insert(member, score);
    added++;
  }
  if (added + moved > 0) db.changed(key, 'z', 'zadd', added + moved);
  if (added + moved > 0 && server.propagation.wanted) {
    const options = args.slice(2, args.length - 3 * places.length);
    call.effect = ['zadd', key, ...options, ...places.flatMap((place) => [encode(place), place.member])];
  }
  reply.integer(flags.has('ch') ? added + moved : added);
}

export function readMap({ db }: Call, key: Bytes): SortedSetValue | null {
  const zset = db.read(key, 'zset');
  if (zset) noteMap(zset, 'read');
  return zset;
}

/** `longLatFromMember` */
export function placeOf(
  { server }: Call,
  zset: SortedSetValue | null,
  member: Bytes,
): (Place & Scored) | null {
  const score = zset?.store.score(member) ?? null;
  if (!zset || score === null) return null;
  const place = { member, score, ...decode(score) };
  server.machine.trace?.step(zset, 'geo.decode', place, [place]);
  return place;
}

function eachPlace(call: Call, write: (place: Place | null) => void): void {
  const zset = readMap(call, call.args[1]!);
  call.reply.array(call.args.length - 2);
  for (const member of call.args.slice(2)) write(placeOf(call, zset, member));
}

export const geoCommands: Handlers = {
  geoadd: add,
  geopos: (call) => eachPlace(call, (place) => (place ? replyWithPlace(call, place) : call.reply.nilArray())),
  geohash: (call) => eachPlace(call, (place) => call.reply.bulkOrNil(place && standardText(place))),

  geodist: (call) => {
    const { args, reply, server } = call;
    refuseIf(args.length > 5);
    const unit = args[4] === undefined ? 1 : readUnit(call, args[4]);
    const zset = readMap(call, args[1]!);
    const from = placeOf(call, zset, args[2]!);
    const to = from && placeOf(call, zset, args[3]!);
    if (!zset || !from || !to) return reply.nil();
    const meters = distance(from, to);
    server.machine.trace?.step(zset, 'geo.distance', { meters }, [from, to]);
    replyWithDistance(reply, meters / unit);
  },
};
