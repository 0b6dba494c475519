async function naive(tools) {
  const cached = await redis('GET', 'hot');
  return cached ?? (await load(tools));
}

async function load({ db }) {
  const page = await db.read();
  await redis('SET', 'hot', page, 'PX', 4000);
  return page;
}

async function mutex(tools) {
  while (true) {
    const cached = await redis('GET', 'hot');
    if (cached) return cached;
    if (await redis('SET', 'mutex', 1, 'NX', 'PX', 2000)) break;
    await sleep(100);
  }
  // Look again: the last holder may just have filled it.
  const page = await naive(tools);
  await redis('DEL', 'mutex');
  return page;
}

async function logical(tools) {
  const [page, until] = await redis('MGET', 'hot', 'until');
  if (tools.now() < Number(until)) return page;
  if (await redis('SET', 'mutex', 1, 'NX', 'PX', 2000)) {
    await background(() => rebuild(tools));
  }
  return page;
}

async function rebuild({ db, now }) {
  // Look again: the last holder may just have filled it.
  if (Number(await redis('GET', 'until')) <= now()) {
    const page = await db.read();
    await redis('MSET', 'hot', page, 'until', now() + 4000);
  }
  await redis('DEL', 'mutex');
}

async function refresh(tools) {
  await sleep(2500);
  await load(tools);
}
