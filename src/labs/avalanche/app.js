async function naive(request) {
  const cached = await redis('GET', `item:${request.id}`);
  if (cached) return cached;
  const row = await request.db.read(request.id);
  await store(request, row);
  return row;
}

async function store({ id }, row) {
  await redis('SET', `item:${id}`, row, 'PX', 5000);
}

async function jittered(request) {
  const cached = await redis('GET', `item:${request.id}`);
  if (cached) return cached;
  const row = await request.db.read(request.id);
  await scatter(request, row);
  return row;
}

async function scatter({ id, random }, row) {
  const ttl = 5000 + random(25_000);
  await redis('SET', `item:${id}`, row, 'PX', ttl);
}

async function warmed(request) {
  if (await redis('EXISTS', 'warm')) return await jittered(request);
  if (await redis('SET', 'warming', 1, 'NX', 'PX', 5000)) {
    const rows = await request.db.readAll();
    for (const [id, row] of rows.entries()) {
      await scatter({ ...request, id }, row);
    }
    await redis('SET', 'warm', 1);
  }
  return null;
}

async function guarded(request) {
  const { id, db, now } = request;
  const cached = await redis('GET', `item:${id}`);
  if (cached) return cached;
  if (await redis('EXISTS', 'breaker')) return null;
  // The rate limit: one query in 80 ms, among all workers.
  if (!(await redis('SET', 'turn', 1, 'NX', 'PX', 80))) return null;
  const began = now();
  const row = await db.read(id);
  if (now() - began > 250) {
    await redis('SET', 'breaker', 'open', 'PX', 2000);
  }
  await store(request, row);
  return row;
}
