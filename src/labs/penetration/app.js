async function naive({ id, db }) {
  const cached = await redis('GET', `item:${id}`);
  if (cached) return cached;
  const row = await db.read(id);
  if (row) await redis('SET', `item:${id}`, row, 'EX', 600);
  return row;
}

async function cacheNulls({ id, db }) {
  const cached = await redis('GET', `item:${id}`);
  if (cached) return cached === 'none' ? null : cached;
  const row = await db.read(id);
  if (row) await redis('SET', `item:${id}`, row, 'EX', 600);
  else await redis('SET', `item:${id}`, 'none', 'EX', 30);
  return row;
}

async function remove({ id, db }) {
  await db.delete(id);
  await redis('DEL', `item:${id}`);
}

async function bloom(request) {
  for (const bit of bitsOf(request)) {
    if (!(await redis('GETBIT', 'bloom', bit))) return null;
  }
  return await cacheNulls(request);
}

async function bloomAdd(item) {
  for (const bit of bitsOf(item)) {
    await redis('SETBIT', 'bloom', bit, 1);
  }
}

function bitsOf({ id, m, k }) {
  return Array.from({ length: k }, (_, i) => hash(id, i) % m);
}

async function cuckoo(request) {
  const slot = await find(placeOf(request.id));
  if (slot === null) return null;
  return await cacheNulls(request);
}

async function cuckooRemove(removal) {
  await remove(removal);
  const slot = await find(placeOf(removal.id));
  if (slot !== null) await swap(slot, 0);
}

async function cuckooAdd({ id }) {
  let { print, buckets } = placeOf(id);
  for (let kicks = 0; kicks < 500; kicks++) {
    const free = await find({ print: 0, buckets });
    print = await swap(free ?? 4 * buckets[0] + (kicks % 4), print);
    if (print === 0) return;
    // Whoever was pushed out tries its other bucket.
    buckets = [otherBucket(buckets[0], print)];
  }
  throw new Error('The filter is full');
}

async function find({ print, buckets }) {
  for (const bucket of buckets) {
    const slots = slotsOf(bucket);
    const gets = slots.flatMap((slot) => ['GET', 'u8', `#${slot}`]);
    const held = await redis('BITFIELD', 'cuckoo', ...gets);
    if (held.includes(print)) return slots[held.indexOf(print)];
  }
  return null;
}

async function swap(slot, print) {
  const set = ['SET', 'u8', `#${slot}`, print];
  const [old] = await redis('BITFIELD', 'cuckoo', ...set);
  return old;
}

// A fingerprint of one byte, in either of two buckets out of 32.
function placeOf(id) {
  const print = 1 + (hash(id, 0) % 255);
  const bucket = hash(id, 1) % 32;
  return { print, buckets: [bucket, otherBucket(bucket, print)] };
}

function otherBucket(bucket, print) {
  return bucket ^ (hash(print, 2) % 32);
}

function slotsOf(bucket) {
  return [0, 1, 2, 3].map((i) => 4 * bucket + i);
}
