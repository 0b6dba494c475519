/** `GEOSEARCH`, and the older `GEORADIUS` commands, which take their centre and radius by position. */
import type { Bytes } from '../../data/bytes';
import { partialSort } from '../../data/partial-sort';
import { GeoSearch, type Hit } from '../../overlays/geo-search';
import type { Extent } from '../../overlays/geo-shape';
import type { Place } from '../../overlays/geohash';
import { noteMap } from '../../overlays/readings';
import type { Call, Handlers } from '../../server/call';
import { requireRoomForBuilt } from '../../server/room';
import { SortedSetValue } from '../../values/zset';
import { SkiplistSorted } from '../../values/zset-skiplist';
import { cString, double, error, long, readOptions, refuseIf } from '../arguments';
import { placeOf, readMap } from './geo';
import { readPlace, readUnit, replyWithDistance, replyWithPlace } from './geo-text';
import { fault } from '../../protocol/errors';

/** How the command gives its centre. */
type Form = 'place' | 'member' | 'options';

interface Query {
  from?: 'place' | 'member' | 'polygon';
  centre?: Place;
  extent?: Extent;
  /** 1 is nearest first, and -1 farthest. */
  order?: number;
  count?: number;
  any?: boolean;
  withDistance?: boolean;
  withHash?: boolean;
  withPlace?: boolean;
  target?: Bytes;
  storeDistance?: boolean;
}

function readCircle(call: Call, size: Bytes, unit: Bytes): Extent {
  const radius = double(call, size, 'need numeric radius');
  if (radius < 0) throw error('radius cannot be negative');
  return { radius, unit: readUnit(call, unit) };
}

function readBox(call: Call, across: Bytes, along: Bytes, unit: Bytes): Extent {
  const [width, height] = [
    double(call, across, 'need numeric width'),
    double(call, along, 'need numeric height'),
  ];
  if (width < 0 || height < 0) throw error('height or width cannot be negative');
  return { width, height, unit: readUnit(call, unit) };
}

/** With no set to search, a member is not looked for, and the radius after it is not even read. */
function readQuery(call: Call, zset: SortedSetValue | null, form: Form, stores: boolean): Query {
  const { args } = call;
  const named = form === 'options';
  const query: Query = { target: named && stores ? args[1] : undefined };
  const fromPlace = (longitude: Bytes, latitude: Bytes): void => {
    refuseIf(query.from && query.from !== 'place');
    query.from = 'place';
    query.centre = readPlace(call, longitude, latitude);
  };
  const fromMember = (member: Bytes): void => {
    refuseIf(query.from && query.from !== 'member');
    query.from = 'member';
    query.centre = placeOf(call, zset, member) ?? undefined;
    if (zset && !query.centre) throw fault('noSuchPlace', cString(member));
  };
  const storeAt = (target: Bytes, storeDistance: boolean): Query =>
    Object.assign(query, { target, storeDistance });

  const { readPolygon } = call.server.machine.profile.parts;
  const start = { place: 6, member: 5, options: stores ? 3 : 2 }[form];
  if (form === 'place') fromPlace(args[2]!, args[3]!);
  if (form === 'member') fromMember(args[2]!);
  if (query.centre) query.extent = readCircle(call, args[start - 2]!, args[start - 1]!);
  readOptions(args, start, {
    withdist: () => (query.withDistance = true),
    withhash: () => (query.withHash = true),
    withcoord: () => (query.withPlace = true),
    any: () => (query.any = true),
    asc: () => (query.order = 1),
    desc: () => (query.order = -1),
    count: (text) => {
      query.count = long(text);
      if (query.count <= 0) throw error('COUNT must be > 0');
    },
    store: stores && !named && ((key) => storeAt(key, false)),
    storedist: stores && (named ? () => (query.storeDistance = true) : (key) => storeAt(key, true)),
    frommember: named && fromMember,
    fromlonlat: named && fromPlace,
    byradius:
      named &&
      ((radius, unit) => {
        refuseIf(query.extent && !('radius' in query.extent));
        query.extent = readCircle(call, radius, unit);
      }),
    bybox:
      named &&
      ((width, height, unit) => {
        refuseIf(query.extent && !('width' in query.extent));
        query.extent = readBox(call, width, height, unit);
      }),
    bypolygon: named &&
      readPolygon !== undefined && [
        (rest) => {
          refuseIf(rest.length < 2 || (query.from ? query.from !== 'polygon' : query.extent));
          const { centre, ...polygon } = readPolygon(call, rest);
          Object.assign(query, { from: 'polygon', centre, extent: { ...polygon, unit: 1 } });
          return 1 + 2 * polygon.corners.length;
        },
      ],
  });

  if (query.target !== undefined && (query.withDistance || query.withHash || query.withPlace)) {
    const culprit = named ? 'GEOSEARCHSTORE' : 'STORE option in GEORADIUS';
    throw error(`${culprit} is not compatible with WITHDIST, WITHHASH and WITHCOORD options`);
  }
  if (!query.from) throw error(`exactly one of FROMMEMBER or FROMLONLAT can be specified for ${args[0]!}`);
  if (named && !query.extent)
    throw error(
      `exactly one of ${readPolygon ? 'BYRADIUS, BYBOX and BYPOLYGON' : 'BYRADIUS and BYBOX'} can be specified for ${args[0]!}`,
    );
  if (query.any && !query.count) throw error('the ANY argument requires COUNT argument');
  return query;
}

