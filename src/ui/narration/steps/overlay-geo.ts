import { type Catalogue, catalogue } from '../../kit/text/language';
import { degrees, metric } from './overlay-format';
import { algorithm, type Narrations } from './narration';
import { count, n, q, score } from './words';

const encode = algorithm('geohashEncode', 'geohash.c', {
  repeat: ['26 times:', '重复 26 次：'],
  longitude: ['  halve longitude: east is 1', '  经度对半分：东半为 1'],
  latitude: ['  halve latitude: north is 1', '  纬度对半分：北半为 1'],
  score: ['ZADD with the 52 bits as score', '以这 52 位为分值执行 ZADD'],
});

const decode = algorithm('decodeGeohash', 'geo.c', {
  score: ['look up the member’s score', '查出成员的分值'],
  cell: ['its 52 bits name a cell', '这 52 位确定一个格子'],
  middle: ['take the middle of that cell', '取格子的中心点'],
  distance: ['GEODIST: the arc between two', 'GEODIST：求两点间的弧长'],
});

const search = algorithm('georadiusGeneric', 'geo.c', {
  size: ['pick a cell size for the shape', '按搜索范围选定格子大小'],
  nine: ['take the centre’s cell + 8 around', '取中心格子和周围 8 个'],
  each: ['for each that the shape may touch:', '对可能与范围相交的格子：'],
  range: ['  read its range of scores', '  读出对应分值区间的成员'],
  check: ['  keep members inside the shape', '  留下落在范围内的成员'],
  reply: ['sort if asked, and reply', '按需排序，返回结果'],
});

const DIRECTIONS: Record<string, string> = {
  centre: '中心',
  north: '北边',
  south: '南边',
  east: '东边',
  west: '西边',
  northeast: '东北角',
  northwest: '西北角',
  southeast: '东南角',
  southwest: '西南角',
};

function side(axis: 'longitude' | 'latitude', bit: number): Catalogue<string> {
  if (axis === 'longitude') return bit ? catalogue('east', '东') : catalogue('west', '西');
  return bit ? catalogue('north', '北') : catalogue('south', '南');
}

export const GEO: Narrations<'geo'> = {
  'geo.halve': {
    en: (v) =>
      `Halve the ${v.position === 1 ? 'map' : 'area'} at ${v.axis} ${degrees(v.middle)}. At ${degrees(v.degrees)}, ${q(v.member)} is in the ${side(v.axis, v.bit).en} half, so bit ${v.position} is ${v.bit}.`,
    zh: (v) =>
      `沿${v.axis === 'longitude' ? '经度' : '纬度'} ${degrees(v.middle)} 对半分。${q(v.member)}在 ${degrees(v.degrees)}，属于${side(v.axis, v.bit).zh}半边，所以第 ${v.position} 位是 ${v.bit}。`,
    code: (v) => encode(v.axis),
  },
  'geo.encode': {
    en: (v) =>
      `52 halvings leave a cell about 60 cm wide. Read as one number, the bits are the score of ${q(v.member)} in an ordinary sorted set: ${score(v.score)}.`,
    zh: (v) =>
      `对半分 52 次后，格子只有约 60 厘米宽。把这些位当作一个整数，就是${q(v.member)}在普通有序集合里的分值：${score(v.score)}。`,
    code: () => encode('score'),
  },
  'geo.decode': {
    en: (v) =>
      `Only the score of ${q(v.member)} is stored. Its bits name a cell, whose middle is at ${degrees(v.longitude)}, ${degrees(v.latitude)}: close to what was added, but seldom equal.`,
    zh: (v) =>
      `${q(v.member)}只存了一个分值。它的各位确定一个格子，中心在（${degrees(v.longitude)}, ${degrees(v.latitude)}），与当初写入的坐标很接近，但通常不完全相等。`,
    code: () => decode('cell', 'middle'),
  },
  'geo.distance': {
    en: (v) =>
      `Taking the Earth for a sphere, the shortest way from ${q(v.member)} to ${q(v.other)} is ${metric(v.meters)}.`,
    zh: (v) => `把地球看作正球体，从${q(v.member)}到${q(v.other)}的最短距离是 ${metric(v.meters)}。`,
    code: () => decode('distance'),
  },
  'geo.cover': {
    en: (v) =>
      `The shape reaches ${metric(v.reach)}, which calls for cells of ${2 * v.step} bits${v.widened ? ' (the next size down falls short on one side)' : ''}. Of the centre’s cell and its eight neighbours, ${n(v.cells)} must be read.`,
    zh: (v) =>
      `搜索范围最远到 ${metric(v.reach)}，要用 ${2 * v.step} 位的格子${v.widened ? '（再小一号就有一侧盖不住）' : ''}。中心格子加上周围八个，其中 ${n(v.cells)} 个需要查看。`,
    code: () => search('size', 'nine'),
  },
  'geo.cell': {
    en: (v) =>
      `All places in the ${v.direction} cell begin with the same bits, so they are one range of scores, from ${v.min} up to ${v.max}. ${v.members === 0 ? 'It is empty' : `Read ${count(v.members, 'member')} from it`}.`,
    zh: (v) =>
      `${DIRECTIONS[v.direction]}格子里的位置前缀都相同，正好是一段连续的分值：${v.min} 到 ${v.max}。${v.members === 0 ? '里面没有成员' : `从中读出 ${n(v.members)} 个成员`}。`,
    code: () => search('each', 'range'),
  },
  'geo.check': {
    en: (v) =>
      `${q(v.member)} is ${metric(v.meters)} from the centre: ${v.inside ? 'inside the shape, so keep it' : 'in the cell but outside the shape, so drop it'}.`,
    zh: (v) =>
      `${q(v.member)}距中心 ${metric(v.meters)}，${v.inside ? '在范围之内，保留' : '虽在格子里，却在范围之外，舍弃'}。`,
    code: () => search('check'),
  },
  'geo.found': {
    en: (v) =>
      `The search measured ${n(v.examined)} of ${count(v.total, 'member')}, and found ${n(v.found)} inside.` +
      (v.stopped ? ' ANY lets it stop there, so nearer ones may be missed.' : ''),
    zh: (v) =>
      `全部 ${n(v.total)} 个成员中，算了 ${n(v.examined)} 个的距离，有 ${n(v.found)} 个在范围内。` +
      (v.stopped ? '指定了 ANY，凑够数就停，所以可能漏掉更近的。' : ''),
    code: () => search('reply'),
  },
};