function find({ server }: Call, zset: SortedSetValue, query: Query): Hit[] {
  const { count = Infinity, any } = query;
  const search = new GeoSearch(server.machine, { ...query.extent!, centre: query.centre! });
  noteMap(zset, search);
  const hits = search.run(zset, any ? count : Infinity);
  // A count with no order would be of little use, so it means the nearest.
  const order = query.order ?? (query.count && !any ? 1 : 0);
  const compare = (a: Hit, b: Hit): number => order * (a.meters - b.meters);
  if (count < hits.length) partialSort(hits, compare, 0, count - 1);
  else if (order !== 0) hits.sort(compare);
  return hits.slice(0, count);
}

function replyWithHits(call: Call, hits: Hit[], { withDistance, withHash, withPlace, extent }: Query): void {
  const { reply } = call;
  const extras = [withDistance, withHash, withPlace].filter(Boolean).length;
  reply.array(hits.length);
  for (const hit of hits) {
    if (extras > 0) reply.array(1 + extras);
    reply.bulk(hit.member);
    if (withDistance) replyWithDistance(reply, hit.meters / extent!.unit);
    if (withHash) reply.integer(BigInt(Math.trunc(hit.score)));
    if (withPlace) replyWithPlace(call, hit);
  }
}

function store({ db, reply, server }: Call, hits: Hit[], query: Query, event: string): void {
  const target = query.target!;
  reply.integer(hits.length);
  if (hits.length === 0) {
    if (db.delete(target)) db.changed(target, 'g', 'del');
    return;
  }
  const result = new SkiplistSorted(server.machine);
  for (const { member, score, meters } of hits)
    result.insert(member, query.storeDistance ? meters / query.extent!.unit : score);
  const value = SortedSetValue.fromResult(server, result);
  requireRoomForBuilt(server, value);
  if (!query.storeDistance) noteMap(value, 'write');
  db.set(target, value);
  db.changed(target, 'z', event, hits.length);
}

/** `georadiusGeneric` */
function search(call: Call, form: Form, stores: boolean): void {
  const zset = readMap(call, call.args[form === 'options' && stores ? 2 : 1]!);
  const query = readQuery(call, zset, form, stores);
  const hits = zset ? find(call, zset, query) : [];
  if (query.target === undefined) replyWithHits(call, hits, query);
  else store(call, hits, query, form === 'options' ? 'geosearchstore' : 'georadiusstore');
}

export const geoSearchCommands: Handlers = {
  geosearch: (call) => search(call, 'options', false),
  geosearchstore: (call) => search(call, 'options', true),
  georadius: (call) => search(call, 'place', true),
  georadius_ro: (call) => search(call, 'place', false),
  georadiusbymember: (call) => search(call, 'member', true),
  georadiusbymember_ro: (call) => search(call, 'member', false),
};
